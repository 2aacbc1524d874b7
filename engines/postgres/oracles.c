// PostgreSQL's own variants, and which of the common ones are sound on it.
#include "engines/postgres/postgres.h"
#include "grammar/base/random.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/functions.h"
#include "harness/oracles/plan.h"
#include "harness/subject/derive.h"

// The others of `rewrite` rest on SQLite's dynamic types. A CROSS JOIN fixes no order here, and a
// parameter has a type of its own. A write that is rolled back may still advance a sequence. With
// every switch off, the planner chooses much as it does with none.
bool postgres_admits(Variant variant) {
  static const Variant left_out[] = {
      VARIANT__REWRITE_IN_SUBQUERY, VARIANT__REWRITE_FOLD, VARIANT__REWRITE_AGGREGATE,
      VARIANT__REWRITE_USING, VARIANT__REWRITE_OUTER_JOIN, VARIANT__REWRITE_WINDOW,
      VARIANT__REWRITE_ORDER, VARIANT__REWRITE_COMPOUND, VARIANT__REWRITE_DISTINCT,
      VARIANT__PLAN_JOIN_ORDER, VARIANT__PLAN_PARAMETERS, VARIANT__DML_ROLLBACK,
      VARIANT__PLAN_NO_SWITCHES,
      // These are about what only SQLite has.
      VARIANT__PLAN_NO_INDEXES, VARIANT__PLAN_FORCED_INDEX, VARIANT__PLAN_AUTOMATIC_INDEX,
      VARIANT__PLAN_SCAN_DIRECTION, VARIANT__PLAN_SECOND_RUN, VARIANT__ERROR_LOCKS,
      VARIANT__ERROR_ENDS};
  FOR_EACH(one, left_out, COUNT_OF(left_out)) {
    if (*one == variant)
      return false;
  }
  return true;
}

// Making a table costs as much as several queries, and there is no model to share the time with.
unsigned postgres_share_percent(OracleId oracle) {
  switch (oracle) {
  case ORACLE_ID__TWIN: return 15;
  case ORACLE_ID__STEPS: return 25;
  case ORACLE_ID__TLP:
  case ORACLE_ID__PLAN: return 200;
  default: return 100;
  }
}

// ---- Some switches ----

enum { SUBSETS = 64 };

static SwitchSet some_switches(const Subject *subject, unsigned way) {
  Random random = random_stream(way, 0);
  SwitchSet three_eighths = random_next(&random);
  three_eighths |= random_next(&random);
  three_eighths &= random_next(&random);
  return three_eighths & engine_all_switches(subject->options->engine);
}

typedef Side Ask(const Subject *subject, ReproLineKind kind, SwitchSet off);

static Answer answer_aside(const Subject *subject, Ask *ask, SwitchSet off) {
  size_t n_lines = repro_length(subject);
  Answer answer = ask(subject, REPRO_SECOND_QUERY, off).answer;
  truncate_repro(subject, n_lines);
  return answer;
}

static bool are_same(Answer first, Answer second) {
  return first.status == second.status && rows_same_sequence(&first.rows, &second.rows);
}

// Where a person may come to read them, only those that the answer depends on.
static SwitchSet switches_to_try(const Subject *subject, Site site, Ask *ask) {
  SwitchSet off = some_switches(subject, site.way);
  if (!subject->replayed && !subject->gets_every_variant)
    return off;
  Answer answer = answer_aside(subject, ask, off);
  if (are_same(answer, answer_aside(subject, ask, 0)))
    return off;
  for (SwitchSet one = 1; one && one <= off; one <<= 1) {
    if (off & one && are_same(answer, answer_aside(subject, ask, off & ~one)))
      off &= ~one;
  }
  return off;
}

static Side rows_of_query(const Subject *subject, ReproLineKind kind, SwitchSet off) {
  set_switches_aside(subject, off);
  Side side = ask_sql(subject, kind, subject->sql, NULL);
  set_switches_aside(subject, 0);
  return side;
}

// A script's statement gets every variant, and a few subsets are enough for that. A generated one
// gets those that are likely to change its plan, but keeps its subset while it is being reduced.
static bool has_subset(const Subject *subject, Site site) {
  enum { SUBSETS_IN_A_SCRIPT = 8 };
  if (subject->gets_every_variant)
    return site.way < SUBSETS_IN_A_SCRIPT;
  SwitchSet relies_on = subject->replayed ? 0 : subject_answer(subject)->relies_on;
  return !relies_on || some_switches(subject, site.way) & relies_on;
}

static void check_some_switches(const Subject *subject, Site site) {
  compare_with_switches(subject, switches_to_try(subject, site, rows_of_query));
}

// ---- A generic plan ----

// In a result, a parameter would no longer match the same constant in GROUP BY.
static bool can_be_parameter(const Typed *node) {
  return (node->expr.op == OP__INTEGER || node->expr.op == OP__REAL || node->expr.op == OP__TEXT) &&
         !node->literal_is_syntax &&
         (node->place.clause == CLAUSE_WHERE || node->place.clause == CLAUSE_ON);
}

static bool has_constant_in_filter(const Subject *subject, Site site) {
  FOR_EACH(node, subject->bound->exprs, subject->bound->n_exprs) {
    if (can_be_parameter(*node))
      return true;
  }
  return false;
}

typedef struct {
  Arena *arena;
  Text types;
  Text values;
  size_t count;
} Parameters;

// A string takes its type from where it stands, as it does as a literal.
static void *parameter_for(const void *node, void *context) {
  Parameters *all = context;
  const Expr *literal = node;
  if (!IS_NODE(node, expr) || !can_be_parameter(node))
    return NULL;
  bool is_small = literal->integer == (int32_t)literal->integer;
  const char *type = literal->op == OP__TEXT   ? "unknown"
                     : literal->op == OP__REAL ? "numeric"
                     : is_small                ? "int"
                                               : "bigint";
  const char *comma = all->count++ ? ", " : "";
  text_format(&all->types, "%s%s", comma, type);
  text_format(&all->values, "%s%s", comma, print_expr(all->arena, literal));
  Expr *parameter = expr_of(all->arena, OP__PARAMETER);
  parameter->name = arena_format(all->arena, "$%zu", all->count);
  return parameter;
}

static void check_generic_plan(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  Parameters all = {arena, {.arena = arena}, {.arena = arena}};
  const Select *select = rewritten_statement(arena, subject->bound, parameter_for, &all);
  Side first = ask_first(subject, NULL);
  Status status =
      run_in_repro(subject, arena_format(arena, "PREPARE planfuzz_generic(%s) AS %s",
                                         text_string(&all.types), print_select(arena, select)));
  if (status != STATUS_OK) {
    record_failure(subject, status);
    return;
  }
  run_in_repro(subject, "SET plan_cache_mode = force_generic_plan");
  Side second =
      ask_sql(subject, REPRO_SECOND_QUERY,
              arena_format(arena, "EXECUTE planfuzz_generic(%s)", text_string(&all.values)), NULL);
  second.select = first.select;
  run_in_repro(subject, "RESET plan_cache_mode");
  run_in_repro(subject, "DEALLOCATE planfuzz_generic");
  judge(subject, &first, &second,
        "A generic plan gives the same answer as one for the very constants.");
}

static const OracleVariant PLAN_VARIANTS[] = {
    {VARIANT__PLAN_SOME_SWITCHES, 160, AT_STATEMENT, SUBSETS, has_subset, check_some_switches,
     FROM_TEXT, .may_repeat = true},
    {VARIANT__PLAN_GENERIC, 70, AT_STATEMENT, 1, has_constant_in_filter, check_generic_plan},
};

// ---- A write under another plan ----

static bool may_have_choice(const void *node) {
  const Expr *expr = node;
  const Select *select = node;
  if (IS_NODE(node, expr))
    return expr->op == OP__CALL && (is_volatile_call(expr) || is_window_call(expr) ||
                                    (calls_aggregate_function(expr) && expr->fn != FN__count));
  if (IS_NODE(node, core))
    return ((const Core *)node)->distinct || ((const Core *)node)->n_distinct_on ||
           ((const Core *)node)->n_group_by;
  return IS_NODE(node, select) && (select->limit || select->n_cores > 1);
}

// Of several rows that an UPDATE joins to one, or that conflict with each other, any may win. A
// table that is only partly known may have a trigger or a sequence.
static bool has_one_outcome(const Subject *subject, Site site) {
  const Statement *write = subject->bound->statement;
  if (!is_write(subject->statement->verb) || subject_has_run(subject) || subject->bound->error.kind)
    return false;
  const Object *table = subject->bound->target->ranges[0]->table;
  bool is_joined = write->write->n_from && !write->write->n_merge_actions;
  bool may_conflict = write->write->n_upserts && !write->select->cores[0]->n_rows;
  return table->kind == OBJECT_TABLE && !table->is_partly_known && !is_joined && !may_conflict &&
         !calls_volatile_function(table->definition) && !tree_any(write, may_have_choice) &&
         !tree_any(subject->bound->with, may_have_choice);
}

// The table's rows after the write, which is then taken back. The answer is the write's own if it
// fails.
static Side rows_after_write(const Subject *subject, ReproLineKind kind, SwitchSet off) {
  bool is_nested = in_transaction(subject);
  run_in_repro(subject, is_nested ? "SAVEPOINT planfuzz_write" : "BEGIN");
  if (off)
    set_switches(subject, off);
  Side side = ask_sql(subject, REPRO_WRITE, subject->sql, NULL);
  set_switches_aside(subject, 0);
  if (side.answer.status == STATUS_OK)
    side = ask_sql(subject, kind,
                   contents_sql(subject, subject->bound->target->ranges[0]->table, false), NULL);
  run_in_repro(subject, is_nested ? "ROLLBACK TO planfuzz_write" : "ROLLBACK");
  if (is_nested)
    run_in_repro(subject, "RELEASE planfuzz_write");
  return side;
}

static void check_other_plan(const Subject *subject, Site site) {
  SwitchSet off = switches_to_try(subject, site, rows_after_write);
  Side first = rows_after_write(subject, REPRO_FIRST_QUERY, 0);
  Side second = rows_after_write(subject, REPRO_SECOND_QUERY, off);
  judge(subject, &first, &second, "A write leaves the same rows under every plan.");
}

static const OracleVariant DML_VARIANTS[] = {
    {VARIANT__DML_OTHER_PLAN, 100, AT_STATEMENT, 4, has_one_outcome, check_other_plan},
};

static const Oracle PLAN = {ORACLE_ID__PLAN, VARIANTS_OF(PLAN_VARIANTS)};
static const Oracle DML = {ORACLE_ID__DML, VARIANTS_OF(DML_VARIANTS)};

const Oracle *const POSTGRES_ORACLES[] = {&PLAN, &DML, NULL};
