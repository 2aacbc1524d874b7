// Runs one statement of a user's file, and records what became of it.
//
// A record is a JSON object, because it has to cross from the child that runs the engine, and
// because `check --json` prints it as it is. docs/sql-files.md lists its keys.
#ifndef PLANFUZZ_CLI_SCRIPT_CHECK_STATEMENT_H
#define PLANFUZZ_CLI_SCRIPT_CHECK_STATEMENT_H

#include "cli/script/directives.h"
#include "harness/session/session.h"

#include <jansson.h>

typedef struct {
  // For a saved case it has no text, and its line is the statement's number.
  ScriptStatement source;
  // Optional.
  const Expectations *expected;
} FileStatement;

// `so_far` ends with this statement.
json_t *check_statement(Arena *arena, Session *session, const FileStatement *statement,
                        Case *so_far);

// For a statement that took its process with it. `kind` is "crash" or "timeout".
json_t *fatal_statement_record(Arena *arena, const FileStatement *statement, const char *kind,
                               const char *message);

// Whether the record has a failure that is the file's fault and not the engine's.
bool is_bad_input(const json_t *record);

// A JSON string from any bytes.
json_t *json_printable(Arena *arena, const char *text);

#endif
