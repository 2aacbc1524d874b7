// The driver (docs/pipe.md) for any shared library that has the core of SQLite's C API.
//
//   library-driver LIBRARY
#include "engines/pipe/core_api.h"
#include "engines/pipe/protocol.h"
#include "engines/sqlite/driver/error_classes.h"
#include "grammar/syntax/lex.h"

#include <err.h>
#include <fnmatch.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>

enum { STEPS_PER_TICK = 500 };

typedef struct Connection Connection;
struct Connection {
  int64_t number;
  sqlite3 *handle;
  Connection *next;
};

static CoreApi api;
static Connection *connections;
// Emptied for each request.
static Arena arena;

// Of the statement that is running.
static struct {
  sqlite3 *volatile handle;
  int64_t steps, most_steps, milliseconds, values_left, bytes_left;
} running;

static int64_t next_number(char **rest) {
  int64_t number = 0;
  if (!read_number_word(next_word(rest), &number))
    errx(EXIT_FAILURE, "a request lacks a number");
  return number;
}

static Value next_value(char **rest) {
  Value value;
  if (!read_value_word(&arena, next_word(rest), &value))
    errx(EXIT_FAILURE, "a request lacks a value");
  return value;
}

// ---- Interrupting ----

static bool counts_steps;

static int is_over_budget(void *unused) {
  return (running.steps += STEPS_PER_TICK) > running.most_steps;
}

static int note_progress(void *unused) {
  counts_steps = true;
  return 0;
}

static void on_timer(int number) {
  if (running.handle)
    api.interrupt(running.handle);
}

static void choose_means_to_interrupt(void) {
  sqlite3 *handle = NULL;
  sqlite3_stmt *statement = NULL;
  if (api.progress_handler && api.open(":memory:", &handle) == SQLITE_OK) {
    api.progress_handler(handle, 1, note_progress, NULL);
    api.prepare_v2(handle, "VALUES (1), (2)", -1, &statement, NULL);
    while (statement && api.step(statement) == SQLITE_ROW) {
    }
    api.finalize(statement);
    api.close(handle);
  }
  sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_timer, .sa_flags = SA_RESTART}, NULL);
}

// It counts the processor's time, so a busy machine interrupts nothing. 0 stops it.
static void set_timer(int64_t milliseconds) {
  struct timeval time = {milliseconds / 1000, milliseconds % 1000 * 1000};
  if (!counts_steps && api.interrupt)
    setitimer(ITIMER_PROF, &(struct itimerval){time, time}, NULL);
}

// ---- Databases ----

static Connection **connection_numbered(int64_t number) {
  Connection **link = &connections;
  while (*link && (*link)->number != number)
    link = &(*link)->next;
  if (!*link)
    errx(EXIT_FAILURE, "a request names a database that is not open");
  return link;
}

static void open_database(char **rest) {
  Connection *connection = malloc(sizeof *connection);
  if (!connection)
    exit_out_of_memory();
  *connection = (Connection){next_number(rest), .next = connections};
  connections = connection;
  if (api.open(":memory:", &connection->handle) != SQLITE_OK)
    errx(EXIT_FAILURE, "cannot open a database in memory");
  if (counts_steps)
    api.progress_handler(connection->handle, STEPS_PER_TICK, is_over_budget, NULL);
  if (api.limit)
    api.limit(connection->handle, SQLITE_LIMIT_LENGTH, (int)next_number(rest));
}

static void close_database(char **rest) {
  Connection **link = connection_numbered(next_number(rest));
  Connection *closed = *link;
  *link = closed->next;
  api.close(closed->handle);
  free(closed);
}

// ---- Statements ----

static void bind_parameters(sqlite3_stmt *statement, char **rest) {
  for (int number = 1; *rest && number <= api.bind_parameter_count(statement); number++) {
    Value value = next_value(rest);
    if (value.type == VALUE_INTEGER)
      api.bind_int64(statement, number, value.integer);
    else if (value.type == VALUE_REAL)
      api.bind_double(statement, number, value.real);
    else if (value.type == VALUE_TEXT)
      api.bind_text(statement, number, value.bytes, (int)value.length, SQLITE_STATIC);
    else if (value.type == VALUE_BLOB)
      api.bind_blob(statement, number, value.bytes, (int)value.length, SQLITE_STATIC);
  }
}

static Value column_value(sqlite3_stmt *statement, int column) {
  int type = api.column_type(statement, column);
  if (type == SQLITE_NULL)
    return (Value){VALUE_NULL};
  if (type == SQLITE_INTEGER)
    return (Value){VALUE_INTEGER, .integer = api.column_int64(statement, column)};
  if (type == SQLITE_FLOAT)
    return (Value){VALUE_REAL, .real = api.column_double(statement, column)};
  const void *bytes =
      type == SQLITE_TEXT ? api.column_text(statement, column) : api.column_blob(statement, column);
  return (Value){type == SQLITE_TEXT ? VALUE_TEXT : VALUE_BLOB, .bytes = bytes,
                 .length = bytes ? (size_t)api.column_bytes(statement, column) : 0};
}

// Returns false if it would take the answer past its limits.
static bool add_row(Text *reply, sqlite3_stmt *statement) {
  text_add(reply, "row");
  for (int column = 0; column < api.column_count(statement); column++) {
    Value value = column_value(statement, column);
    bool has_bytes = value.type == VALUE_TEXT || value.type == VALUE_BLOB;
    running.bytes_left -= has_bytes ? (int64_t)value.length : 0;
    if (--running.values_left < 0 || running.bytes_left < 0)
      return false;
    write_value_word(reply, &value);
  }
  text_add(reply, "\n");
  return true;
}

// Returns SQLITE_OK, or the code of the error.
static int add_rows(Text *reply, sqlite3_stmt *statement) {
  int code = api.step(statement);
  for (; code == SQLITE_ROW; code = api.step(statement)) {
    if (!add_row(reply, statement))
      return SQLITE_TOOBIG;
  }
  return code == SQLITE_DONE ? SQLITE_OK : code;
}

// The C API has no code for it.
static bool says_unsupported(const char *message) {
  static const char pattern[] =
      "*@(not ?(yet )@(supported|implemented)|unsupported|unimplemented)*";
  return fnmatch(pattern, message, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static ErrorClass class_of_failure(int code, const char *message) {
  return code == SQLITE_CONSTRAINT                      ? CLASS_CONSTRAINT
         : code == SQLITE_MISMATCH                      ? CLASS_MISMATCH
         : kind_of_error(code, message) == ERROR_DENIED ? CLASS_DENIED
                                                        : CLASS_FAILED;
}

// A function or a virtual table may fail with any message. SQLite calls a definition that it cannot
// read back corrupt, and takes the statement back.
static ErrorClass class_of_unlisted(int code, const char *sql) {
  bool creates = starts_with_keyword(sql, (const char *const[]){"CREATE", NULL});
  if (code == SQLITE_ERROR || (code == SQLITE_CORRUPT && creates))
    return creates ? CLASS_REJECTED : CLASS_FAILED;
  return code == SQLITE_ABORT ? CLASS_FAILED : CLASS_INTERNAL;
}

static ErrorClass class_of_error(int code, const char *message, const char *sql, bool compiled) {
  if (running.steps > running.most_steps)
    return CLASS_BUDGET;
  if (code == SQLITE_ERROR && !compiled && says_unsupported(message))
    return CLASS_UNSUPPORTED;
  switch (classify_error(code, message, compiled)) {
  case STATUS_SYNTAX_ERROR: return CLASS_SYNTAX;
  case STATUS_REJECTED: return CLASS_REJECTED;
  case STATUS_FAILED: return class_of_failure(code, message);
  case STATUS_OVER_BUDGET: return code == SQLITE_ERROR ? CLASS_LIMIT : CLASS_BUDGET;
  default: return compiled ? class_of_unlisted(code, sql) : CLASS_INTERNAL;
  }
}

static void write_error(Text *reply, int code, const char *sql, bool compiled) {
  const char *text =
      code == SQLITE_TOOBIG ? "string, blob or result too big" : api.errmsg(running.handle);
  Value message = value_of_text(text ? text : "");
  *reply = (Text){.arena = &arena};
  text_format(reply, "error %s", class_name(class_of_error(code, message.bytes, sql, compiled)));
  write_value_word(reply, &message);
}

static void write_state(Text *reply, sqlite3 *handle, int64_t steps) {
  write_number_word(reply, !api.get_autocommit(handle));
  write_number_word(reply, api.changes(handle));
  write_number_word(reply, api.total_changes(handle));
  write_number_word(reply, api.last_insert_rowid(handle));
  write_number_word(reply, steps);
}

// Only the handler's count has the steps of the statements that a module runs.
static int64_t steps_taken(sqlite3_stmt *statement) {
  if (!statement || !counts_steps || !api.stmt_status)
    return 0;
  int64_t steps = api.stmt_status(statement, SQLITE_STMTSTATUS_VM_STEP, 0);
  return running.steps > running.most_steps && running.steps > steps ? running.steps : steps;
}

static void run_statement(Text *reply, char **rest) {
  sqlite3 *handle = running.handle = (*connection_numbered(next_number(rest)))->handle;
  running.steps = 0;
  running.most_steps = next_number(rest);
  running.milliseconds = next_number(rest);
  running.values_left = next_number(rest);
  running.bytes_left = next_number(rest);
  const char *sql = next_value(rest).bytes;
  sqlite3_stmt *statement = NULL;
  set_timer(running.milliseconds);
  int code = api.prepare_v2(handle, sql, -1, &statement, NULL);
  if (statement) {
    bind_parameters(statement, rest);
    code = add_rows(reply, statement);
  }
  set_timer(0);
  if (code == SQLITE_OK)
    text_format(reply, "done %d", statement ? api.column_count(statement) : 0);
  else
    write_error(reply, code & 0xff, sql, statement != NULL);
  int64_t steps = steps_taken(statement);
  if (statement)
    api.finalize(statement);
  running.handle = NULL;
  write_state(reply, handle, steps);
}

// ---- Requests ----

// The library goes by its file's name, up to the first dot or space.
static void greet(Text *reply, const char *path) {
  const char *name = basename(path);
  int length =
      (int)strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
  text_format(reply, "ready %d %s %.*s %s", PROTOCOL_VERSION, api.libversion(),
              length ? length : (int)sizeof "library", length ? name : "library", api.libversion());
}

static void answer(Text *reply, char *rest, const char *path) {
  const char *verb = next_word(&rest);
  if (strcmp(verb, "hello") == 0) {
    greet(reply, path);
  } else if (strcmp(verb, "run") == 0) {
    run_statement(reply, &rest);
  } else if (strcmp(verb, "open") == 0 || strcmp(verb, "close") == 0) {
    (*verb == 'o' ? open_database : close_database)(&rest);
    text_add(reply, "ok");
  } else {
    errx(EXIT_FAILURE, "there is no request '%s'", verb);
  }
  text_add(reply, "\n");
}

int main(int argc, char **argv) {
  FILE *replies = fdopen(REPLY_DESCRIPTOR, "w");
  if (argc != 2 || !replies)
    errx(EXIT_FAILURE, "usage: planfuzz run --driver 'library-driver LIBRARY'");
  const char *path = strchr(argv[1], '/') ? argv[1] : arena_format(&arena, "./%s", argv[1]);
  const char *why_not = core_api_load(&api, path);
  if (why_not)
    errx(EXIT_FAILURE, "cannot use %s: %s", argv[1], why_not);
  choose_means_to_interrupt();
  char *line = NULL;
  for (size_t capacity = 0; getline(&line, &capacity, stdin) > 0; arena_reset(&arena)) {
    line[strcspn(line, "\n")] = '\0';
    Text reply = {.arena = &arena};
    answer(&reply, line, argv[1]);
    if (fwrite(reply.bytes, reply.length, 1, replies) != 1 || fflush(replies) != 0)
      break;
  }
  free(line);
  return EXIT_SUCCESS;
}
