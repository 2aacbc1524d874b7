#include "engines/pipe/database.h"

#include "engines/pipe/judge.h"
#include "engines/pipe/sql_text.h"
#include "harness/isolate/process.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
  Database head;
  PipeEngine *engine;
  Budget budget;
  // Which of the client's drivers has it, and under which number.
  unsigned driver;
  int64_t number;
  ConnectionState actual;
  // The counters as they would be without the checks.
  ConnectionState own;
  // It is the database under test, and not a reference, to which every statement is alike.
  bool has_own_statements;
  Judge judge;
} PipeDatabase;

// ---- A driver that fails ----

static const Answer LOST = {STATUS_OVER_BUDGET, "the driver had to be ended"};

static bool is_lost(const PipeDatabase *database) {
  const Client *client = &database->engine->client;
  return database->driver != client->starts || !client->channel.keeper;
}

// Otherwise it is for the watchdog to tell of a hang.
static double patience_for(const PipeDatabase *database, uint64_t steps) {
  enum { GRACE_SECONDS = 2, SLOWEST_STEPS = 5 };
  return database->budget.survives_crashes
             ? GRACE_SECONDS + SLOWEST_STEPS * seconds_for_steps(steps)
             : INFINITY;
}

// Goes after each request. A statement that cannot be interrupted may be only slow.
static void leave_engine(const PipeDatabase *database, bool has_replied) {
  const DriverFault *fault = &database->engine->client.fault;
  if (!has_replied && !fault->is_silence && !database->budget.survives_crashes)
    engine_crashed(fault->title, fault->report);
  engine_leave();
}

// ---- Opening and closing ----

Database *pipe_open(Engine *head, Budget budget, const char *path) {
  PipeEngine *engine = (PipeEngine *)head;
  Client *client = &engine->client;
  if (path)
    errx(EXIT_REFUSED, "an engine behind a driver cannot start from a database file");
  if (!channel_is_open(&client->channel) && !client_start(client, &(Greeting){0}))
    errx(EXIT_REFUSED, "the driver no longer starts: %s", client->fault.report);
  PipeDatabase *database = calloc(1, sizeof *database);
  if (!database)
    exit_out_of_memory();
  *database =
      (PipeDatabase){{head}, engine, budget, client->starts, .judge = {engine->judge, budget}};
  engine_enter(head);
  leave_engine(database, client_open(client, budget, patience_for(database, 0), &database->number));
  return &database->head;
}

void pipe_close(Database *head) {
  PipeDatabase *database = (PipeDatabase *)head;
  judge_close(&database->judge);
  if (!is_lost(database)) {
    engine_enter(head->engine);
    leave_engine(database, client_close(&database->engine->client, database->number,
                                        patience_for(database, 0)));
  }
  free(database);
}

// ---- Statements ----

static bool is_write_of_rows(SqlKind kind) {
  return kind == SQL_INSERTS || kind == SQL_CHANGES_ROWS;
}

Database *pipe_judge(Database *head) {
  return judge_database(&((PipeDatabase *)head)->judge);
}

// No SQL turns triggers off, nor foreign keys within a transaction.
static bool may_fire_something(Database *head, Arena *arena) {
  static const char sql[] = "SELECT 1 FROM pragma_foreign_keys WHERE foreign_keys UNION ALL "
                            "SELECT 1 FROM pragma_database_list WHERE seq > 1 UNION ALL "
                            "SELECT 1 FROM sqlite_master WHERE type = 'trigger'";
  Answer found = database_run(pipe_judge(head), arena, sql, NULL);
  return found.status != STATUS_OK || found.rows.count;
}

static Answer send_statement(PipeDatabase *database, Arena *arena, const char *sql,
                             const RunOptions *options) {
  PipeEngine *engine = database->engine;
  RunRequest request = {database->number,
                        sql,
                        {options->n_parameters, 1, (Value *)options->parameters},
                        database->budget};
  uint64_t steps = request.budget.steps =
      options->most_steps ? options->most_steps : database->budget.steps;
  // To end a driver loses its databases, so a busy machine must not bring that on.
  const double spare_s = 0.25;
  request.seconds = engine->survey.can_be_interrupted ? patience_for(database, steps)
                                                      : seconds_for_steps(steps) + spare_s;
  Answer answer;
  engine_enter(&engine->head);
  bool has_replied = client_run(&engine->client, arena, request, &answer, &database->actual);
  leave_engine(database, has_replied);
  if (!has_replied)
    database->actual.in_transaction = false;
  return has_replied ? answer : LOST;
}

// A check may have tried the same INSERT first, and so have left the same rowid.
static void count_as_own(PipeDatabase *database, const ConnectionState *before, SqlKind kind) {
  const ConnectionState *after = &database->actual;
  uint64_t written = (uint64_t)after->total_changes - (uint64_t)before->total_changes;
  database->own.total_changes = (int64_t)((uint64_t)database->own.total_changes + written);
  if (is_write_of_rows(kind) || written)
    database->own.changes = after->changes;
  if (after->last_rowid != before->last_rowid || (kind == SQL_INSERTS && written))
    database->own.last_rowid = after->last_rowid;
}

// A write to one of SQLite's own tables may change the schema.
static bool concerns_judge(const char *sql, SqlKind kind) {
  return kind == SQL_OTHER || (is_write_of_rows(kind) && strcasestr(sql, "sqlite_"));
}

static Answer run_on_engine(PipeDatabase *database, Arena *arena, const char *sql,
                            const RunOptions *options) {
  SqlKind kind = kind_of_sql(sql);
  ConnectionState before = database->actual;
  database->has_own_statements |= options->is_own;
  bool is_of_script = options->is_own || !database->has_own_statements;
  const char *sent =
      kind == SQL_OTHER ? sql : with_own_counters(arena, sql, &database->own, &before);
  Answer answer = send_statement(database, arena, sent, options);
  answer.is_read_only = kind == SQL_READS && !did_not_compile(answer.status);
  if (is_of_script)
    count_as_own(database, &before, did_not_compile(answer.status) ? SQL_OTHER : kind);
  if (is_of_script && answer.status == STATUS_OK && concerns_judge(sql, kind))
    judge_follow(&database->judge, sql, database->actual.in_transaction);
  else
    judge_pass_over(&database->judge, database->actual.in_transaction);
  return answer;
}

Answer pipe_run(Database *head, Arena *arena, const char *sql, const RunOptions *options) {
  PipeDatabase *database = (PipeDatabase *)head;
  if (is_lost(database))
    return LOST;
  if (may_open_file(arena, sql))
    return (Answer){STATUS_REFUSED, "an engine behind a driver gets no files, and one connection"};
  if (options->fires_nothing && may_fire_something(head, arena))
    return (Answer){STATUS_REFUSED, "its triggers and foreign keys cannot be turned off"};
  if (options->effects || options->only_compiles) {
    Effects unwanted = {0};
    const RunOptions compiling = {.effects = options->effects ? options->effects : &unwanted,
                                  .only_compiles = true};
    Answer compiled = database_run(pipe_judge(head), arena, sql, &compiling);
    if (options->only_compiles)
      return compiled;
  }
  return run_on_engine(database, arena, sql, options);
}

bool pipe_in_transaction(const Database *head) {
  return ((const PipeDatabase *)head)->actual.in_transaction;
}

Changes pipe_changes(const Database *head) {
  const ConnectionState *actual = &((const PipeDatabase *)head)->actual;
  return (Changes){(int)actual->changes, (int)actual->total_changes};
}
