#include "harness/session/session.h"

#include "grammar/syntax/print.h"
#include "harness/oracles/oracle.h"
#include "harness/oracles/reference/divergence.h"
#include "harness/session/session_parts.h"
#include "harness/session/throttle.h"
#include "harness/subject/derive.h"
#include "harness/subject/hooks.h"
#include "harness/subject/scratch.h"
#include "harness/subject/state.h"

#include <stdlib.h>

struct Session {
  State state;
  Arena lasting;
  Arena per_statement;
  Arena per_check;
  // The latest statement.
  Progress progress;
  Throttle throttle;
  bool expects_end;
};

Session *session_open(const SessionOptions *options) {
  Session *session = calloc(1, sizeof *session);
  if (!session)
    exit_out_of_memory();
  State *state = &session->state;
  state->options = *options;
  state->arena = &session->lasting;
  state->database = database_open(options->engine, options->budget, options->database_file);
  if (options->reference &&
      (options->compares_programs || options->oracles & ~single_engine_oracles()))
    state->reference = database_open(options->reference, options->budget, options->database_file);
  if (options->base)
    state->base_replay = base_replay_open(state->arena, &state->options);
  static const SessionHooks no_hooks;
  const SessionHooks *hooks = options->engine->driver->session_hooks;
  state->hooks = hooks ? hooks : &no_hooks;
  add_followers(state, (const Follower *const[]){&REFERENCE_FOLLOWER, NULL});
  add_followers(state, state->hooks->followers);
  if (options->database_file && engine_can(options->engine, CAN_READ_CATALOG))
    options->engine->driver->learn_schema(state, "main");
  state_set_switches(state, 0);
  return session;
}

static void count_storage_events(Stats *stats, StorageEvents events) {
  stats->cases_with_page_split += events.has_split_page;
  stats->cases_with_overflow += events.has_overflow;
  stats->cases_with_sorter_spill += events.has_spilled_sort;
}

void session_close(Session *session) {
  if (session->state.options.stats)
    count_storage_events(session->state.options.stats,
                         database_storage_events(session->state.database));
  close_followers(&session->state);
  database_close(session->state.database);
  if (session->state.reference)
    database_close(session->state.reference);
  if (session->state.base_replay)
    base_replay_close(session->state.base_replay);
  arena_free(&session->lasting);
  arena_free(&session->per_statement);
  arena_free(&session->per_check);
  free(session);
}

const Catalog *session_catalog(const Session *session) {
  return &session->state.catalog;
}

const char *session_query_plan(Session *session, Arena *arena, const char *sql) {
  return database_plan(session->state.database, arena, sql, (Rows){0});
}

const char *session_reference_plan(Session *session, Arena *arena, const char *sql) {
  return session->state.reference ? database_plan(session->state.reference, arena, sql, (Rows){0})
                                  : NULL;
}

Answer session_ask(Session *session, Arena *arena, const char *sql) {
  return database_run(session->state.database, arena, sql, NULL);
}

const Answer *session_base_answer(Session *session) {
  BaseReplay *base_replay = session->state.base_replay;
  return base_replay ? base_replay_answer(base_replay, &session->per_statement,
                                          session->progress.outcome.answer.serial)
                     : NULL;
}

uint64_t session_program_difference(Session *session) {
  return difference_of_programs(&session->state, &session->per_statement,
                                session->progress.outcome.sql);
}

// ---- Statements ----

static const char *why_unchecked(const Subject *subject) {
  const Outcome *outcome = &subject->progress->outcome;
  Verb verb = subject->statement->verb;
  bool is_checked = false;
  FOR_EACH(check, outcome->checks, outcome->n_checks) {
    is_checked |= !only_admits_error(check);
  }
  if (is_checked || (!is_query_or_write(verb) && verb != VERB__RAW))
    return NULL;
  if (outcome->answer.status != STATUS_OK)
    return "the statement failed";
  if (subject_is_query(subject) && query_has_side_effects(subject))
    return "it calls a function that may have side effects";
  if (subject->is_throttled && verb != VERB__SELECT)
    return "checks that read whole tables are rationed, to keep the time for a script linear";
  if (subject->bound->error.kind)
    return subject->bound->error.message;
  return subject->progress->tree_is_faithful ? "no variant of the chosen oracles applies"
                                             : "its tree means something else";
}

static void count_statement(Stats *stats, const Subject *subject) {
  const Progress *progress = subject->progress;
  bool is_inherited = false;
  stats->statements++;
  stats->statements_ok += progress->outcome.answer.status == STATUS_OK;
  FOR_EACH(check, progress->outcome.checks, progress->outcome.n_checks) {
    stats->verdicts[check->oracle][check->verdict]++;
    stats->inconclusive[check->oracle][check->reason] += check->verdict == VERDICT_INCONCLUSIVE;
    stats->checks_nonempty += progress->is_nonempty && !check->is_empty;
    is_inherited |= check->verdict == VERDICT_INHERITED;
  }
  stats->inherited += is_inherited;
}

static bool needs_are_met(const Subject *subject, const Oracle *oracle) {
  if ((oracle->needs & NEEDS_NO_SET_UP) && subject->only_sets_up)
    return false;
  return !(oracle->needs & NEEDS_ROWS) ||
         (subject_is_query(subject) && !query_has_side_effects(subject) &&
          subject_answer(subject)->status == STATUS_OK);
}

static void run_phase(const Subject *subject, Phase phase, OracleSet oracles) {
  FOR_EACH_ORACLE(oracle, subject->options->engine) {
    if (oracle->phase == phase && oracle_set_has(oracles, oracle->id) &&
        needs_are_met(subject, oracle))
      run_oracle(subject, oracle);
  }
}

// What has not been bound to its end is of no use, and so is left out.
static const Bound *bind_with_engine(const Subject *subject) {
  enum { MOST_TABLES_LEARNT = 100 };
  State *state = subject->progress->state;
  Arena *arena = subject->progress->arena;
  Bound *bound = bind_statement(arena, &state->catalog, subject->dialect, subject->statement);
  for (size_t i = 0; i < MOST_TABLES_LEARNT && bound->unknown_table; i++) {
    bool is_learnt =
        engine_says(subject, MAY_READ_SCHEMA) && learn_relation(state, bound->unknown_table);
    if (!is_learnt && !bound->error.kind)
      bound->error =
          (BindError){BIND_ERROR_NO_SOURCE, "the engine does not describe one of its tables"};
    if (!is_learnt)
      break;
    bound = bind_statement(arena, &state->catalog, subject->dialect, subject->statement);
  }
  if (bound->error.kind)
    *bound = (Bound){bound->error, .has_side_effects = bound->has_side_effects};
  return bound;
}

static Subject begin_statement(Session *session, const Statement *statement, const char *written) {
  State *state = &session->state;
  Arena *arena = &session->per_statement;
  Dialect dialect = engine_dialect(state->options.engine);
  arena_reset(arena);
  arena_reset(&session->per_check);
  session->progress = (Progress){state, arena};
  const char *sql = written ? written : print_statement(arena, statement);
  Subject subject = {.arena = &session->per_check,
                     .statement = statement,
                     .sql = sql,
                     .catalog = &state->catalog,
                     .dialect = dialect,
                     .options = &state->options,
                     .progress = &session->progress};
  session->progress.outcome.sql = sql;
  tell_followers(&subject, BEFORE_BINDING);
  subject.bound = bind_with_engine(&subject);
  tell_followers(&subject, AFTER_BINDING);
  return subject;
}

static void decide_checks(Session *session, Subject *subject, OracleSet oracles) {
  subject->is_last = session->expects_end;
  if (subject->replayed)
    return;
  subject->is_throttled = oracles && !throttle_allows(&session->throttle, subject->statement);
  subject->only_sets_up =
      subject->is_throttled || (!subject->gets_every_variant && !subject->statement->is_checked);
}

static bool is_function_source(const void *node) {
  return IS_NODE(node, source) && ((const Source *)node)->as_function;
}

static bool spell_as_subquery(void *node, void *context) {
  if (is_function_source(node))
    ((Source *)node)->as_function = false;
  return true;
}

// A function in FROM is held as a subquery of one column, and may in truth give several.
static const char *reprint_of(const Subject *subject) {
  const Statement *statement = subject->statement;
  if (tree_any(statement, is_function_source)) {
    statement = tree_clone(subject->arena, statement);
    tree_walk(statement, spell_as_subquery, NULL);
  }
  return print_statement(subject->arena, statement);
}

// A tree that has lost part of its statement's meaning would make every query derived from it look
// wrong. This leaves the database as it is.
static bool reprint_is_faithful(const Subject *subject) {
  const char *reprint = reprint_of(subject);
  if (strcmp(reprint, subject->sql) == 0)
    return true;
  const Engine *engine = subject->options->engine;
  if (engine_can(engine, CAN_COMPARE_PROGRAMS) &&
      engine->driver->compile_alike(subject, subject->sql, reprint))
    return true;
  if (engine->driver->parse_alike && engine->driver->parse_alike(subject, subject->sql, reprint))
    return true;
  // A write cannot be tried twice, so nothing else can vouch for it.
  if (subject->statement->verb != VERB__SELECT || query_has_side_effects(subject))
    return false;
  const Answer *written = subject_answer(subject);
  Answer reprinted = run_aside(subject, reprint);
  return answers_match(subject->arena, written, &reprinted, true);
}

// A statement that runs as it was written may mean something else once it is printed.
static bool tree_is_faithful(const Subject *subject, bool is_written) {
  Verb verb = subject->statement->verb;
  bool needs_reprint =
      is_written && is_query_or_write(verb) && (verb == VERB__SELECT || !subject->is_throttled);
  return !subject->bound->error.kind && (!needs_reprint || reprint_is_faithful(subject));
}

// `subject` is from begin_statement, and says which checks are wanted.
static const Outcome *run(Session *session, Subject subject, bool is_written, OracleSet oracles) {
  Progress *progress = &session->progress;
  const Statement *statement = subject.statement;
  // A query that does not bind may be reading the schema too, where the copies would show.
  if (statement->verb != VERB__SELECT || subject.bound->error.kind ||
      reads_reflective_table(subject.bound))
    drop_plain_copies(&subject);
  if (statement->n_parameters)
    bind_parameters(&subject);
  decide_checks(session, &subject, oracles);
  progress->tree_is_faithful = tree_is_faithful(&subject, is_written && oracles);
  tell_followers(&subject, BEFORE_CHECKS);
  run_phase(&subject, PHASE_BEFORE_RUN, oracles);
  subject_answer(&subject);
  run_phase(&subject, PHASE_AFTER_RUN, oracles);
  tell_followers(&subject, AFTER_CHECKS);
  throttle_settle(&session->throttle, statement,
                  is_write(statement->verb) ? (size_t)progress->changes : 0,
                  progress->outcome.answer.steps, progress->throttled_steps);
  progress->outcome.unchecked = why_unchecked(&subject);
  if (session->state.options.stats)
    count_statement(session->state.options.stats, &subject);
  return &progress->outcome;
}

void session_expect_end(Session *session) {
  session->expects_end = true;
}

const Outcome *session_run(Session *session, const Statement *statement, const char *written) {
  Subject subject = begin_statement(session, statement, written);
  subject.gets_every_variant = subject.options->every_variant;
  return run(session, subject, written, subject.options->oracles);
}

const Outcome *session_run_unchecked(Session *session, const Statement *statement,
                                     const char *written) {
  return run(session, begin_statement(session, statement, written), written, 0);
}

const Outcome *session_replay(Session *session, const Statement *statement, const Check *check) {
  Subject subject = begin_statement(session, statement, NULL);
  subject.replayed = check;
  return run(session, subject, false, check ? every_oracle() : 0);
}

const Outcome *session_outcome(const Session *session) {
  return &session->progress.outcome;
}

const Outcome *session_run_every_variant(Session *session, const Statement *statement) {
  Subject subject = begin_statement(session, statement, NULL);
  subject.gets_every_variant = true;
  return run(session, subject, false, subject.options->oracles);
}

SwitchSet session_decisive_switches(Session *session, Arena *arena, const Statement *query) {
  Database *database = session->state.database;
  const char *sql = print_statement(arena, query);
  Rows usual = database_run(database, arena, sql, NULL).rows;
  SwitchSet decisive = 0;
  for (const EngineSwitch *option = engine_switches(session->state.options.engine); option->name;
       option++) {
    database_set_switches(database, option->mask);
    Rows rows = database_run(database, arena, sql, NULL).rows;
    decisive |= rows_same_bag(arena, &usual, &rows) ? 0 : option->mask;
  }
  database_set_switches(database, session->state.options.switches_off);
  return decisive;
}
