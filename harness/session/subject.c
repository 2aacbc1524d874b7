// Sends SQL on behalf of the statement under test and of its checks.
#include "grammar/syntax/lex.h"
#include "grammar/syntax/print.h"
#include "harness/ambiguity/damage_tracking.h"
#include "harness/session/derive.h"
#include "harness/session/files/files.h"
#include "harness/session/files/locks.h"
#include "harness/session/learn.h"
#include "harness/session/scratch.h"
#include "harness/session/state.h"
#include "harness/session/table_use.h"
#include "harness/session/throttle.h"

#include <string.h>

static void trace(const State *state, const char *text) {
  if (state->options.trace)
    state->options.trace(text, state->options.trace_context);
}

RunOptions with_parameters(const Subject *subject, const RunOptions *given) {
  RunOptions options = given ? *given : (RunOptions){0};
  if (!options.n_parameters) {
    options.parameters = subject->progress->outcome.parameters.values;
    options.n_parameters = subject->progress->outcome.parameters.width;
  }
  return options;
}

Answer state_send(State *state, Arena *arena, const char *sql, const RunOptions *options) {
  uint64_t serial = state->base_replay ? base_replay_note_sql(state->base_replay, sql, options) : 0;
  Answer answer = database_run(state->database, arena, sql, options);
  answer.serial = serial;
  return answer;
}

Answer state_ask(State *state, Arena *arena, const char *sql) {
  return state_send(state, arena, sql, NULL);
}

static Answer send(const Subject *subject, Arena *arena, const char *sql, const RunOptions *given) {
  State *state = subject->progress->state;
  RunOptions options = with_parameters(subject, given);
  if (!options.is_own && would_take_lock(subject, sql))
    return HELD_BACK;
  if (options.keeping != REPEAT_KEPT)
    trace(state, sql);
  Answer answer = state_send(state, arena, sql, &options);
  state->steps_sent += answer.steps;
  if (answer.status == STATUS_SYNTAX_ERROR && state->options.stats)
    state->options.stats->syntax_errors++;
  return answer;
}

static uint64_t least(uint64_t a, uint64_t b) {
  return a < b ? a : b;
}

static Answer send_derived(const Subject *subject, const char *sql, const RunOptions *given,
                           uint64_t most_steps) {
  RunOptions options = given ? *given : (RunOptions){0};
  if (subject->statement->verb == VERB__SELECT)
    options.most_steps =
        least(derived_steps(subject->progress->outcome.answer.steps, !subject->is_throttled),
              least(most_steps, subject->options->budget.steps));
  return send(subject, subject->arena, sql, &options);
}

Answer run_aside(const Subject *subject, const char *sql) {
  return send_derived(subject, sql, NULL, UINT64_MAX);
}

Answer run_aside_in_full(const Subject *subject, const char *sql) {
  return send(subject, subject->arena, sql, NULL);
}

Answer run_aside_for(const Subject *subject, const char *sql, uint64_t steps) {
  return send(subject, subject->arena, sql, &(RunOptions){.most_steps = steps});
}

Answer run_aside_with(const Subject *subject, const char *sql, const Rows *parameters) {
  return send_derived(
      subject, sql,
      &(RunOptions){.parameters = parameters->values, .n_parameters = parameters->width},
      UINT64_MAX);
}

Rows subject_parameters(const Subject *subject) {
  return subject->progress->outcome.parameters;
}

void add_step(const Subject *subject, ReproStep step) {
  PUSH(subject->arena, subject->progress, steps, step);
}

void name_site(const Subject *subject, uint32_t site) {
  subject->progress->check.site = site;
}

size_t count_steps(const Subject *subject) {
  return subject->progress->n_steps;
}

void keep_steps(const Subject *subject, size_t count) {
  subject->progress->n_steps = count;
}

Status run_step(const Subject *subject, const char *sql) {
  add_step(subject, (ReproStep){REPRO_SQL, sql, 0});
  // It gets the whole budget: a write that is cut short rolls back the script's own transaction.
  return send(subject, subject->arena, sql, NULL).status;
}

Status run_statement_step(const Subject *subject, const Statement *statement) {
  return run_step(subject, print_statement(subject->arena, statement));
}

// A window function reads its sorted input from a co-routine. With that switch off it reads a
// table, which reverse_unordered_selects then scans backwards: a state that only tests can reach.
static uint32_t without_unsafe_switches(const Subject *subject, uint32_t mask) {
  uint32_t coroutines = mask ? engine_switch_mask(subject->options->engine, "Coroutines") : 0;
  bool has_windows = subject->bound->error.kind;
  for (size_t i = 0; i < subject->bound->n_scopes; i++)
    has_windows |= subject->bound->scopes[i]->n_windows > 0;
  bool unsafe = (mask & coroutines) && has_windows &&
                pragma_is_on(subject, PRAGMA_ID__reverse_unordered_selects);
  return unsafe ? mask & ~coroutines : mask;
}

void state_set_switches(State *state, uint32_t mask) {
  mask |= state->options.switches_off;
  if (state->base_replay)
    base_replay_note_switches(state->base_replay, mask);
  database_set_switches(state->database, mask);
}

void set_switches_aside(const Subject *subject, uint32_t mask) {
  State *state = subject->progress->state;
  mask = without_unsafe_switches(subject, mask);
  if (state->options.trace)
    trace(state, arena_format(subject->arena, ".testctrl optimizations 0x%x", mask));
  state_set_switches(state, mask);
}

void set_switches(const Subject *subject, uint32_t mask) {
  add_step(subject, (ReproStep){REPRO_SWITCHES, "", without_unsafe_switches(subject, mask)});
  set_switches_aside(subject, mask);
}

bool pragma_is_on(const Subject *subject, PragmaId pragma) {
  Rows value =
      run_aside(subject, arena_format(subject->arena, "PRAGMA %s", ENUM_NAME(pragma_id, pragma)))
          .rows;
  return value.count && value.values[0].integer;
}

void set_pragma(const Subject *subject, PragmaId pragma, bool on) {
  Statement *statement = statement_of(subject->arena, VERB__PRAGMA, "");
  statement->pragma = pragma;
  statement->setting = on;
  run_statement_step(subject, statement);
}

Side ask_sql(const Subject *subject, ReproStepKind kind, const char *sql,
             const RunOptions *options) {
  add_step(subject, (ReproStep){kind, sql, 0});
  return (Side){.sql = sql,
                .answer =
                    send_derived(subject, sql, options, subject->options->budget.query_steps)};
}

static Side ask(const Subject *subject, ReproStepKind kind, const Select *select) {
  const Select *whole = with_ctes(subject->arena, subject->bound, select);
  Side side = ask_sql(subject, kind, print_select(subject->arena, whole), NULL);
  side.select = whole;
  return side;
}

Side ask_first(const Subject *subject, const Select *select) {
  if (select)
    return ask(subject, REPRO_FIRST_QUERY, select);
  add_step(subject, (ReproStep){REPRO_FIRST_QUERY, subject->sql, 0});
  return (Side){subject->sql, subject->statement->select, *subject_answer(subject)};
}

Side ask_second(const Subject *subject, const Select *select) {
  return ask(subject, REPRO_SECOND_QUERY, select);
}

// The columns are id, parent, (unused) and detail, parents first.
const char *query_plan_on(Database *database, Arena *arena, const char *sql, Rows parameters) {
  Answer plan = database_run(database, arena, arena_format(arena, "EXPLAIN QUERY PLAN %s", sql),
                             &(RunOptions){parameters.values, parameters.width});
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

uint64_t most_own_steps(const Subject *subject) {
  const Budget *budget = &subject->options->budget;
  return subject->statement->verb == VERB__SELECT ? least(budget->query_steps, budget->steps) : 0;
}

// ---- What the script has done ----

const Database *subject_database(const Subject *subject) {
  return subject->progress->state->database;
}

// The lock on a file would last as long as the script's transaction.
bool can_undo(const Subject *subject) {
  const State *state = subject->progress->state;
  return undo_is_safe(&state->damage) && !has_other_connections(state) &&
         !(state->catalog.file && database_in_transaction(state->database));
}

bool began_in_transaction(const Subject *subject) {
  return subject->progress->began_in_transaction;
}

bool has_mismatch(const Subject *subject) {
  return subject->progress->outcome.mismatch;
}

bool has_forged_statistics(const Subject *subject) {
  return subject->progress->state->damage.has_forged_statistics;
}

// ---- The statement itself ----

// To read the schema would take a lock that the script has not taken.
static void learn_or_forget(State *state, const char *name) {
  if (has_yet_to_lock(state) && !database_hold(state->database))
    catalog_forget(&state->catalog, state->arena, name);
  else
    learn_relation(state, name);
}

// What a table's triggers and keys are matters to the checks of other tables too, so it cannot
// wait until the table is used.
static void learn_if_unknown(State *state, const char *schema, const char *name) {
  const Object *table = *name ? catalog_relation_in(&state->catalog, schema, name) : NULL;
  if (table && (table->kind == OBJECT_UNKNOWN || table->kind == OBJECT_OPAQUE))
    learn_or_forget(state, name);
}

static void record_success(const Subject *subject) {
  const Effects *effects = &subject->progress->effects;
  State *state = subject->progress->state;
  const Statement *statement = subject->statement;
  if (is_shell_command(statement->verb)) {
    follow_shell_command(state, statement);
    return;
  }
  catalog_apply_bound(&state->catalog, state->arena, statement, subject->bound);
  if (statement->verb == VERB__ATTACH || effects->attaches)
    follow_attachments(state, statement);
  if (!is_query_or_write(statement->verb)) {
    learn_if_unknown(state, statement->schema, statement->name);
    learn_if_unknown(state, statement->schema, statement->new_name);
  }
  FOR_EACH(name, effects->touched.items, effects->touched.n_items) {
    learn_or_forget(state, *name);
  }
}

// An aggregate without GROUP BY returns a row whether or not its filter kept one.
static bool filter_kept_a_row(const Subject *subject) {
  const Query *query = subject->bound->query;
  if (is_write(subject->statement->verb))
    return subject->progress->changes > 0;
  if (!subject->progress->outcome.answer.rows.count || subject->bound->error.kind || !query)
    return subject->progress->outcome.answer.rows.count > 0;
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

bool subject_has_run(const Subject *subject) {
  return subject->progress->has_run;
}

// Not every such function is flagged. FTS4's optimize() shows only in what it writes.
bool query_has_side_effects(const Subject *subject) {
  const Bound *bound = subject->bound;
  const Progress *progress = subject->progress;
  subject_answer(subject);
  return bound->has_side_effects || progress->effects.touched.n_items ||
         (progress->has_written && (bound->error.kind || has_volatile_call(bound)));
}

bool subject_is_query(const Subject *subject) {
  if (subject->statement->verb != VERB__RAW)
    return subject->statement->verb == VERB__SELECT;
  Token first = lex_significant_token(subject->sql);
  return token_is(&first, "SELECT") || token_is(&first, "VALUES") ||
         (token_is(&first, "WITH") && subject_answer(subject)->is_read_only);
}

void follow_check(const Subject *subject) {
  State *state = subject->progress->state;
  FOR_EACH(step, subject->progress->steps, subject->progress->n_steps) {
    state->may_plan_otherwise |=
        step->kind == REPRO_SQL && subject->statement->verb == VERB__SELECT;
  }
  if (!state->connections[state->connection].is_in_transaction)
    return;
  if (database_in_transaction(state->database)) {
    // A lock that the check has taken stays until the script ends its transaction.
    follow_locks(state);
    return;
  }
  subject->progress->has_lost_transaction = true;
  catalog_roll_back(&state->catalog);
  follow_locks(state);
  if (state->reference && subject_has_run(subject))
    reference_answer(subject);
  roll_back_reference(subject);
}

const Answer *subject_answer(const Subject *subject) {
  Progress *progress = subject->progress;
  State *state = progress->state;
  Answer *answer = &progress->outcome.answer;
  if (progress->has_run)
    return answer;
  progress->has_run = true;
  progress->began_in_transaction = database_in_transaction(state->database);
  Verb verb = subject->statement->verb;
  const RunOptions options = {.effects = needs_watching(subject) ? &progress->effects : NULL,
                              .most_steps = most_own_steps(subject),
                              .is_own = true,
                              .is_write = is_write(verb)};
  const Rows *schema_before = schema_to_be_edited(subject);
  int written_before = database_total_changes(state->database);
  *answer = send(subject, progress->arena, subject->sql, &options);
  progress->changes = database_changes(state->database);
  progress->has_written = database_total_changes(state->database) != written_before;
  if (answer->status == STATUS_OK)
    record_success(subject);
  if (!database_in_transaction(state->database))
    catalog_roll_back(&state->catalog);
  track_damage(subject, schema_before);
  state->has_unknown_locks |= sets_pragma(subject, "locking_mode");
  progress->hold_before = state->connections[state->connection].hold;
  follow_locks(state);
  if (progress->has_written || progress->effects.touched.n_items)
    drop_plain_copies(subject);
  progress->is_nonempty = answer->status == STATUS_OK && filter_kept_a_row(subject);
  return answer;
}
