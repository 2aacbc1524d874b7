#include "harness/session/session.h"

#include "grammar/syntax/print.h"
#include "harness/session/consult.h"
#include "harness/session/reprint.h"
#include "harness/session/scratch.h"
#include "harness/session/state.h"

#include <stdlib.h>

struct Session {
  State state;
  Arena lasting;
  Arena per_statement;
  Arena per_check;
  // The latest statement.
  Progress progress;
  size_t rows_written;
  size_t rows_written_at_last_check;
};

Session *session_open(const SessionOptions *options) {
  Session *session = calloc(1, sizeof *session);
  if (!session)
    exit_out_of_memory();
  State *state = &session->state;
  state->options = *options;
  state->arena = &session->lasting;
  state->database = database_open(options->engine, options->budget);
  if (options->reference &&
      (options->compares_programs || options->oracles & ~single_engine_oracles()))
    state->reference = database_open(options->reference, options->budget);
  if (options->base)
    state->shadow = shadow_open(options->engine, options->base, options->budget);
  state_set_switches(state, 0);
  return session;
}

void session_close(Session *session) {
  database_close(session->state.database);
  if (session->state.reference)
    database_close(session->state.reference);
  if (session->state.shadow)
    shadow_close(session->state.shadow);
  arena_free(&session->lasting);
  arena_free(&session->per_statement);
  arena_free(&session->per_check);
  free(session);
}

const Catalog *session_catalog(const Session *session) {
  return &session->state.catalog;
}

const char *session_query_plan(Session *session, Arena *arena, const char *sql) {
  return state_query_plan(&session->state, arena, sql);
}

Answer session_ask(Session *session, Arena *arena, const char *sql) {
  return database_run(session->state.database, arena, sql, NULL);
}

const Answer *session_base_answer(Session *session) {
  Shadow *shadow = session->state.shadow;
  return shadow ? shadow_answer(shadow, &session->per_statement,
                                session->progress.outcome.answer.serial)
                : NULL;
}

uint64_t session_program_difference(Session *session) {
  const State *state = &session->state;
  return state->reference
             ? database_program_difference(state->database, state->reference,
                                           &session->per_statement, session->progress.outcome.sql)
             : 0;
}

// ---- Statements ----

// Checking a write copies its table, which would make loading a dump quadratic. So once the data
// is large, the statements of a load are checked only each time that it has doubled.
static bool is_bulk_load(Session *session, const Statement *statement) {
  enum { FEW_ROWS = 200 };
  bool loads = statement->verb == VERB__INSERT
                   ? !statement->select || statement->select->cores[0]->n_rows
                   : is_create(statement->verb);
  if (!loads || session->rows_written <= FEW_ROWS)
    return false;
  if (session->rows_written < 2 * session->rows_written_at_last_check)
    return true;
  session->rows_written_at_last_check = session->rows_written;
  return false;
}

static bool is_query_or_write(const Statement *statement) {
  return statement->verb == VERB__SELECT || is_write(statement->verb);
}

static const char *why_unchecked(const Subject *subject, Consultation how) {
  const Outcome *outcome = &subject->progress->outcome;
  const Statement *statement = subject->statement;
  if (subject->bound->fault.kind && (is_query_or_write(statement) || statement->verb == VERB__RAW))
    return subject->bound->fault.message;
  if (!how.tree_is_faithful)
    return "its tree means something else, so it gets only the checks that need no tree";
  if (outcome->n_checks || !is_query_or_write(statement))
    return NULL;
  if (outcome->answer.status != STATUS_OK)
    return "the statement failed";
  return subject->is_bulk_load ? "it is part of a large load, which is checked each time it doubles"
                               : "no variant of the chosen oracles applies";
}

static void count_statement(Stats *stats, const Progress *progress) {
  bool is_inherited = false;
  stats->statements++;
  stats->statements_ok += progress->outcome.answer.status == STATUS_OK;
  FOR_EACH(check, progress->outcome.checks, progress->outcome.n_checks) {
    stats->verdicts[check->oracle][check->verdict]++;
    stats->inconclusive[check->oracle][check->reason] += check->verdict == VERDICT_INCONCLUSIVE;
    stats->checks_nonempty += progress->is_nonempty;
    is_inherited |= check->verdict == VERDICT_INHERITED;
  }
  stats->inherited += is_inherited;
}

static bool needs_are_met(const Subject *subject, const Oracle *oracle, Consultation how) {
  bool only_sets_up =
      subject->is_bulk_load || (!how.only && !how.every_variant && !subject->statement->is_checked);
  if ((oracle->needs & NEEDS_NO_SET_UP) && only_sets_up)
    return false;
  return !(oracle->needs & NEEDS_ROWS) ||
         (subject->statement->verb == VERB__SELECT && !subject->bound->fault.kind &&
          subject_answer(subject)->status == STATUS_OK);
}

static void run_phase(const Subject *subject, Phase phase, OracleSet oracles, Consultation how) {
  for (const Oracle *const *oracle = ORACLES; *oracle; oracle++) {
    if ((*oracle)->phase == phase && oracle_set_has(oracles, (*oracle)->id) &&
        needs_are_met(subject, *oracle, how))
      consult(subject, *oracle, how);
  }
}

static Subject begin_statement(Session *session, const Statement *statement, const char *written) {
  State *state = &session->state;
  Arena *arena = &session->per_statement;
  Dialect dialect = engine_dialect(state->options.engine);
  arena_reset(arena);
  arena_reset(&session->per_check);
  session->progress = (Progress){state, arena};
  return (Subject){.arena = &session->per_check,
                   .statement = statement,
                   .sql = written ? written : print_statement(arena, statement),
                   .bound = bind_statement(arena, &state->catalog, dialect, statement),
                   .catalog = &state->catalog,
                   .dialect = dialect,
                   .options = &state->options,
                   .progress = &session->progress};
}

static const Outcome *run(Session *session, const Statement *statement, const char *written,
                          OracleSet oracles, Consultation how) {
  Progress *progress = &session->progress;
  Subject subject = begin_statement(session, statement, written);
  progress->outcome.sql = subject.sql;
  bool binds = !subject.bound->fault.kind;
  // A query that does not bind may be reading the schema, where the copies would show.
  if (statement->verb != VERB__SELECT || !binds)
    drop_plain_copies(&subject);
  subject.is_bulk_load = !how.only && is_bulk_load(session, statement);
  how.tree_is_faithful = !written || !oracles || !binds || subject.is_bulk_load ||
                         !is_query_or_write(statement) || reprint_is_faithful(&subject);
  run_phase(&subject, PHASE_BEFORE_RUN, oracles, how);
  Status status = subject_answer(&subject)->status;
  run_phase(&subject, PHASE_AFTER_RUN, oracles, how);
  if (session->state.reference && !progress->reference_has_run && statement->verb != VERB__SELECT &&
      status != STATUS_REFUSED)
    database_run(session->state.reference, progress->arena, subject.sql, NULL);
  session->rows_written += is_write(statement->verb) ? (size_t)progress->changes : 0;
  progress->outcome.unchecked = why_unchecked(&subject, how);
  if (session->state.options.stats)
    count_statement(session->state.options.stats, progress);
  return &progress->outcome;
}

const Outcome *session_run(Session *session, const Statement *statement, const char *written) {
  const SessionOptions *options = &session->state.options;
  return run(session, statement, written, options->oracles,
             (Consultation){.every_variant = options->every_variant});
}

const Outcome *session_replay(Session *session, const Statement *statement, const Check *check) {
  return run(session, statement, NULL, check ? every_oracle() : 0, (Consultation){.only = check});
}

const Outcome *session_examine(Session *session, const Statement *statement) {
  return run(session, statement, NULL, session->state.options.oracles,
             (Consultation){.every_variant = true});
}

uint32_t session_decisive_switches(Session *session, Arena *arena, const Statement *query) {
  Database *database = session->state.database;
  const char *sql = print_statement(arena, query);
  Rows usual = database_run(database, arena, sql, NULL).rows;
  uint32_t decisive = 0;
  for (const EngineSwitch *option = engine_switches(session->state.options.engine); option->name;
       option++) {
    database_set_switches(database, option->mask);
    Rows rows = database_run(database, arena, sql, NULL).rows;
    decisive |= rows_same_bag(arena, &usual, &rows) ? 0 : option->mask;
  }
  database_set_switches(database, session->state.options.switches_off);
  return decisive;
}
