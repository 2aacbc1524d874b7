// One in-memory database, and the running of SQL text on it within a budget.
#ifndef PLANFUZZ_HARNESS_ENGINE_DATABASE_H
#define PLANFUZZ_HARNESS_ENGINE_DATABASE_H

#include "harness/session/session.h"

typedef struct Database Database;

// What a statement that the grammar cannot hold turned out to do.
typedef struct {
  // The tables and views that it creates, alters or drops, or gives an index or a trigger.
  char **touched;
  size_t n_touched;
  // It sets a pragma under which legal SQL may break the oracles' rules.
  bool sets_unsafe_pragma;
} Effects;

typedef struct {
  // For ?1, ?2 and so on: integers and text only.
  const Value *parameters;
  size_t n_parameters;
  // Run the prepared statement to its end, reset it, and answer with the second run.
  bool twice;
  // Watch the statement, and refuse it if it attaches a database. For raw statements.
  Effects *effects;
  // If not 0, a smaller budget of steps for this statement.
  uint64_t most_steps;
} RunOptions;

Database *database_open(Engine *engine, Budget budget);
void database_close(Database *database);

// Runs the first statement of `sql`. `options` may be NULL.
Answer database_run(Database *database, Arena *arena, const char *sql, const RunOptions *options);

// Turns off the optimisations in `mask`, and the others on.
void database_set_switches(Database *database, uint32_t mask);
void database_allow_probes(Database *database);
bool database_in_transaction(const Database *database);
int database_changes(const Database *database);
int64_t database_last_rowid(const Database *database);
void database_set_last_rowid(Database *database, int64_t rowid);

#endif
