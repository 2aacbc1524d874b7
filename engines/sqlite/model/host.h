// Connects SQLite's model (grammar/dialects/sqlite/model/model.h) to a session.
//
// The model predicts each statement before it runs, and what it predicts becomes its copy of the
// tables. A table is read from the engine only where the model has lost track of it: after a
// statement that it does not cover, or whose outcome SQL leaves open.
#ifndef PLANFUZZ_ENGINES_SQLITE_MODEL_HOST_H
#define PLANFUZZ_ENGINES_SQLITE_MODEL_HOST_H

#include "grammar/dialects/sqlite/model/model.h"
#include "harness/subject/hooks.h"

extern const Follower MODEL_FOLLOWER;
extern const ModelHooks SQLITE_MODEL;
// module_errors.c: its `errors_of_module`.
ErrorKinds errors_of_sqlite_module(const Subject *subject, const Object *table, bool has_arguments);

// ---- For the `model` oracle. The statement must have run. ----

// The model's copy of the table as it was before the statement. It may be NULL.
const Contents *stored_contents(const Subject *subject, const Object *table);
// NULL unless the prediction writes the table, or tries to.
const Contents *written_contents(const Prediction *prediction, const Object *table);
// Whether the statement has opened a file again, whose schema and rows should be as they were left.
bool has_reopened_known_file(const Subject *subject);
// Reads what AUTOINCREMENT has noted for the table, or 0.
const char *sequence_sql(Arena *arena, const Object *table);

#endif
