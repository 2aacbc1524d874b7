// Runs a user's file through trials, in which the engine is free to crash or hang.
#ifndef PLANFUZZ_CLI_SCRIPT_CHECK_FILE_H
#define PLANFUZZ_CLI_SCRIPT_CHECK_FILE_H

#include "cli/script/check_statement.h"
#include "cli/system/trial.h"
#include "harness/script/input.h"

// What became of a file. The counts are of statements.
typedef struct {
  size_t failed;
  bool has_crashed;
  // "PATH:LINE:COLUMN: MESSAGE" for the statement that the file could not go on from, or NULL.
  const char *bad_input;
  // Why the file may have a bug that was not seen, or NULL.
  const char *doubt;
  // With a verdict from a check or a directive.
  size_t decided;
  size_t queries;
  size_t queries_decided;
  size_t unchecked;
  // With checks, none of which had a verdict.
  size_t inconclusive;
  size_t inherited;
  size_t fixed;
  size_t changed;
  size_t slower;
  size_t not_compiled;
  bool last_did_not_compile;
} Tally;

typedef struct {
  const Rig *rig;
  const InputFile *file;
  // Optional. Is lent each statement's record (check_statement.h) as soon as there is one.
  TrialListener *listen;
  void *context;
  // Passes over statements that do not compile or end.
  bool keeps_going;
  Tally tally;
} FileCheck;

// Runs one configuration of the file, up to its end, to bad input, or to the engine's death.
void check_configuration(Arena *arena, FileCheck *check, size_t configuration);
// Tries it on the rig's workers, for a file that needs sanitizers.
void check_on_workers(Arena *arena, FileCheck *check, size_t configuration);

// Why a pass would not be earned, or NULL.
const char *why_no_verdict(const Tally *tally);

// Runs the file without oracles. Returns its `bad_input`.
const char *input_error(Arena *arena, const InputFile *file, const EngineBuild *engine);
// The same, but NULL if the base runs the file: then the fault is the change's, and not the file's.
const char *rig_input_error(Arena *arena, const InputFile *file, const Rig *rig);

#endif
