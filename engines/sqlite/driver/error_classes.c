#include "engines/sqlite/driver/error_classes.h"

#include "engines/sqlite/driver/sqlite_api.h"

#include <fnmatch.h>
#include <string.h>

// SQLITE_ERROR has no finer codes, so its classes are patterns over the message.
static const char *const SYNTAX_ERRORS[] = {"*: syntax error", "unrecognized token:*",
                                            "incomplete input", NULL};

static const char *const LIMITS[] = {"parser stack overflow",
                                     "Recursion limit",
                                     "Expression tree is too large*",
                                     "too many *",
                                     "at most * tables in a join",
                                     "*too complex",
                                     "*too big",
                                     "*too deep*",
                                     NULL};

static const char *const JSON_ERRORS[] = {
    "malformed JSON",      "JSON cannot hold *",     "JSON path error *",      "bad JSON path*",
    "json_*() needs an *", "json_*() requires an *", "json_*() labels must *", NULL};

static const char *const OTHER_ERRORS_OF_SCALARS[] = {
    "integer overflow", "ESCAPE expression must be*", "invalid Unicode escape",
    "FLAGS parameter to json_valid*", NULL};

static const char *const RUN_TIME_ERRORS[] = {
    // Other functions that reject an argument.
    "*argument *", "*parameter *", "frame * offset must be *", "*JSON*", "json*",
    "non-deterministic *", "local time unavailable", "unable to use function *",
    // Transactions and files.
    "non-text filename", "cannot *", "no such savepoint*", "*transaction*",
    // ALTER, DROP and CREATE check the schema or the rows as they run, and so does a statement
    // that is compiled again.
    "error in *", "*Cannot add*", "no such *", "foreign key mismatch*", "*constraint failed*",
    "type mismatch on DEFAULT", "* already exists", "no query solution", "duplicate column name*",
    "generated column loop *", "there is already *", "unknown *", "misuse of *",
    // Virtual tables.
    "fts5*", "*rtree*", "vtable constructor failed*", "unterminated string", "reserved *",
    "parse error in *", "expected integer*", "unrecognized *", "Auxiliary *", NULL};

static bool matches(const char *const *patterns, const char *message) {
  while (*patterns && fnmatch(*patterns, message, 0) != 0)
    patterns++;
  return *patterns != NULL;
}

static bool is_internal_error(const char *message) {
  return strcmp(message, "internal query planner error") == 0;
}

static Status classify_message(const char *message, bool compiled) {
  if (is_internal_error(message))
    return STATUS_UNEXPECTED;
  if (!compiled && matches(SYNTAX_ERRORS, message))
    return STATUS_SYNTAX_ERROR;
  if (matches(LIMITS, message))
    return STATUS_OVER_BUDGET;
  // To look a constant up in STAT4's samples, the planner evaluates it as it compiles.
  if (matches(JSON_ERRORS, message) || matches(OTHER_ERRORS_OF_SCALARS, message))
    return STATUS_FAILED;
  if (!compiled)
    return STATUS_REJECTED;
  return matches(RUN_TIME_ERRORS, message) ? STATUS_FAILED : STATUS_UNEXPECTED;
}

Status classify_error(int code, const char *message, bool compiled) {
  switch (code & 0xff) {
  case SQLITE_ERROR: return classify_message(message, compiled);
  case SQLITE_CONSTRAINT:
  case SQLITE_MISMATCH:
  case SQLITE_READONLY:
  case SQLITE_LOCKED: return STATUS_FAILED;
  case SQLITE_INTERRUPT:
  case SQLITE_NOMEM:
  case SQLITE_TOOBIG:
  case SQLITE_FULL: return STATUS_OVER_BUDGET;
  case SQLITE_BUSY: return STATUS_BUSY;
  case SQLITE_AUTH:
  case SQLITE_CANTOPEN: return STATUS_REFUSED;
  default: return STATUS_UNEXPECTED;
  }
}

static ErrorKind kind_of_constraint(const char *message) {
  return fnmatch("CHECK constraint failed*", message, 0) == 0         ? ERROR_CHECK
         : fnmatch("NOT NULL constraint failed*", message, 0) == 0    ? ERROR_NOT_NULL
         : fnmatch("UNIQUE constraint failed*", message, 0) == 0      ? ERROR_UNIQUE
         : fnmatch("FOREIGN KEY constraint failed*", message, 0) == 0 ? ERROR_FOREIGN_KEY
                                                                      : ERROR_OTHER_CONSTRAINT;
}

ErrorKind kind_of_error(int code, const char *message) {
  static const char *const of_windows[] = {"frame * offset must be *", "argument of ntile *",
                                           "second argument to nth_value *", NULL};
  if (code == SQLITE_READONLY || code == SQLITE_LOCKED)
    return ERROR_DENIED;
  if (code == SQLITE_CONSTRAINT)
    return kind_of_constraint(message);
  if (code != SQLITE_ERROR)
    return code == SQLITE_MISMATCH ? ERROR_MISMATCH : ERROR_OTHER;
  return strcmp(message, "integer overflow") == 0                 ? ERROR_OVERFLOW
         : fnmatch("ESCAPE expression must be*", message, 0) == 0 ? ERROR_ESCAPE
         : matches(JSON_ERRORS, message)                          ? ERROR_JSON
         : matches(of_windows, message)                           ? ERROR_WINDOW
                                                                  : ERROR_OTHER;
}
