// Runs one statement of a user's file, and records what became of it.
//
// A record is a JSON object, because it has to cross from the child that runs the engine, and
// because `check --json` prints it as it is. docs/sql-files.md lists its keys.
#ifndef PLANFUZZ_CLI_CHECK_CHECK_STATEMENT_H
#define PLANFUZZ_CLI_CHECK_CHECK_STATEMENT_H

#include "harness/script/directives.h"
#include "harness/triage/inherited.h"

#include <jansson.h>

typedef struct {
  // For a saved case it has no text, and its line is the statement's number.
  ScriptStatement source;
  // Optional.
  const Expectations *expected;
  // It comes from a `config` directive.
  bool is_config;
  // The file goes on if it does not compile or end, unless something is expected of it.
  bool may_be_rejected;
  // As in InputFile.
  bool is_extracted;
} FileStatement;

// `so_far` ends with this statement.
json_t *check_statement(Arena *arena, Session *session, const SessionOptions *options,
                        const FileStatement *statement, Case *so_far);
json_t *finding_record(Arena *arena, const FileStatement *statement, const Finding *finding);

typedef enum { BLAME_ENGINE, BLAME_SECOND_ENGINE, BLAME_BOTH } Blame;

typedef struct {
  // Such as "crash" or "timeout".
  const char *kind;
  const char *message;
  Blame blame;
} Death;

// For a statement that took its process with it.
json_t *death_record(Arena *arena, const FileStatement *statement, Death death);

// The record's failure that is the file's fault and not the engine's, or NULL.
const json_t *bad_input_of(const json_t *record);
// Whether SQLite rejected it, and the file went on.
bool was_passed_over(const json_t *record);
// Its failure that an oracle found, or NULL.
const json_t *mismatch_of(const json_t *record);
// Takes that failure back, as one that the base has too.
void inherit_mismatch(json_t *record);

typedef struct {
  bool is_query;
  bool has_failed;
  bool is_decided;
  bool is_unchecked;
  bool is_inconclusive;
  bool is_inherited;
  bool is_fixed;
  bool has_changed;
  bool is_slower;
  bool did_not_compile;
} StatementFacts;

StatementFacts facts_of_record(const json_t *record);

#endif
