#include "harness/engine/database.h"

#include "grammar/syntax/parse.h"
#include "grammar/tree/collations.h"
#include "harness/engine/sqlite/counters.h"
#include "harness/engine/sqlite/disk.h"
#include "harness/engine/sqlite/error_classes.h"
#include "harness/engine/sqlite/extensions.h"
#include "harness/engine/sqlite/probe_functions.h"
#include "harness/engine/sqlite/program.h"
#include "harness/engine/sqlite/sandbox.h"
#include "harness/engine/sqlite/series.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS_PER_TICK = 500 };

struct Database {
  Engine *engine;
  const SqliteApi *api;
  sqlite3 *connection;
  Budget budget;
  Heap *heap;
  Disk *disk;
  uint32_t switches;
  Counters counters;
  // Of the statement that is running.
  uint64_t steps;
  uint64_t most_steps;
  Arena *arena;
  Effects *effects;
  bool compiled;
};

static int is_over_budget(void *context) {
  Database *database = context;
  database->steps += STEPS_PER_TICK;
  bool is_over = database->steps > database->most_steps;
  if (!is_over)
    engine_tick();
  return is_over;
}

static void enter(const Database *database) {
  engine_enter(database->engine, database->heap);
  disk_select(database->disk);
}

// A file that cannot be opened leaves a database in memory, as in the shell.
static int connect_to(Database *database, const char *file) {
  const SqliteApi *api = database->api;
  api->close_v2(database->connection);
  int code = api->open(file, &database->connection);
  if (code != SQLITE_OK) {
    api->close_v2(database->connection);
    api->open(":memory:", &database->connection);
  }
  api->progress_handler(database->connection, STEPS_PER_TICK, is_over_budget, database);
  api->limit(database->connection, SQLITE_LIMIT_LENGTH, (int)database->budget.value_bytes);
  api->limit(database->connection, SQLITE_LIMIT_TRIGGER_DEPTH, database->budget.trigger_depth);
  series_define(database->engine, database->connection);
  extensions_load(database->engine, database->connection);
  database->counters = (Counters){api, database->connection};
  database_set_switches(database, database->switches);
  return code;
}

Database *database_open(Engine *engine, Budget budget) {
  Database *database = calloc(1, sizeof *database);
  if (!database)
    exit_out_of_memory();
  *database = (Database){.engine = engine, .api = &engine->api, .budget = budget};
  // An extension may keep what it allocates for longer than a database lasts.
  database->heap = heap_open(budget.memory_bytes, heap_may_pool() && !has_extensions());
  database->disk = disk_open(budget.memory_bytes);
  enter(database);
  // The generator seeds itself again, from the fixed source.
  database->api->randomness(0, NULL);
  connect_to(database, ":memory:");
  engine_leave();
  return database;
}

void database_close(Database *database) {
  enter(database);
  database->api->close_v2(database->connection);
  disk_close(database->disk);
  heap_close(database->heap);
  engine_leave();
  free(database);
}

Database *database_open_from(Engine *engine, Budget budget, const char *path) {
  Database *database = database_open(engine, budget);
  if (!path)
    return database;
  const SqliteApi *api = database->api;
  enter(database);
  sqlite3 *file = NULL;
  int code = api->open_v2(path, &file, SQLITE_OPEN_READWRITE, database->engine->native_vfs);
  sqlite3 *at_fault = code == SQLITE_OK ? database->connection : file;
  sqlite3_backup *backup =
      code == SQLITE_OK ? api->backup_init(database->connection, "main", file, "main") : NULL;
  if (backup)
    api->backup_step(backup, -1);
  bool is_whole = backup && api->backup_finish(backup) == SQLITE_OK;
  if (!is_whole) {
    engine_leave();
    errx(EXIT_UNUSABLE_INPUT, "SQLite %s cannot read the database: %s", engine_version(engine),
         api->errmsg(at_fault));
  }
  api->close_v2(file);
  engine_leave();
  return database;
}

// ---- Raw statements ----

static const char *touched_table(int action, const char *first, const char *second) {
  switch (action) {
  case SQLITE_CREATE_TABLE:
  case SQLITE_CREATE_TEMP_TABLE:
  case SQLITE_CREATE_VIEW:
  case SQLITE_CREATE_TEMP_VIEW:
  case SQLITE_CREATE_VTABLE:
  case SQLITE_DROP_TABLE:
  case SQLITE_DROP_TEMP_TABLE:
  case SQLITE_DROP_VIEW:
  case SQLITE_DROP_TEMP_VIEW:
  case SQLITE_DROP_VTABLE: return first;
  case SQLITE_CREATE_INDEX:
  case SQLITE_CREATE_TEMP_INDEX:
  case SQLITE_CREATE_TRIGGER:
  case SQLITE_CREATE_TEMP_TRIGGER:
  case SQLITE_DROP_INDEX:
  case SQLITE_DROP_TEMP_INDEX:
  case SQLITE_ALTER_TABLE: return second;
  default: return NULL;
  }
}

static int watch(void *context, int action, const char *first, const char *second,
                 const char *schema, const char *trigger) {
  (void)schema;
  (void)trigger;
  Database *database = context;
  database->effects->attaches |=
      !database->compiled && (action == SQLITE_ATTACH || action == SQLITE_DETACH);
  database->effects->sets_pragma |= action == SQLITE_PRAGMA && second;
  const char *table = database->compiled ? NULL : touched_table(action, first, second);
  if (table)
    PUSH(database->arena, database->effects, touched,
         arena_text(database->arena, table, strlen(table)));
  return SQLITE_OK;
}

// ---- Running ----

static Value read_value(Database *database, sqlite3_stmt *statement, int column) {
  const SqliteApi *api = database->api;
  int type = api->column_type(statement, column);
  if (type == SQLITE_NULL)
    return (Value){.type = VALUE_NULL};
  if (type == SQLITE_INTEGER)
    return (Value){VALUE_INTEGER, .integer = api->column_int64(statement, column)};
  if (type == SQLITE_FLOAT)
    return (Value){VALUE_REAL, .real = api->column_double(statement, column)};
  const void *bytes = type == SQLITE_TEXT ? api->column_text(statement, column)
                                          : api->column_blob(statement, column);
  size_t length = bytes ? (size_t)api->column_bytes(statement, column) : 0;
  return (Value){type == SQLITE_TEXT ? VALUE_TEXT : VALUE_BLOB,
                 .bytes = arena_text(database->arena, bytes, length), .length = length};
}

// Returns SQLite's result code.
static int read_rows(Database *database, sqlite3_stmt *statement, Rows *rows) {
  struct {
    Value *values;
    size_t n_values;
  } all = {0};
  size_t bytes = 0;
  int code = database->api->step(statement);
  // Only now is the width known: the first step may compile the statement again.
  *rows = (Rows){.width = (size_t)database->api->column_count(statement)};
  for (; code == SQLITE_ROW; code = database->api->step(statement)) {
    for (size_t i = 0; i < rows->width; i++) {
      Value value = read_value(database, statement, (int)i);
      bytes += value.type == VALUE_TEXT || value.type == VALUE_BLOB ? value.length : 0;
      PUSH(database->arena, &all, values, value);
    }
    rows->count++;
    if (all.n_values > database->budget.result_values || bytes > database->budget.memory_bytes / 8)
      return SQLITE_TOOBIG;
  }
  rows->values = all.values;
  return code;
}

static void bind_parameters(const SqliteApi *api, sqlite3_stmt *statement,
                            const RunOptions *options) {
  int count = options->n_parameters ? api->bind_parameter_count(statement) : 0;
  for (int number = 1; number <= count && (size_t)number <= options->n_parameters; number++) {
    const Value *value = &options->parameters[number - 1];
    if (value->type == VALUE_INTEGER)
      api->bind_int64(statement, number, value->integer);
    else if (value->type == VALUE_REAL)
      api->bind_double(statement, number, value->real);
    else if (value->type == VALUE_TEXT)
      api->bind_text(statement, number, value->bytes, (int)value->length, NULL);
    else if (value->type == VALUE_BLOB)
      api->bind_blob(statement, number, value->bytes, (int)value->length, NULL);
  }
}

static int execute(Database *database, sqlite3_stmt *statement, const RunOptions *options,
                   Answer *answer) {
  const SqliteApi *api = database->api;
  database->compiled = true;
  answer->is_read_only = api->stmt_readonly(statement);
  bind_parameters(api, statement, options);
  int code = read_rows(database, statement, &answer->rows);
  if (options->twice && code == SQLITE_DONE) {
    api->reset(statement);
    code = read_rows(database, statement, &answer->rows);
  }
  answer->steps = (uint64_t)api->stmt_status(statement, SQLITE_STMTSTATUS_VM_STEP, 0);
  return code == SQLITE_DONE ? SQLITE_OK : code;
}

// For an error at run time that fits no class. It may be the message of a function or a virtual
// table, which can say anything, or come from compiling the statement again for a changed schema.
static Status explain_error(Database *database, const char *sql, const char *message) {
  Arena *arena = database->arena;
  int address = sandbox_take_failed_address();
  if (is_internal_error(message) || strncasecmp(sql, "EXPLAIN", strlen("EXPLAIN")) == 0)
    return STATUS_UNEXPECTED;
  Answer program = database_run(database, arena, arena_format(arena, "EXPLAIN %s", sql), NULL);
  if (program.status == STATUS_REJECTED && strcmp(program.message, message) == 0)
    return STATUS_REJECTED;
  // R-Tree and FTS5 turn down a bad MATCH or command without saying why.
  bool is_explained =
      program_calls_virtual_table(&program.rows, address) ||
      (program_calls_function(&program.rows, address) && strcmp(message, NO_MESSAGE) != 0);
  return is_explained ? STATUS_FAILED : STATUS_UNEXPECTED;
}

static Answer reopen(Database *database, const char *file) {
  enter(database);
  int code = connect_to(database, file);
  engine_leave();
  return code == SQLITE_OK ? (Answer){.message = ""}
                           : (Answer){STATUS_REFUSED, "unable to open the file"};
}

Answer database_run(Database *database, Arena *arena, const char *sql, const RunOptions *options) {
  static const RunOptions plain;
  if (opened_file(arena, sql))
    return reopen(database, opened_file(arena, sql));
  const SqliteApi *api = database->api;
  options = options ? options : &plain;
  database->steps = 0;
  database->most_steps = options->most_steps ? options->most_steps : database->budget.steps;
  database->arena = arena;
  database->compiled = false;
  database->effects = options->effects;
  sandbox_take_failed_address();
  enter(database);
  counters_select(&database->counters);
  if (options->is_own)
    counters_begin(&database->counters, sql);
  if (options->effects)
    api->set_authorizer(database->connection, watch, database);
  Answer answer = {.message = ""};
  sqlite3_stmt *statement = NULL;
  int code = api->prepare_v2(database->connection, sql, (int)strlen(sql) + 1, &statement, NULL);
  if (statement)
    code = execute(database, statement, options, &answer);
  if (code != SQLITE_OK) {
    const char *message = code == SQLITE_TOOBIG ? "string, blob or result too big"
                                                : api->errmsg(database->connection);
    answer.rows = (Rows){0};
    answer.message = arena_text(arena, message, strlen(message));
    answer.breaks_constraint = code == SQLITE_CONSTRAINT || code == SQLITE_MISMATCH;
    answer.status = classify_error(code, message, database->compiled);
  }
  api->finalize(statement);
  answer.legacy_string = sandbox_take_legacy_string(arena);
  if (options->effects)
    api->set_authorizer(database->connection, NULL, NULL);
  if (options->is_own)
    counters_end(&database->counters, options->is_write);
  engine_leave();
  if (code == SQLITE_ERROR && database->compiled && answer.status == STATUS_UNEXPECTED)
    answer.status = explain_error(database, sql, answer.message);
  return answer;
}

void database_set_switches(Database *database, uint32_t mask) {
  database->switches = mask;
  database->api->test_control(SQLITE_TESTCTRL_OPTIMIZATIONS, database->connection, mask);
}

void database_allow_probes(Database *database) {
  enter(database);
  define_probe_functions(database->engine, database->connection);
  engine_leave();
}

Collation database_column_collation(Database *database, const char *schema, const char *table,
                                    const char *column) {
  const char *name = NULL;
  enter(database);
  database->api->table_column_metadata(database->connection, schema, table, column, NULL, &name,
                                       NULL, NULL, NULL);
  engine_leave();
  return name ? collation_named(name) : COLLATION__BINARY;
}

bool database_in_transaction(const Database *database) {
  return !database->api->get_autocommit(database->connection);
}

int database_changes(const Database *database) {
  return database->api->changes(database->connection);
}

int database_total_changes(const Database *database) {
  return database->api->total_changes(database->connection);
}
