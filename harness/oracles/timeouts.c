#include "harness/oracles/timeouts.h"

#include "harness/subject/hooks.h"

#include <math.h>

// ---- The worst plan ----

static Select *count_of(Arena *arena, const Source *source) {
  Core *count = core_from(arena, source);
  core_add_result(arena, count, expr_call(arena, FN__count, NULL), "");
  return select_of(arena, count);
}

static double first_number(const Rows *rows) {
  return rows->count && rows->values->type == VALUE_INTEGER ? (double)rows->values->integer
                                                            : INFINITY;
}

static double rows_in_table(const Subject *subject, const Object *table) {
  if (!stores_rows(table))
    return INFINITY;
  Select *count =
      count_of(subject->arena, source_of_table(subject->arena, subject->catalog, table));
  Rows rows = run_select_aside(subject, count).rows;
  return first_number(&rows);
}

// The engine is the suspect, so the model counts.
static double rows_in_recursion(const Subject *subject, const Range *range) {
  Select *count =
      with_ctes(subject->arena, subject->bound,
                count_of(subject->arena, source_named(subject->arena, range->source->name, "")));
  const Bound *bound = bind_select(subject->arena, subject->catalog, subject->dialect, count);
  if (bound->error.kind)
    return INFINITY;
  ModelAnswer answer = model_answer_with(subject, bound, subject_parameters(subject));
  return answer.end || answer.reasons & REASON_BIT(REASON_NONDETERMINISTIC)
             ? INFINITY
             : first_number(&answer.rows);
}

// At most so many rows come of so many visits to a row.
typedef struct {
  double rows;
  double visits;
} Cost;

static Cost cost_of_query(const Subject *subject, const Query *query);

static Cost cost_of_range(const Subject *subject, const Range *range) {
  if (range->table)
    return (Cost){rows_in_table(subject, range->table)};
  if (range->query == range->scope->query)
    return (Cost){1};
  Cost cost = cost_of_query(subject, range->query);
  double turns = range->query->is_recursive ? rows_in_recursion(subject, range) + 1 : 1;
  return (Cost){range->query->is_recursive ? turns : cost.rows, turns * cost.visits};
}

// No filter helps, each subquery runs again for each combination of rows, and a window function
// reads all rows for each.
static Cost cost_of_scope(const Subject *subject, const Scope *scope) {
  double rows = 1 + (double)scope->core->n_rows, visits_for_each = 1;
  FOR_EACH(range, scope->ranges, scope->n_ranges) {
    Cost cost = cost_of_range(subject, *range);
    rows *= cost.rows + 1;
    visits_for_each += cost.visits;
  }
  FOR_EACH(node, subject->bound->exprs, subject->bound->n_exprs) {
    if ((*node)->query && (*node)->place.scope == scope)
      visits_for_each += cost_of_query(subject, (*node)->query).visits;
  }
  return (Cost){rows, rows * (visits_for_each + (scope->n_windows ? rows : 0))};
}

static Cost cost_of_query(const Subject *subject, const Query *query) {
  Cost total = {0};
  FOR_EACH(arm, query->arms, query->n_arms) {
    Cost cost = cost_of_scope(subject, *arm);
    total = (Cost){total.rows + cost.rows, total.visits + cost.visits};
  }
  return total;
}

static double visits_of_write(const Subject *subject) {
  const Bound *bound = subject->bound;
  if (catalog_has_kind(subject->catalog, OBJECT_TRIGGER) ||
      catalog_has_kind(subject->catalog, OBJECT_OPAQUE_PART) ||
      bound->target->ranges[0]->table->kind != OBJECT_TABLE ||
      setting_is_on(subject, SETTING_FOREIGN_KEYS))
    return INFINITY;
  return cost_of_scope(subject, bound->target).visits *
         (bound->query ? cost_of_query(subject, bound->query).visits : 1);
}

uint64_t steps_of_worst_plan(const Subject *subject) {
  // An index, a sorter or a virtual table takes steps of its own for each row.
  enum { STEPS_FOR_A_ROW = 100, STEPS_FOR_AN_EXPRESSION = 10 };
  const Bound *bound = subject->bound;
  if (bound->error.kind || !is_query_or_write(subject->statement->verb))
    return UINT64_MAX;
  double visits = subject->statement->verb == VERB__SELECT
                      ? cost_of_query(subject, bound->query).visits
                      : visits_of_write(subject);
  double steps = visits * (double)(STEPS_FOR_A_ROW + STEPS_FOR_AN_EXPRESSION * bound->n_exprs);
  return steps < (double)INT64_MAX ? (uint64_t)steps : UINT64_MAX;
}

bool recursion_ends(const Subject *subject) {
  FOR_EACH(at, subject->bound->ranges, subject->bound->n_ranges) {
    const Range *range = *at;
    if (range->query && range->query->is_recursive && range->query != range->scope->query &&
        isinf(rows_in_recursion(subject, range)))
      return false;
  }
  return true;
}

// ---- Running on ----

// A write that is cut short takes its transaction with it, so the data is then as it was only if
// there was none.
static bool can_run_again(const Subject *subject) {
  return subject_is_query(subject)
             ? !query_has_side_effects(subject)
             : is_write(subject->statement->verb) && !began_in_transaction(subject) &&
                   engine_says(subject, MAY_UNDO_WRITES);
}

static Answer run_again(const Subject *subject, uint64_t steps) {
  if (subject_is_query(subject))
    return run_aside_for(subject, subject->sql, steps);
  run_aside(subject, "BEGIN");
  Answer answer = run_aside_for(subject, subject->sql, steps);
  if (in_transaction(subject))
    run_aside(subject, "ROLLBACK");
  return answer;
}

bool outlasts(const Subject *subject, uint64_t steps, Side *side) {
  enum { LARGE_BUDGET = 2000000, FEWEST_STEPS = 20000 };
  steps = steps > FEWEST_STEPS ? steps : FEWEST_STEPS;
  // Only a run with at least that budget is proof, and the statement may have had one already.
  if (subject->options->budget.steps < LARGE_BUDGET) {
    if (steps > LARGE_BUDGET || !can_run_again(subject))
      return false;
    side->answer = run_again(subject, LARGE_BUDGET);
  }
  return side->answer.status == STATUS_OVER_BUDGET && side->answer.steps >= steps;
}
