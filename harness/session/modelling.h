// The session as the model's host (grammar/model/model.h).
//
// The model predicts each statement before it runs, and what it predicts becomes its copy of the
// tables. A table is read from the engine only where the model has lost track of it: after a
// statement that it does not cover, or whose outcome SQL leaves open.
#ifndef PLANFUZZ_HARNESS_SESSION_MODELLING_H
#define PLANFUZZ_HARNESS_SESSION_MODELLING_H

#include "grammar/model/model.h"
#include "harness/session/oracle.h"

// ---- For oracles. The statement must have run. ----

// What the model makes of the statement, which must be a query. It is computed once.
const ModelAnswer *model_answer_to_statement(const Subject *subject);
// What it makes of any query, with that one row for ?1, ?2 and so on.
ModelAnswer model_answer_with(const Subject *subject, const Bound *bound, Rows parameters);
// The rows of any query, if the model finds that SQL allows no others. Otherwise NULL.
const Rows *only_answer(const Subject *subject, const Bound *bound);
// Whether the model finds that a LIMIT or a scalar subquery has several rows to choose from.
bool limit_has_a_choice(const Subject *subject, const Bound *bound);
// Of a statement that is no query. NULL if the model was not asked.
const Prediction *prediction_of_statement(const Subject *subject);
// The same with another order (model_predict).
Prediction predict_again(const Subject *subject, unsigned order);
// The model's copy of the table, but for what the statement was predicted to write. It may be NULL.
const Contents *stored_contents(const Subject *subject, const Object *table);
// Whether the statement has opened a file again, whose schema and rows should be as they were left.
bool has_reopened_known_file(const Subject *subject);
// Why the answer may rightly differ from the engine's, or REASON_NONE.
Reason doubt_of_model(const ModelAnswer *answer);

// The table's columns, and its rowid if that is wanted and can be named.
const char *contents_sql(const Subject *subject, const Object *table, bool with_rowid);
// What that should give.
Rows shown_rows(Arena *arena, const Object *table, const Contents *contents, bool with_rowid);
// What AUTOINCREMENT has noted for it, or 0.
const char *sequence_sql(Arena *arena, const Object *table);

// ---- For the session ----

void predict_statement(const Subject *subject);
// Goes after the statement's checks.
void follow_statement(const Subject *subject);

#endif
