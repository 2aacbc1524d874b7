// A database is a subtransaction of a backend, which closing it rolls back. A script's own
// transactions and savepoints are further ones.
#include "engines/postgres/postgres.h"
#include "grammar/syntax/lex.h"
#include "grammar/syntax/parse.h"

#include <inttypes.h>
#include <stdlib.h>

// A case leaves some tens of kilobytes in the backend's memory, and dead rows in its catalogs.
enum { CASES_OF_A_BACKEND = 300 };
// A budget of steps is one of CPU time too, at this rate, which few steps come near.
enum { STEPS_IN_A_MILLISECOND = 500, LEAST_MILLISECONDS = 1000 };

typedef struct {
  Database database;
  Arena arena;
  Connection *connection;
  Budget budget;
  SwitchSet switches;
  // The levels above the database's own: NULL for the transaction, and then its savepoints.
  Strings levels;
  Changes changes;
} PostgresDatabase;

static Reply ask(PostgresDatabase *database) {
  return connection_ask(database->connection, database->database.engine,
                        database->budget.survives_crashes);
}

static void ask_for_levels(PostgresDatabase *database, char letter, size_t count) {
  text_format(connection_request(database->connection, letter), "\t%zu", count);
}

// A fork has its parent's connections, and must not open a database on one of those.
static Connection *free_connection(PostgresEngine *engine) {
  for (Connection *one = engine->connections; one < engine->connections + MOST_BACKENDS; one++) {
    if (one->is_in_use)
      continue;
    if (one->cases >= CASES_OF_A_BACKEND)
      connection_stop(one);
    if (!channel_is_open(&one->channel))
      connection_start(one, engine->home);
    return one;
  }
  // They belong to sessions that a crash of the other engine has abandoned.
  for (size_t i = 0; i < MOST_BACKENDS; i++) {
    connection_stop(&engine->connections[i]);
    engine->connections[i].is_in_use = false;
  }
  return free_connection(engine);
}

Database *postgres_open(Engine *engine, Budget budget, const char *path) {
  PostgresDatabase *database = calloc(1, sizeof *database);
  if (!database)
    exit_out_of_memory();
  *database =
      (PostgresDatabase){{engine}, .connection = free_connection((PostgresEngine *)engine), budget};
  database->connection->is_in_use = true;
  database->connection->cases++;
  ask_for_levels(database, REQUEST_PUSH, 1);
  return &database->database;
}

// It waits for the rollback, so that a crash in that is not put down to the next case.
void postgres_close(Database *head) {
  PostgresDatabase *database = (PostgresDatabase *)head;
  ask_for_levels(database, REQUEST_ABORT, database->levels.n_items + 1);
  connection_request(database->connection, REQUEST_NOTHING);
  ask(database);
  connection_rest(database->connection);
  database->connection->is_in_use = false;
  arena_free(&database->arena);
  free(database);
}

void postgres_set_switches(Database *database, SwitchSet off) {
  ((PostgresDatabase *)database)->switches = off & engine_all_switches(database->engine);
}

bool postgres_in_transaction(const Database *database) {
  return ((const PostgresDatabase *)database)->levels.n_items;
}

Changes postgres_changes(const Database *database) {
  return ((const PostgresDatabase *)database)->changes;
}

// ---- Transactions ----

static void push_level(PostgresDatabase *database, const char *savepoint) {
  PUSH(&database->arena, &database->levels, items,
       savepoint ? arena_format(&database->arena, "%s", savepoint) : NULL);
  ask_for_levels(database, REQUEST_PUSH, 1);
}

static void end_levels(PostgresDatabase *database, char letter, size_t kept) {
  ask_for_levels(database, letter, database->levels.n_items - kept);
  database->levels.n_items = kept;
}

// As in PostgreSQL, a BEGIN or a COMMIT too many is no error.
static Answer control_transaction(PostgresDatabase *database, const Statement *control) {
  size_t level = database->levels.n_items;
  Verb verb = control->verb;
  if (verb == VERB__BEGIN && !level)
    push_level(database, NULL);
  if (verb == VERB__COMMIT || verb == VERB__ROLLBACK)
    end_levels(database, verb == VERB__COMMIT ? REQUEST_COMMIT : REQUEST_ABORT, 0);
  if (!*control->name)
    return (Answer){STATUS_OK, ""};
  if (!level)
    return (Answer){STATUS_FAILED, "savepoints can only be used in transaction blocks"};
  while (verb != VERB__SAVEPOINT && --level &&
         strcmp(database->levels.items[level], control->name) != 0) {
  }
  if (!level)
    return (Answer){STATUS_FAILED, "the savepoint does not exist"};
  if (verb != VERB__SAVEPOINT)
    end_levels(database, verb == VERB__RELEASE ? REQUEST_COMMIT : REQUEST_ABORT, level);
  if (verb != VERB__RELEASE)
    push_level(database, control->name);
  return (Answer){STATUS_OK, ""};
}

// NULL if it is no such statement.
static const Statement *transaction_control_in(Arena *arena, const char *sql) {
  static const char *const words[] = {"BEGIN", "START",     "COMMIT",  "END", "ROLLBACK",
                                      "ABORT", "SAVEPOINT", "RELEASE", NULL};
  const Case *parsed = starts_with_keyword(sql, words) ? parse_case(arena, sql, strlen(sql)) : NULL;
  return parsed && parsed->statements[0]->verb != VERB__RAW ? parsed->statements[0] : NULL;
}

// ---- Other statements ----

static void send_switches(PostgresDatabase *database) {
  Text *request = connection_request(database->connection, REQUEST_SETTINGS);
  for (size_t i = 0; SWITCHES[i].setting; i++) {
    for (const Switch *one = &SWITCHES[i]; one && database->switches >> i & 1; one = one->also)
      text_format(request, "\t%s\t%s", one->setting, one->value);
  }
  database->connection->switches = database->switches;
}

static void take_effects(PostgresDatabase *database, Arena *arena, Reply *reply, Effects *effects) {
  bool has_written = take_number(reply), calls_volatile_function = take_number(reply);
  if (effects)
    effects->calls_volatile_function = calls_volatile_function;
  uint64_t processed = take_number(reply);
  database->changes.latest = has_written && processed < INT32_MAX ? (int)processed : 0;
  database->changes.total += has_written;
  for (uint64_t left = take_number(reply); left; left--) {
    const char *name = take_field(reply);
    if (effects && strcmp(name, EVERY_RELATION) == 0)
      effects->touches_all = true;
    else if (effects)
      add_name(arena, &effects->touched, arena_format(arena, "%s", name));
  }
}

static void count_edges(uint8_t *restrict counters, const uint8_t *restrict taken, size_t count) {
  for (size_t i = 0; i < count; i++)
    counters[i] += taken[i] != 0;
}

static Reply send_statement(PostgresDatabase *database, const char *sql, uint64_t most_steps) {
  if (database->switches != database->connection->switches)
    send_switches(database);
  Text *request = connection_request(database->connection, REQUEST_RUN);
  text_format(request, "\t%" PRIu64 "\t%zu\t%" PRIu64, most_steps, database->budget.result_values,
              LEAST_MILLISECONDS + most_steps / STEPS_IN_A_MILLISECOND);
  add_field(request, sql);
  Reply reply = ask(database);
  EngineEdges edges = engine_edges(database->database.engine);
  Bytes taken = database->connection->edges;
  if (reply.rest && taken.size == edges.count)
    count_edges(edges.counters, taken.data, edges.count);
  return reply;
}

Answer postgres_run(Database *head, Arena *arena, const char *sql, const RunOptions *options) {
  PostgresDatabase *database = (PostgresDatabase *)head;
  if (options->only_compiles)
    return (Answer){STATUS_OK, ""};
  const Statement *control = transaction_control_in(arena, sql);
  if (control)
    return control_transaction(database, control);
  Reply reply = send_statement(database, sql,
                               options->most_steps ? options->most_steps : database->budget.steps);
  if (!reply.rest)
    return (Answer){STATUS_OVER_BUDGET, "the backend has died"};
  bool is_done = *take_field(&reply) == REPLY_DONE;
  uint64_t steps = take_number(&reply), plan_shape = take_number(&reply);
  SwitchSet relies_on = switches_against(take_number(&reply));
  Answer answer = is_done ? (Answer){STATUS_OK, ""} : answer_of_error(arena, &reply);
  if (is_done) {
    int before = database->changes.total;
    take_effects(database, arena, &reply, options->effects);
    answer.is_read_only = database->changes.total == before;
    answer.rows = rows_of_reply(arena, &reply);
  }
  answer.steps = steps;
  answer.plan_shape = plan_shape;
  answer.relies_on = relies_on;
  return answer;
}

// ---- On a flip build ----

static void take_branch(Reply *reply, Flips *flips) {
  Branch branch = (Branch)take_number(reply);
  Operands operands = {take_number(reply)};
  for (size_t i = 0; operands.kind != NO_OPERANDS && i < COUNT_OF(operands.integers); i++)
    operands.integers[i] = take_number(reply);
  flips_note_branch(flips, branch, &operands);
}

Answer postgres_run_flipped(const Send *send, Flips *flips) {
  PostgresDatabase *database = (PostgresDatabase *)send->database;
  text_format(connection_request(database->connection, REQUEST_FLIP),
              "\t%" PRIu32 "\t%" PRIu64 "\t%d", flips->flipped, flips->budget,
              flips->reached != NULL);
  Answer answer = postgres_run(send->database, send->arena, send->sql, send->options);
  connection_request(database->connection, REQUEST_BRANCHES);
  Reply reply = ask(database);
  take_field(&reply);
  flips->budget = take_number(&reply);
  while (reply.rest)
    take_branch(&reply, flips);
  return answer;
}
