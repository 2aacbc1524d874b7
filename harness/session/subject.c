// Sends SQL on behalf of the statement under test and of its checks.
#include "grammar/syntax/print.h"
#include "harness/session/oracle.h"

static void trace(const State *state, const char *text) {
  if (state->options.trace)
    state->options.trace(text, state->options.trace_context);
}

static Answer send(State *state, Arena *arena, const char *sql, const RunOptions *options) {
  trace(state, sql);
  Answer answer = database_run(state->database, arena, sql, options);
  if (answer.status == STATUS_SYNTAX_ERROR && state->options.stats)
    state->options.stats->syntax_errors++;
  return answer;
}

// Without its index or its filter, a quick join of large tables becomes a very slow one. So what
// is derived from a query gets a budget in proportion to the query's own cost.
static Answer send_derived(Subject *subject, const char *sql, const RunOptions *given) {
  enum { ALLOWANCE = 2000000, FACTOR = 20 };
  RunOptions options = given ? *given : (RunOptions){0};
  uint64_t steps = ALLOWANCE + FACTOR * subject->outcome.answer.steps;
  if (subject->statement->verb == VERB__SELECT && steps < subject->state->options.budget.steps)
    options.most_steps = steps;
  return send(subject->state, subject->arena, sql, &options);
}

Answer run_aside(Subject *subject, const char *sql) {
  return send_derived(subject, sql, NULL);
}

void add_step(Subject *subject, Step step) {
  PUSH(subject->arena, subject, steps, step);
}

Status run_step(Subject *subject, const char *sql) {
  add_step(subject, (Step){STEP_SQL, sql, 0});
  // It gets the whole budget: a write that is cut short rolls back the script's own transaction.
  return send(subject->state, subject->arena, sql, NULL).status;
}

Status run_statement_step(Subject *subject, const Statement *statement) {
  return run_step(subject, print_statement(subject->arena, statement));
}

// A window function reads its sorted input from a co-routine. With that switch off it reads a
// table, which reverse_unordered_selects then scans backwards: a state that only tests can reach.
static uint32_t without_unsafe_switches(Subject *subject, uint32_t mask) {
  const uint32_t coroutines = 0x02000000;
  bool has_windows = false;
  for (size_t i = 0; i < subject->bound->n_scopes; i++)
    has_windows |= subject->bound->scopes[i]->n_windows > 0;
  bool unsafe = (mask & coroutines) && has_windows &&
                pragma_is_on(subject, PRAGMA_ID__reverse_unordered_selects);
  return unsafe ? mask & ~coroutines : mask;
}

void set_switches_aside(Subject *subject, uint32_t mask) {
  State *state = subject->state;
  mask = without_unsafe_switches(subject, mask);
  if (state->options.trace)
    trace(state, arena_format(subject->arena, ".testctrl optimizations 0x%x", mask));
  database_set_switches(state->database, mask | state->switches);
}

void set_switches(Subject *subject, uint32_t mask) {
  add_step(subject, (Step){STEP_SWITCHES, "", without_unsafe_switches(subject, mask)});
  set_switches_aside(subject, mask);
}

bool pragma_is_on(Subject *subject, PragmaId pragma) {
  Rows value =
      run_aside(subject, arena_format(subject->arena, "PRAGMA %s", ENUM_NAME(pragma_id, pragma)))
          .rows;
  return value.count && value.values[0].integer;
}

void set_pragma(Subject *subject, PragmaId pragma, bool on) {
  Statement *statement = statement_of(subject->arena, VERB__PRAGMA, "");
  statement->pragma = pragma;
  statement->setting = on;
  run_statement_step(subject, statement);
}

Side ask_sql(Subject *subject, StepKind kind, const char *sql, const RunOptions *options) {
  add_step(subject, (Step){kind, sql, 0});
  return (Side){.sql = sql, .answer = send_derived(subject, sql, options)};
}

static Side ask(Subject *subject, StepKind kind, const Select *select) {
  const Select *whole = with_ctes(subject->arena, subject->bound, select);
  Side side = ask_sql(subject, kind, print_select(subject->arena, whole), NULL);
  side.select = whole;
  return side;
}

Side ask_first(Subject *subject, const Select *select) {
  if (select)
    return ask(subject, STEP_FIRST_QUERY, select);
  add_step(subject, (Step){STEP_FIRST_QUERY, subject->sql, 0});
  return (Side){subject->sql, subject->statement->select, *subject_answer(subject)};
}

Side ask_second(Subject *subject, const Select *select) {
  return ask(subject, STEP_SECOND_QUERY, select);
}

// The columns are id, parent, (unused) and detail, parents first.
const char *query_plan(State *state, Arena *arena, const char *sql) {
  Answer plan =
      database_run(state->database, arena, arena_format(arena, "EXPLAIN QUERY PLAN %s", sql), NULL);
  if (plan.status != STATUS_OK)
    return NULL;
  Text text = {.arena = arena};
  int *depths = NEW_ARRAY(arena, int, plan.rows.count);
  for (size_t i = 0; i < plan.rows.count && plan.rows.width == 4; i++) {
    const Value *row = rows_at(&plan.rows, i);
    for (size_t parent = 0; parent < i; parent++) {
      if (rows_at(&plan.rows, parent)[0].integer == row[1].integer)
        depths[i] = depths[parent] + 1;
    }
    if (row[3].type == VALUE_TEXT)
      text_format(&text, "%*s%s\n", 2 * depths[i], "", row[3].bytes);
  }
  return text_string(&text);
}

// ---- The statement itself ----

static bool schema_uses_like(void *node, void *found) {
  const Expr *expr = node;
  if (IS_NODE(node, expr) &&
      (expr->op == OP__LIKE || (expr->op == OP__CALL && expr->fn == FN__like)))
    *(bool *)found = true;
  return true;
}

static bool is_unsafe_pragma(const State *state, const Statement *statement) {
  if (statement->verb != VERB__PRAGMA)
    return false;
  if (statement->pragma == PRAGMA_ID__ignore_check_constraints)
    return statement->setting != 0;
  // What was indexed, stored or checked under the old LIKE is not computed again.
  bool uses_like = false;
  FOR_EACH_OBJECT(object, &state->catalog) {
    if (object->kind == OBJECT_TABLE || object->kind == OBJECT_INDEX)
      tree_walk(object->definition, schema_uses_like, &uses_like);
  }
  return statement->pragma == PRAGMA_ID__case_sensitive_like && uses_like;
}

static void record_success(Subject *subject, const Effects *effects) {
  State *state = subject->state;
  state->is_unsafe |= effects->sets_unsafe_pragma || is_unsafe_pragma(state, subject->statement);
  catalog_apply_bound(&state->catalog, state->arena, subject->statement, subject->bound);
  for (size_t i = 0; i < effects->n_touched; i++)
    catalog_forget(&state->catalog, state->arena, effects->touched[i]);
}

// An aggregate without GROUP BY returns a row whether or not its filter kept one.
static bool filter_kept_a_row(Subject *subject) {
  const Query *query = subject->bound->query;
  if (is_write(subject->statement->verb))
    return subject->changes > 0;
  if (!subject->outcome.answer.rows.count || subject->bound->fault.kind || !query)
    return subject->outcome.answer.rows.count > 0;
  const Scope *arm = query->arms[0];
  if (!is_grouped(arm) || arm->core->n_group_by)
    return true;
  Core filter = CORE__INIT;
  filter.from = arm->core->from;
  filter.n_from = arm->core->n_from;
  filter.where = arm->core->where;
  core_add_result(subject->arena, &filter, expr_integer(subject->arena, 1), "");
  Select *select = with_ctes(subject->arena, subject->bound, select_of(subject->arena, &filter));
  select->limit = expr_integer(subject->arena, 1);
  return run_aside(subject, print_select(subject->arena, select)).rows.count > 0;
}

const Answer *subject_answer(Subject *subject) {
  State *state = subject->state;
  Answer *answer = &subject->outcome.answer;
  if (subject->has_run)
    return answer;
  subject->has_run = true;
  Effects effects = {0};
  RunOptions options = {.effects = subject->statement->verb == VERB__RAW ? &effects : NULL};
  // The oracles' own inserts must not show through last_insert_rowid().
  database_set_last_rowid(state->database, state->last_rowid);
  *answer = send(state, subject->arena, subject->sql, &options);
  state->last_rowid = database_last_rowid(state->database);
  subject->changes = database_changes(state->database);
  if (answer->status == STATUS_OK) {
    record_success(subject, &effects);
    subject->is_nonempty = filter_kept_a_row(subject);
  }
  if (!database_in_transaction(state->database))
    catalog_roll_back(&state->catalog);
  return answer;
}
