#include "harness/session/ration.h"

#include "grammar/tree/verbs.h"

enum {
  FEW_ROWS = 200,
  ALWAYS_SERVED = 20,
  ALLOWANCE_FOR_LOADS = 8000000,
  EARNED_BY_STATEMENT = 10000,
  EARNED_BY_STEP = 20,
  // For reading the schema again after a rollback, which takes few steps and much time.
  COST_OF_OBJECT = 200,
};

static bool is_load(const Statement *statement) {
  return statement->verb == VERB__INSERT ? !statement->select || statement->select->cores[0]->n_rows
                                         : is_create(statement->verb);
}

bool ration_allows(Ration *ration, const Statement *statement) {
  if (ration->statements_served < ALWAYS_SERVED && ration->rows_written <= FEW_ROWS)
    return true;
  ration->is_serving_load = is_load(statement) && ration->rows_written > FEW_ROWS;
  if (!ration->is_serving_load)
    return ration->statements_served < ALWAYS_SERVED || ration->balance >= 0;
  if (ration->spent_on_loads >= ALLOWANCE_FOR_LOADS &&
      ration->rows_written < 2 * ration->rows_at_last_load_check)
    return false;
  ration->rows_at_last_load_check = ration->rows_written;
  return true;
}

void ration_settle(Ration *ration, const Statement *statement, size_t rows_written,
                   uint64_t own_steps, uint64_t rationed_steps) {
  ration->rows_written += rows_written;
  ration->objects_created += is_create(statement->verb);
  ration->balance += EARNED_BY_STATEMENT + EARNED_BY_STEP * (int64_t)own_steps;
  if (rationed_steps && !ration->is_serving_load &&
      (ration->statements_served += !is_load(statement)) > ALWAYS_SERVED)
    ration->balance -= (int64_t)(rationed_steps + COST_OF_OBJECT * ration->objects_created);
  if (rationed_steps && ration->is_serving_load)
    ration->spent_on_loads += rationed_steps + COST_OF_OBJECT * ration->objects_created;
  ration->is_serving_load = false;
}

uint64_t derived_steps(uint64_t own_steps, bool has_allowance) {
  enum { FACTOR = 20, LEAST = 20000, ALLOWANCE = 2000000 };
  return FACTOR * own_steps + (has_allowance ? ALLOWANCE : LEAST);
}
