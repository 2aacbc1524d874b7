// Predicts what a write will do, by working it out with queries in a table that has no indexes
// and no constraints.
#ifndef PLANFUZZ_HARNESS_ORACLES_DML_WRITE_MODEL_H
#define PLANFUZZ_HARNESS_ORACLES_DML_WRITE_MODEL_H

#include "harness/session/oracle.h"

typedef struct {
  // A scratch table with the target's columns, and the rows that the target should hold.
  char *table;
  // Its extra column: 1 in a row that the write inserts, updates or deletes, and otherwise 0.
  // Deleted rows are still there.
  char *marker;
  // The query whose hazards (doubt.h) are the write's.
  const Select *new_rows;
  size_t rows_left_alone;
  size_t rows_touched;
  // SQLite will choose or convert some new rows' INTEGER PRIMARY KEY.
  bool has_automatic_keys;
  // Conflicts were worked out, so the model holds even if IGNORE, REPLACE or an upsert fires.
  bool covers_conflicts;
  Status status;
} WriteModel;

// In all of these the subject must be a write that binds.
bool can_predict_write(const Subject *subject);
// The write must not have run yet. Whatever the status, the caller drops the table.
WriteModel predict_write(const Subject *subject);

const Object *write_target(const Subject *subject);
// Whether the statement, or a constraint of its target, names that conflict action.
bool may_act_on_conflict(const Subject *subject, Conflict action);
// IGNORE, REPLACE or an upsert.
bool resolves_conflicts(const Subject *subject);
// Whether a trigger or a foreign key action may change what the write reads or leaves.
bool has_side_effects(const Subject *subject);
// Whether an expression has a subquery that reads the target.
bool reads_target(const Subject *subject, const void *typed_node);

// write_conflicts.c, for predict_write: moves the marked rows into the model one at a time,
// resolving conflicts as the INSERT would. Returns false, with nothing changed, if it cannot.
bool model_conflicts(const Subject *subject, WriteModel *model);

#endif
