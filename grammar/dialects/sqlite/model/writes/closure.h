// What the files that bound a write share. The closure of a write is every statement that it can
// set off, and all the values that those can put in each column.
#ifndef PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_MODEL_WRITES_CLOSURE_H
#define PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_MODEL_WRITES_CLOSURE_H

#include "grammar/dialects/sqlite/model/writes/writer.h"

// A table or view that may be read or written.
typedef struct {
  const Object *table;
  // Bit N for each TriggerDef.Event N that may happen to it.
  unsigned events;
  // All that each place of a row may hold, in NEW and `excluded` too. NULL until it is first
  // needed.
  Value *places;
  // The largest that an INSERT may give.
  int64_t last_new_rowid;
} Flow;

typedef struct {
  Model *model;
  Flow **flows;
  size_t n_flows;
  const BodyStatement **commands;
  size_t n_commands;
  ErrorKinds errors;
  // No more rows than this are inserted or counted, as each takes a step unless it was there
  // before. It is 0 if there is no telling.
  uint64_t most_rows;
  // Some conflict clause deletes the rows in its way.
  bool may_replace;
  bool has_grown;
  // A column that still grows may hold anything, as after a = a + 1.
  bool widens;
} Closure;

#define INSERTS (1U << TRIGGER_DEF__EVENT__INSERT)
#define UPDATES (1U << TRIGGER_DEF__EVENT__UPDATE)
#define DELETES (1U << TRIGGER_DEF__EVENT__DELETE)

// ---- closure_reach.c ----

Flow *flow_of(Closure *closure, const Object *table);
// Adds the stored rows of each table that the statement reads to `most_rows`.
void count_rows_read(Closure *closure, const Bound *bound);
// Adds the write, and all that it can set off, with the errors that they can raise.
void reach_command(Closure *closure, const BodyStatement *command);

// ---- closure_values.c. Each gives an open value, from what the columns may hold so far. ----

// As in Flow.
Value *places_of(Closure *closure, const Object *table);
Value values_of_expr(Closure *closure, const Expr *expr);
Value values_of_result(Closure *closure, const Query *query, size_t column);
// Of one field of a row value, or of a plain value.
Value values_of_field(Closure *closure, const Expr *expr, size_t field);

#endif
