#include "harness/results/outcome.h"

bool is_slower(const Answer *first, const Answer *second, double ratio) {
  enum { FEWEST_EXTRA_STEPS = 1000 };
  return second->status == STATUS_OK && (double)first->steps >= ratio * (double)second->steps &&
         first->steps >= second->steps + FEWEST_EXTRA_STEPS;
}

Statement *with_parameter_values(Arena *arena, const Statement *statement, const Outcome *outcome) {
  Statement *valued = tree_clone(arena, statement);
  valued->n_parameter_commands = 0;
  Rows values = rows_copy(arena, outcome->parameters);
  FOR_EACH(parameter, valued->parameters, valued->n_parameters) {
    uint32_t number = (*parameter)->number;
    (*parameter)->is_looked_up = false;
    if (number && number <= values.width)
      (*parameter)->value = value_to_expr(arena, &values.values[number - 1]);
  }
  return valued;
}

bool only_admits_error(const CheckResult *check) {
  return check->oracle == ORACLE_ID__ERROR && check->verdict == VERDICT_AGREE;
}
