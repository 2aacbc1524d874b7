#include "harness/session/session.h"

#include "grammar/base/random.h"
#include "grammar/syntax/print.h"
#include "harness/session/oracle.h"
#include "harness/session/scratch.h"

#include <stdlib.h>
#include <string.h>

// In the order in which they see a statement. `dml` comes first, since it looks at a write before
// that runs, and then the oracles whose findings are the shortest to read.
static const Oracle *const ORACLES[] = {&DML_ORACLE,  &ERROR_ORACLE,   &NOREC_ORACLE,
                                        &PLAN_ORACLE, &REWRITE_ORACLE, &TLP_ORACLE,
                                        &TWIN_ORACLE, &STEPS_ORACLE,   &REFERENCE_ORACLE};

struct Session {
  State state;
  Arena lasting;
  Arena per_statement;
  size_t rows_written;
  size_t rows_written_at_last_check;
};

bool oracle_set_parse(const char *list, OracleSet *set) {
  *set = 0;
  for (;; list++) {
    size_t length = strcspn(list, ",");
    unsigned id = 0;
    while (id < ORACLE_COUNT &&
           (strlen(oracle_name(id)) != length || strncasecmp(oracle_name(id), list, length) != 0))
      id++;
    if (id == ORACLE_COUNT)
      return false;
    *set |= 1U << id;
    list += length;
    if (!*list)
      return true;
  }
}

Session *session_open(const SessionOptions *options) {
  Session *session = calloc(1, sizeof *session);
  if (!session)
    abort();
  State *state = &session->state;
  state->options = *options;
  state->dialect = engine_dialect(options->engine);
  state->arena = &session->lasting;
  state->database = database_open(options->engine, options->budget);
  if (options->reference && (options->oracles & 1U << ORACLE_ID__REFERENCE))
    state->reference = database_open(options->reference, options->budget);
  state->switches = options->switches_off;
  database_set_switches(state->database, state->switches);
  return session;
}

void session_close(Session *session) {
  database_close(session->state.database);
  if (session->state.reference)
    database_close(session->state.reference);
  arena_free(&session->lasting);
  arena_free(&session->per_statement);
  free(session);
}

const Catalog *session_catalog(const Session *session) {
  return &session->state.catalog;
}

const char *session_query_plan(Session *session, Arena *arena, const char *sql) {
  return query_plan(&session->state, arena, sql);
}

// ---- Sites ----

static size_t count_sites(const Subject *subject, const OracleVariant *variant) {
  const Bound *bound = subject->bound;
  const size_t places[] = {1, bound->n_exprs, bound->n_scopes, bound->n_queries, bound->n_ranges};
  return places[variant->domain] * variant->ways;
}

static Site site_at(const Subject *subject, const OracleVariant *variant, size_t number) {
  const Bound *bound = subject->bound;
  size_t place = number / variant->ways;
  Site site = {.way = (unsigned)(number % variant->ways)};
  if (variant->domain == AT_EXPR)
    site.expr = bound->exprs[place];
  else if (variant->domain == AT_SCOPE)
    site.scope = bound->scopes[place];
  else if (variant->domain == AT_QUERY)
    site.query = bound->queries[place];
  else if (variant->domain == AT_RANGE)
    site.range = bound->ranges[place];
  return site;
}

// Returns whether the variant applies there.
static bool try_site(Subject *subject, const Oracle *oracle, const OracleVariant *variant,
                     size_t number) {
  Site site = site_at(subject, variant, number);
  if (subject->outcome.mismatch || !variant->applies(subject, site))
    return false;
  subject->check = (Check)CHECK__INIT;
  subject->check.oracle = oracle->id;
  subject->check.variant = variant->id;
  subject->check.site = (uint32_t)number;
  subject->n_steps = 0;
  variant->check(subject, site);
  Mismatch *mismatch = (Mismatch *)subject->outcome.mismatch;
  if (mismatch) {
    mismatch->steps = subject->steps;
    mismatch->n_steps = subject->n_steps;
  }
  return true;
}

static void try_every_site(Subject *subject, const Oracle *oracle, const OracleVariant *variant,
                           size_t first) {
  // A script's statement can be huge, and each check costs as much as the whole of it.
  enum { MOST_SITES = 100 };
  size_t count = count_sites(subject, variant);
  for (size_t i = 0, tried = 0; i < count && tried < MOST_SITES; i++)
    tried += try_site(subject, oracle, variant, (first + i) % count);
}

static bool try_one_site(Subject *subject, const Oracle *oracle, const OracleVariant *variant,
                         Random *random) {
  size_t count = count_sites(subject, variant);
  size_t suitable = 0;
  size_t chosen = 0;
  for (size_t i = 0; i < count; i++) {
    if (variant->applies(subject, site_at(subject, variant, i)) &&
        !random_below(random, ++suitable))
      chosen = i;
  }
  return suitable && try_site(subject, oracle, variant, chosen);
}

// Each variant gets one turn at most.
static void try_variants(Subject *subject, const Oracle *oracle, Random *random, size_t wanted) {
  unsigned *weights = NEW_ARRAY(subject->arena, unsigned, oracle->n_variants);
  for (size_t i = 0; i < oracle->n_variants; i++)
    weights[i] = oracle->variants[i].weight;
  for (size_t left = oracle->n_variants; left && wanted; left--) {
    size_t index = random_weighted(random, weights, oracle->n_variants);
    wanted -= try_one_site(subject, oracle, &oracle->variants[index], random);
    weights[index] = 0;
  }
}

// Making a query and running it costs as much whichever oracles are chosen. So those that are
// chosen divide among them the checks that the others would have made of a non-empty one.
static size_t checks_due(const Subject *subject, const Oracle *oracle, Random *random) {
  unsigned all = oracle->share;
  unsigned chosen = oracle->share;
  for (size_t i = 0; i < COUNT_OF(ORACLES); i++) {
    unsigned share = ORACLES[i] == oracle ? 0 : ORACLES[i]->share;
    all += share;
    chosen += subject->state->options.oracles & 1U << ORACLES[i]->id ? share : 0;
  }
  unsigned percent = subject->is_nonempty ? oracle->share * all / chosen : oracle->share_if_empty;
  return percent / 100 + (random_below(random, 100) < percent % 100);
}

// `only` is the one check to make, or NULL.
static void consult(Subject *subject, const Oracle *oracle, const Check *only) {
  Random random = {(uint64_t)subject->statement->pick << 8 | oracle->id};
  bool every_variant = subject->state->options.every_variant;
  if (!only && !every_variant && oracle->stage == STAGE_QUERY) {
    try_variants(subject, oracle, &random, checks_due(subject, oracle, &random));
    return;
  }
  for (size_t i = 0; i < oracle->n_variants; i++) {
    const OracleVariant *variant = &oracle->variants[i];
    if (only ? only->variant == variant->id
             : every_variant || random_percent(&random, variant->weight))
      try_every_site(subject, oracle, variant, only ? only->site : 0);
  }
}

// ---- Statements ----

// Checking a write copies its table, which would make loading a dump quadratic. So once the data
// is large, the statements of a load are checked only each time that it has doubled.
static bool is_bulk_load(Session *session, const Statement *statement) {
  enum { FEW_ROWS = 200 };
  bool loads =
      statement->verb == VERB__INSERT
          ? !statement->select || statement->select->cores[0]->n_rows
          : statement->verb >= VERB__CREATE_TABLE && statement->verb <= VERB__CREATE_TRIGGER;
  if (!loads || session->rows_written <= FEW_ROWS)
    return false;
  if (session->rows_written < 2 * session->rows_written_at_last_check)
    return true;
  session->rows_written_at_last_check = session->rows_written;
  return false;
}

static bool is_checkable_query(Subject *subject) {
  return subject->statement->verb == VERB__SELECT && !subject->bound->fault.kind &&
         subject_answer(subject)->status == STATUS_OK;
}

static const char *why_unchecked(const Subject *subject) {
  Verb verb = subject->statement->verb;
  if (subject->bound->fault.kind && (verb == VERB__SELECT || verb == VERB__RAW || is_write(verb)))
    return subject->bound->fault.message;
  if (subject->outcome.n_checks || (verb != VERB__SELECT && !is_write(verb)))
    return NULL;
  if (subject->outcome.answer.status != STATUS_OK)
    return "the statement failed";
  return subject->is_bulk_load ? "it is part of a large load, which is checked each time it doubles"
                               : "no variant of the chosen oracles applies";
}

static void count_statement(const Subject *subject) {
  Stats *stats = subject->state->options.stats;
  if (!stats)
    return;
  stats->statements++;
  stats->statements_ok += subject->outcome.answer.status == STATUS_OK;
  for (size_t i = 0; i < subject->outcome.n_checks; i++) {
    const CheckResult *check = &subject->outcome.checks[i];
    stats->verdicts[check->oracle][check->verdict]++;
    stats->inconclusive[check->oracle][check->reason] += check->verdict == VERDICT_INCONCLUSIVE;
    stats->checks_nonempty += subject->is_nonempty;
  }
}

static const Outcome *run(Session *session, const Statement *statement, const char *written,
                          OracleSet oracles, const Check *only) {
  State *state = &session->state;
  Arena *arena = &session->per_statement;
  arena_reset(arena);
  Subject *subject = NEW(arena, Subject);
  *subject = (Subject){.state = state, .arena = arena, .statement = statement};
  subject->sql = written ? written : print_statement(arena, statement);
  subject->bound = bind_statement(arena, &state->catalog, state->dialect, statement);
  if (statement->verb != VERB__SELECT)
    drop_plain_copies(subject);
  subject->is_bulk_load = !only && is_bulk_load(session, statement);
  bool only_sets_up =
      subject->is_bulk_load || (!only && !state->options.every_variant && !statement->pick);
  for (size_t i = 0; i < COUNT_OF(ORACLES); i++) {
    const Oracle *oracle = ORACLES[i];
    if (oracle->id != ORACLE_ID__DML)
      subject_answer(subject);
    bool wanted = (oracles & 1U << oracle->id) && !(only_sets_up && oracle->id == ORACLE_ID__DML);
    if (wanted && (oracle->stage == STAGE_ANY || is_checkable_query(subject)))
      consult(subject, oracle, only);
  }
  if (state->reference && !subject->reference_has_run && statement->verb != VERB__SELECT &&
      subject->outcome.answer.status != STATUS_REFUSED)
    database_run(state->reference, arena, subject->sql, NULL);
  session->rows_written += is_write(statement->verb) ? (size_t)subject->changes : 0;
  subject->outcome.unchecked = why_unchecked(subject);
  count_statement(subject);
  return &subject->outcome;
}

const Outcome *session_run(Session *session, const Statement *statement, const char *written) {
  return run(session, statement, written, session->state.options.oracles, NULL);
}

const Outcome *session_replay(Session *session, const Statement *statement, const Check *check) {
  return run(session, statement, NULL, check ? ALL_ORACLES : 0, check);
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
  database_set_switches(database, session->state.switches);
  return decisive;
}
