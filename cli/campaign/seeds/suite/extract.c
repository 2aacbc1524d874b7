#include "cli/campaign/seeds/suite/extract.h"

#include "cli/campaign/seeds/opaque_tables.h"
#include "engines/engine_kind.h"
#include "grammar/bind/repair.h"
#include "grammar/reduce/excerpt.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/nodes.h"
#include "harness/driver/database.h"

// These leave room for what varying adds.
enum { MOST_STATEMENTS = 40, MOST_BYTES = 12 << 10 };

// For a meter that cannot read the clock: what a dump takes for each object.
static const double DUMPING_AN_OBJECT_S = 60e-6;

Replay replay_open(Arena *arena, const SessionOptions *options, Meter *meter) {
  return (Replay){arena, options, meter, session_open(options), CASE__INIT};
}

void replay_close(Replay *replay) {
  if (replay->session)
    session_close(replay->session);
  replay->session = NULL;
}

// Repair takes out an opaque table that has no notes.
static bool note_harmless_table(void *node, void *context) {
  const Replay *replay = context;
  if (!IS_NODE(node, source) ||
      is_listed(engine_kind()->suite->table_functions, ((Source *)node)->name))
    note_opaque_columns(replay->arena, replay->session, node);
  return true;
}

// Returns whether it succeeds.
static bool run_statement(Replay *replay, Statement *statement) {
  const Outcome *outcome = session_replay(replay->session, statement, NULL);
  meter_charge_statement(replay->meter, outcome->sql, &outcome->answer);
  tree_walk(statement, note_harmless_table, replay);
  return outcome->answer.status == STATUS_OK;
}

static bool only_reads(const Statement *statement) {
  return statement->verb == VERB__SELECT || checks_integrity(statement);
}

void replay_pass(Replay *replay, Statement *statement) {
  if (!only_reads(statement) && run_statement(replay, statement))
    PUSH(replay->arena, &replay->history, statements, statement);
}

// ---- Set-ups, from the plainest to the most faithful ----

// The sample is empty if the database cannot be read.
static const Case *take_sample(Replay *replay) {
  Case *sample = engine_kind()->dump(replay->session, replay->arena, DUMP_SAMPLE_WITH_STATISTICS);
  sample = sample ? sample : NODE(replay->arena, case);
  tree_walk(sample, note_harmless_table, replay);
  meter_charge(replay->meter, DUMPING_AN_OBJECT_S * (double)sample->n_statements);
  return sample;
}

static Case *with_settings(const Replay *replay, const Case *sample, const Statement *statement) {
  Arena *arena = replay->arena;
  Case *seed = NODE(arena, case);
  FOR_EACH(earlier, replay->history.statements, replay->history.n_statements) {
    Verb verb = (*earlier)->verb;
    if (is_setting(verb) || (verb == VERB__OPEN && !seed->n_statements))
      PUSH(arena, seed, statements, *earlier);
  }
  const Case *excerpt = excerpt_for(arena, sample, statement);
  for (size_t i = 0; i + 1 < excerpt->n_statements; i++)
    PUSH(arena, seed, statements, excerpt->statements[i]);
  FOR_EACH(dumped, sample->statements, sample->n_statements) {
    if (is_reserved_name((*dumped)->name))
      PUSH(arena, seed, statements, *dumped);
  }
  PUSH(arena, seed, statements, (Statement *)statement);
  return seed;
}

// ---- Trying one ----

static bool last_takes_edge(const Replay *replay, const Case *seed, uint32_t counter) {
  Engine *engine = replay->options->engine;
  uint8_t *count = &engine_edges(engine).counters[counter];
  Database *database = database_open(engine, replay->options->budget, NULL);
  Answer answer = {0};
  FOR_EACH(statement, seed->statements, seed->n_statements) {
    const char *sql = print_statement(replay->arena, *statement);
    *count = 0;
    answer = database_run(database, replay->arena, sql, NULL);
    meter_charge_statement(replay->meter, sql, &answer);
  }
  bool has_taken = *count && !did_not_compile(answer.status);
  database_close(database);
  return has_taken;
}

// As the fuzzer will have it, or NULL if that is of no use.
static Case *seed_from(const Replay *replay, const Case *script, uint32_t counter) {
  if (script->n_statements > MOST_STATEMENTS || case__get_packed_size(script) > MOST_BYTES)
    return NULL;
  Case *seed = tree_clone(replay->arena, script);
  Statement *last = seed->statements[seed->n_statements - 1];
  repair_case(replay->arena, seed, engine_dialect(replay->options->engine));
  if (!seed->n_statements || seed->statements[seed->n_statements - 1] != last ||
      !last_takes_edge(replay, seed, counter))
    return NULL;
  const char *sql = print_statement(replay->arena, last);
  last->pick = (uint32_t)hash_bytes(HASH_START, sql, strlen(sql));
  last->is_checked = seed->is_generated = true;
  return seed;
}

Case *replay_extract(Replay *replay, Statement *statement, uint32_t counter) {
  const Case *sample = take_sample(replay);
  const Case *scripts[] = {excerpt_for(replay->arena, sample, statement),
                           with_settings(replay, sample, statement),
                           excerpt_for(replay->arena, &replay->history, statement)};
  // Only once it has run are the columns known of the opaque tables that it names.
  if (only_reads(statement))
    run_statement(replay, statement);
  replay_pass(replay, statement);
  Case *seed = NULL;
  for (size_t i = 0; !seed && i < COUNT_OF(scripts); i++)
    seed = seed_from(replay, scripts[i], counter);
  return seed;
}
