// Runs one statement of a user's file, and makes a record of what became of it.
#ifndef PLANFUZZ_CLI_CHECK_CHECK_STATEMENT_H
#define PLANFUZZ_CLI_CHECK_CHECK_STATEMENT_H

#include "cli/check/record.h"
#include "harness/script/directives.h"
#include "harness/triage/changed/changed.h"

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
  // As in BlockPlace.
  bool is_repeat;
  // The oracles have run it, and have not blamed the file. This run may lack the one that knows
  // why.
  bool is_vetted;
  Acceptances accepted;
} FileStatement;

// `so_far` ends with this statement.
Record *check_statement(Arena *arena, Session *session, const SessionOptions *options,
                        const FileStatement *statement, Case *so_far);
// For a saved case that has failed its own check. It has no failure if that is an accepted change.
Record *finding_record(Arena *arena, const SessionOptions *options, const FileStatement *statement,
                       const Finding *finding);

typedef enum { BLAME_ENGINE, BLAME_SECOND_ENGINE, BLAME_BOTH } Blame;

typedef struct {
  FindingKind kind;
  const char *message;
  Blame blame;
} Death;

// For a statement that took its process with it.
Record *death_record(Arena *arena, const FileStatement *statement, Death death);

#endif
