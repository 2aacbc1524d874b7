// Runs one statement, and reads its answer.
#include "engines/sqlite/driver/database_parts.h"
#include "engines/sqlite/driver/error_classes.h"
#include "engines/sqlite/driver/program.h"
#include "engines/sqlite/driver/sandbox.h"
#include "grammar/syntax/lex.h"
#include "grammar/syntax/parse.h"

#include <string.h>

static Value read_value(SqliteDatabase *database, sqlite3_stmt *statement, int column) {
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

// Takes the result code of the first step, and returns that of the last.
static int read_rows(SqliteDatabase *database, sqlite3_stmt *statement, int code, Rows *rows) {
  struct {
    Value *values;
    size_t n_values;
  } all = {0};
  size_t bytes = 0;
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
  // One that is kept may outlast its values.
  sqlite3_destructor_type copying = options->keeping ? SQLITE_TRANSIENT : SQLITE_STATIC;
  int count = options->n_parameters ? api->bind_parameter_count(statement) : 0;
  for (int number = 1; number <= count && (size_t)number <= options->n_parameters; number++) {
    const Value *value = &options->parameters[number - 1];
    if (value->type == VALUE_INTEGER)
      api->bind_int64(statement, number, value->integer);
    else if (value->type == VALUE_REAL)
      api->bind_double(statement, number, value->real);
    else if (value->type == VALUE_TEXT)
      api->bind_text(statement, number, value->bytes, (int)value->length, copying);
    else if (value->type == VALUE_BLOB)
      api->bind_blob(statement, number, value->bytes, (int)value->length, copying);
  }
}

static int execute(SqliteDatabase *database, sqlite3_stmt *statement, const RunOptions *options,
                   Answer *answer) {
  const SqliteApi *api = database->api;
  database->compiled = true;
  answer->is_read_only = api->stmt_readonly(statement);
  bool is_at_row = options->keeping == RESUME_KEPT && database->kept_has_row;
  if (!is_at_row)
    bind_parameters(api, statement, options);
  int code = is_at_row ? SQLITE_ROW : api->step(statement);
  if (options->keeping)
    database->kept_has_row = options->keeping == KEEP_AT_FIRST_ROW && code == SQLITE_ROW;
  if (options->keeping == KEEP_AT_FIRST_ROW && code == SQLITE_ROW)
    return SQLITE_OK;
  code = read_rows(database, statement, code, &answer->rows);
  answer->steps = (uint64_t)api->stmt_status(statement, SQLITE_STMTSTATUS_VM_STEP, 0);
  return code == SQLITE_DONE ? SQLITE_OK : code;
}

// For an error at run time that fits no class. It may be that of a function or a virtual table,
// which can say anything or nothing. Or it may come from compiling: the statement again for a
// changed schema, or the definition that a CREATE has stored.
static Status explain_error(SqliteDatabase *database, const char *sql, int code,
                            const Answer *answer) {
  Arena *arena = database->arena;
  int address = sandbox_take_failed_address();
  // SQLite calls a definition that it cannot read back corrupt, and takes the statement back.
  bool is_refusal =
      code == SQLITE_ERROR ||
      (code == SQLITE_CORRUPT && starts_with_keyword(sql, (const char *const[]){"CREATE", NULL}));
  if ((code == SQLITE_CORRUPT && !is_refusal) || code == SQLITE_INTERNAL ||
      starts_with_keyword(sql, (const char *const[]){"EXPLAIN", NULL}))
    return STATUS_UNEXPECTED;
  Answer program = program_of(&database->head, arena, sql);
  if ((program.status == STATUS_REJECTED && strcmp(program.message, answer->message) == 0) ||
      (is_refusal && program_compiles_sql(&program.rows, address)))
    return STATUS_REJECTED;
  // A module may abort a statement that writes to what it is reading.
  bool suits_module = code == SQLITE_ERROR || (code == SQLITE_ABORT && !answer->is_read_only);
  bool is_explained = (code != SQLITE_CORRUPT && program_calls_function(&program.rows, address)) ||
                      (suits_module && program_calls_virtual_table(&program.rows, address));
  return is_explained ? STATUS_FAILED : STATUS_UNEXPECTED;
}

static void begin_fault(SqliteDatabase *database, Fault fault) {
  if (fault.kind == FAULT_NO_MEMORY)
    heap_begin_fault(database->heap, fault.call);
  else
    disk_begin_fault(database->disk, fault);
}

static uint64_t end_fault(SqliteDatabase *database, Fault fault) {
  return fault.kind == FAULT_NO_MEMORY ? heap_end_fault(database->heap)
                                       : disk_end_fault(database->disk);
}

// Returns the limit that it replaces.
static int set_limit(SqliteDatabase *database, LimitKind kind, int limit) {
  int id = kind == LIMIT_OF_COLUMNS ? SQLITE_LIMIT_COLUMN : SQLITE_LIMIT_LENGTH;
  return kind ? database->api->limit(database->connection, id, limit) : 0;
}

static void note_error(SqliteDatabase *database, int code, Answer *answer) {
  const char *message = code == SQLITE_TOOBIG ? "string, blob or result too big"
                                              : database->api->errmsg(database->connection);
  answer->rows = (Rows){0};
  answer->message = arena_text(database->arena, message, strlen(message));
  answer->breaks_constraint = code == SQLITE_CONSTRAINT || code == SQLITE_MISMATCH;
  answer->error_kind = kind_of_error(code, message);
  answer->status = classify_error(code, message, database->compiled);
  // SQLite itself refuses 2 GiB or more. A function may be asked for that, but in the compiler it
  // is a size that has gone wrong.
  if (code == SQLITE_NOMEM && !database->compiled && !heap_has_refused(database->heap))
    answer->status = STATUS_UNEXPECTED;
  // A module that is interrupted in a statement of its own may call that corruption.
  if (database->steps > database->most_steps)
    answer->status = STATUS_OVER_BUDGET;
  else
    answer->is_past_sql_limit = answer->status == STATUS_OVER_BUDGET && code == SQLITE_ERROR;
  // Only the first count has the steps of the statements that a module runs.
  if (answer->status == STATUS_OVER_BUDGET && database->steps > answer->steps)
    answer->steps = database->steps;
}

// Returns SQLite's result code.
static int run_statement(SqliteDatabase *database, const char *sql, const RunOptions *options,
                         Answer *answer) {
  const SqliteApi *api = database->api;
  sqlite3_stmt *statement = NULL;
  int code = SQLITE_OK;
  int usual_limit = set_limit(database, options->lowered, options->limit);
  begin_fault(database, options->fault);
  if ((options->keeping == RESUME_KEPT || options->keeping == REPEAT_KEPT) && database->kept) {
    statement = database->kept;
    database->kept = NULL;
  } else {
    database->kept_has_row &= !options->keeping;
    code = api->prepare_v2(database->connection, sql, (int)strlen(sql) + 1, &statement, NULL);
  }
  if (statement && !options->only_compiles)
    code = execute(database, statement, options, answer);
  answer->fallible_calls = end_fault(database, options->fault);
  set_limit(database, options->lowered, usual_limit);
  if (code != SQLITE_OK)
    note_error(database, code, answer);
  if (options->keeping && options->keeping != RESUME_KEPT) {
    api->finalize(database->kept);
    database->kept = statement;
  } else {
    api->finalize(statement);
  }
  if (options->keeping == KEEP_AFTER_RUN || options->keeping == REPEAT_KEPT)
    api->reset(statement);
  return code;
}

// Unlike the pragma, these take effect within a transaction.
static int run_firing_nothing(SqliteDatabase *database, const char *sql, const RunOptions *options,
                              Answer *answer) {
  static const int settings[] = {SQLITE_DBCONFIG_ENABLE_FKEY, SQLITE_DBCONFIG_ENABLE_TRIGGER};
  int usual[COUNT_OF(settings)] = {0};
  for (size_t i = 0; i < COUNT_OF(settings); i++) {
    database->api->db_config(database->connection, settings[i], -1, &usual[i]);
    database->api->db_config(database->connection, settings[i], 0, NULL);
  }
  int code = run_statement(database, sql, options, answer);
  for (size_t i = 0; i < COUNT_OF(settings); i++)
    database->api->db_config(database->connection, settings[i], usual[i], NULL);
  return code;
}

Answer sqlite_run(Database *head, Arena *arena, const char *sql, const RunOptions *options) {
  SqliteDatabase *database = (SqliteDatabase *)head;
  const Statement *shell_command = parse_shell_command(arena, sql);
  if (shell_command)
    return database_obey(database, shell_command);
  const SqliteApi *api = database->api;
  database->steps = 0;
  database->most_steps = options->most_steps ? options->most_steps : database->budget.steps;
  database->arena = arena;
  database->compiled = false;
  database->options = options;
  sandbox_take_failed_address();
  database_enter(database);
  counters_select(&database->counters);
  if (options->is_own)
    counters_begin(&database->counters, sql);
  if (options->effects)
    watch_effects(database, sql);
  Answer answer = {.message = ""};
  int code = (options->fires_nothing ? run_firing_nothing : run_statement)(database, sql, options,
                                                                           &answer);
  answer.legacy_string = sandbox_take_legacy_string(arena);
  if (options->effects)
    api->set_authorizer(database->connection, NULL, NULL);
  if (options->is_own)
    counters_end(&database->counters, options->is_write);
  sqlite_leave();
  if (database->compiled && answer.status == STATUS_UNEXPECTED && !options->fault.call)
    answer.status = explain_error(database, sql, code, &answer);
  return answer;
}
