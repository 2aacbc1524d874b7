#include "harness/session/throttle.h"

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

bool throttle_allows(Throttle *throttle, const Statement *statement) {
  if (throttle->statements_served < ALWAYS_SERVED && throttle->rows_written <= FEW_ROWS)
    return true;
  throttle->is_serving_load = is_load(statement) && throttle->rows_written > FEW_ROWS;
  if (!throttle->is_serving_load)
    return throttle->statements_served < ALWAYS_SERVED || throttle->balance >= 0;
  if (throttle->spent_on_loads >= ALLOWANCE_FOR_LOADS &&
      throttle->rows_written < 2 * throttle->rows_at_last_load_check)
    return false;
  throttle->rows_at_last_load_check = throttle->rows_written;
  return true;
}

void throttle_settle(Throttle *throttle, const Statement *statement, size_t rows_written,
                     uint64_t own_steps, uint64_t throttled_steps) {
  throttle->rows_written += rows_written;
  throttle->objects_created += is_create(statement->verb);
  throttle->balance += EARNED_BY_STATEMENT + EARNED_BY_STEP * (int64_t)own_steps;
  if (throttled_steps && !throttle->is_serving_load &&
      (throttle->statements_served += !is_load(statement)) > ALWAYS_SERVED)
    throttle->balance -= (int64_t)(throttled_steps + COST_OF_OBJECT * throttle->objects_created);
  if (throttled_steps && throttle->is_serving_load)
    throttle->spent_on_loads += throttled_steps + COST_OF_OBJECT * throttle->objects_created;
  throttle->is_serving_load = false;
}
