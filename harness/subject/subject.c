// Sends SQL on behalf of the statement under test and of its checks.
#include "grammar/syntax/print.h"
#include "harness/subject/hooks.h"
#include "harness/subject/state.h"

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

bool ask_judge_instead(State *state, bool is_on) {
  bool was_on = state->asks_judge;
  state->asks_judge = is_on && state->options.engine->facts.judge;
  return was_on;
}

Answer state_send(State *state, Arena *arena, const char *sql, const RunOptions *options) {
  if (state->asks_judge)
    return database_run(database_judge(state->database), arena, sql, options);
  uint64_t serial = state->base_replay ? base_replay_note_sql(state->base_replay, sql, options) : 0;
  Answer answer = database_run(state->database, arena, sql, options);
  answer.serial = serial;
  return answer;
}

Answer state_ask(State *state, Arena *arena, const char *sql) {
  bool was_asking = ask_judge_instead(state, true);
  Answer answer = state_send(state, arena, sql, NULL);
  ask_judge_instead(state, was_asking);
  return answer;
}

Answer send_for(const Subject *subject, Arena *arena, const char *sql, const RunOptions *given) {
  State *state = subject->progress->state;
  RunOptions options = with_parameters(subject, given);
  if (!options.is_own && would_take_lock(subject, sql))
    return HELD_BACK;
  if (options.keeping != REPEAT_KEPT && !state->asks_judge)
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

uint64_t derived_steps(uint64_t own_steps, bool has_allowance) {
  // What takes over four times as long as a slow query has mostly lost an index, and would take
  // thousands of times as long.
  enum { FACTOR = 4, FACTOR_IF_QUICK = 16, QUICK = 100000, LEAST = 20000, ALLOWANCE = 2000000 };
  return FACTOR * own_steps + FACTOR_IF_QUICK * least(own_steps, QUICK) +
         (has_allowance ? ALLOWANCE : LEAST);
}

static Answer send_derived(const Subject *subject, const char *sql, const RunOptions *given,
                           uint64_t most_steps) {
  RunOptions options = given ? *given : (RunOptions){0};
  if (subject->statement->verb == VERB__SELECT)
    options.most_steps =
        least(derived_steps(subject->progress->outcome.answer.steps, !subject->is_throttled),
              least(most_steps, subject->options->budget.steps));
  return send_for(subject, subject->arena, sql, &options);
}

Answer run_aside(const Subject *subject, const char *sql) {
  return send_derived(subject, sql, NULL, UINT64_MAX);
}

Answer run_select_aside(const Subject *subject, const Select *select) {
  return run_aside(subject, print_select(subject->arena, select));
}

Answer run_aside_in_full(const Subject *subject, const char *sql) {
  return send_for(subject, subject->arena, sql, NULL);
}

Answer run_aside_for(const Subject *subject, const char *sql, uint64_t steps) {
  return send_for(subject, subject->arena, sql, &(RunOptions){.most_steps = steps});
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

const char *plan_of_query(const Subject *subject, const char *sql) {
  return database_plan(subject->progress->state->database, subject->arena, sql,
                       subject_parameters(subject));
}

void add_to_repro(const Subject *subject, ReproLine line) {
  PUSH(subject->arena, subject->progress, lines, line);
}

void name_site(const Subject *subject, uint32_t site) {
  subject->progress->check.site = site;
}

size_t repro_length(const Subject *subject) {
  return subject->progress->n_lines;
}

void truncate_repro(const Subject *subject, size_t count) {
  subject->progress->n_lines = count;
}

Status run_in_repro(const Subject *subject, const char *sql) {
  add_to_repro(subject, (ReproLine){REPRO_SQL, sql, 0});
  // It gets the whole budget: a write that is cut short rolls back the script's own transaction.
  return send_for(subject, subject->arena, sql, NULL).status;
}

Status run_statement_in_repro(const Subject *subject, const Statement *statement) {
  return run_in_repro(subject, print_statement(subject->arena, statement));
}

static SwitchSet without_unsafe_switches(const Subject *subject, SwitchSet off) {
  bool has_windows = subject->bound->error.kind;
  for (size_t i = 0; i < subject->bound->n_scopes; i++)
    has_windows |= subject->bound->scopes[i]->n_windows > 0;
  if (!off || !has_windows)
    return off;
  SwitchSet unsafe =
      off & engine_switches_with(subject->options->engine, SWITCH_ORDERS_WINDOW_INPUT);
  return unsafe && setting_is_on(subject, SETTING_REVERSE_SCANS) ? off & ~unsafe : off;
}

void state_set_switches(State *state, SwitchSet off) {
  off |= state->options.switches_off;
  if (state->base_replay)
    base_replay_note_switches(state->base_replay, off);
  database_set_switches(state->database, off);
}

void set_switches_aside(const Subject *subject, SwitchSet off) {
  State *state = subject->progress->state;
  off = without_unsafe_switches(subject, off);
  if (state->options.trace && engine_can(state->options.engine, CAN_SWITCH))
    trace(state, state->options.engine->driver->switches_command(subject->arena, off));
  state_set_switches(state, off);
}

void set_switches(const Subject *subject, SwitchSet off) {
  off = without_unsafe_switches(subject, off);
  const char *command = subject->options->engine->driver->switches_command(subject->arena, off);
  add_to_repro(subject, (ReproLine){REPRO_SWITCHES, command, off});
  set_switches_aside(subject, off);
}

bool may_use(const Subject *subject, Capabilities capabilities) {
  const Capabilities of_sql = CAN_UNDO | CAN_MAKE_TEMP_TABLES | CAN_HINT_INDEXES;
  const Engine *base = subject->options->base;
  return engine_can(subject->options->engine, capabilities) &&
         (!base || engine_can(base, capabilities & of_sql));
}

const char *contents_sql(const Subject *subject, const Object *table, bool with_rowid) {
  Arena *arena = subject->arena;
  Core *core = core_from(arena, source_of_table(arena, subject->catalog, table));
  core->from[0]->not_indexed = may_use(subject, CAN_HINT_INDEXES);
  core_add_result(arena, core, NULL, "");
  if (with_rowid && rowid_name(table))
    core_add_result(arena, core, expr_column(arena, "", rowid_name(table)), "");
  return print_select(arena, select_of(arena, core));
}

bool has_setting(const Subject *subject, Setting setting) {
  const Engine *engine = subject->options->engine;
  return engine_can(engine, CAN_CHANGE_SETTINGS) && engine->driver->settings[setting].query;
}

bool setting_is_on(const Subject *subject, Setting setting) {
  const Engine *engine = subject->options->engine;
  if (!has_setting(subject, setting))
    return false;
  Rows value = run_aside(subject, engine->driver->settings[setting].query).rows;
  return value.count && value.values[0].integer;
}

Side ask_sql(const Subject *subject, ReproLineKind kind, const char *sql,
             const RunOptions *options) {
  add_to_repro(subject, (ReproLine){kind, sql, 0});
  return (Side){.sql = sql,
                .line = repro_length(subject),
                .answer =
                    send_derived(subject, sql, options, subject->options->budget.query_steps)};
}

static Side ask(const Subject *subject, ReproLineKind kind, const Select *select) {
  const Select *whole = with_ctes(subject->arena, subject->bound, select);
  Side side = ask_sql(subject, kind, print_select(subject->arena, whole), NULL);
  side.select = whole;
  return side;
}

Side ask_first(const Subject *subject, const Select *select) {
  if (select)
    return ask(subject, REPRO_FIRST_QUERY, select);
  add_to_repro(subject, (ReproLine){REPRO_FIRST_QUERY, subject->sql, 0});
  return (Side){subject->sql, subject->statement->select, *subject_answer(subject),
                .line = repro_length(subject)};
}

Side ask_second(const Subject *subject, const Select *select) {
  return ask(subject, REPRO_SECOND_QUERY, select);
}

void single_out_in_repro(const Subject *subject, const Side *side) {
  const ReproLine *lines = subject->progress->lines;
  size_t count = repro_length(subject);
  FOR_EACH(line, lines, count) {
    if (needs_c_interface(line))
      return;
  }
  if (!side->line || side->line > count || lines[side->line - 1].sql != side->sql)
    return;
  truncate_repro(subject, 0);
  for (size_t i = 0; i < count; i++) {
    if (i + 1 == side->line)
      add_to_repro(subject, (ReproLine){REPRO_FIRST_QUERY, side->sql, 0});
    else if (!is_query_line(&lines[i]))
      add_to_repro(subject, lines[i]);
  }
}

uint64_t most_own_steps(const Subject *subject) {
  const Budget *budget = &subject->options->budget;
  return subject->statement->verb == VERB__SELECT ? least(budget->query_steps, budget->steps) : 0;
}

bool answers_differ(const Subject *subject, const Side *first, const Side *second) {
  return first->answer.status == STATUS_OK && second->answer.status == STATUS_OK &&
         !rows_same_bag(subject->arena, &first->answer.rows, &second->answer.rows);
}
