// The session as the model's host (grammar/dialects/sqlite/model/model.h).
//
// The model predicts each statement before it runs, and what it predicts becomes its copy of the
// tables. A table is read from the engine only where the model has lost track of it: after a
// statement that it does not cover, or whose outcome SQL leaves open.
#ifndef PLANFUZZ_HARNESS_SESSION_MODELLING_H
#define PLANFUZZ_HARNESS_SESSION_MODELLING_H

#include "grammar/dialects/sqlite/model/model.h"
#include "harness/subject/follower.h"
#include "harness/subject/subject.h"

// ---- For oracles. The statement must have run. ----

// What the model makes of the statement, which must be a query. It is computed once.
const ModelAnswer *model_answer_to_statement(const Subject *subject);
// What it makes of any query, with that one row for ?1, ?2 and so on.
ModelAnswer model_answer_with(const Subject *subject, const Bound *bound, Rows parameters);
// The same with the statement's own parameters. It does not cover a query that is rationed.
ModelAnswer model_answer_to(const Subject *subject, const Bound *bound);
// Its legal answer on the exploration's path, in the exploration's arena.
ModelAnswer model_explore(const Subject *subject, const Bound *bound, Exploration *exploration);
// The steps that all paths of one exploration may take together.
uint64_t effort_for_choices(const Subject *subject);

// Of a statement that is no query. NULL if the model was not asked.
const Prediction *prediction_of_statement(const Subject *subject);
// The same under an exploration, in its arena.
Prediction predict_again(const Subject *subject, Exploration *exploration);
// The model's copy of the table, but for what the statement was predicted to write. It may be NULL.
const Contents *stored_contents(const Subject *subject, const Object *table);
// Whether the statement has opened a file again, whose schema and rows should be as they were left.
bool has_reopened_known_file(const Subject *subject);
// Why the answer may rightly differ from the engine's, or REASON_NONE.
Reason reason_of_model(const ModelAnswer *answer);

// The table's columns, and its rowid if that is wanted and can be named.
const char *contents_sql(const Subject *subject, const Object *table, bool with_rowid);
// What that should give.
Rows shown_rows(Arena *arena, const Object *table, const Contents *contents, bool with_rowid);
// What AUTOINCREMENT has noted for it, or 0.
const char *sequence_sql(Arena *arena, const Object *table);

// ---- For the session ----

extern const Follower MODEL_FOLLOWER;

#endif
