// Runs a user's file through trials, in which the engine is free to crash or hang.
#ifndef PLANFUZZ_CLI_CHECK_CHECK_FILE_H
#define PLANFUZZ_CLI_CHECK_CHECK_FILE_H

#include "cli/check/check_statement.h"
#include "cli/system/trial.h"
#include "harness/protocol/report_kind.h"
#include "harness/script/input.h"

// What became of a file.
typedef struct {
  RecordCounts statements;
  bool has_crashed;
  // planfuzz itself failed on it, as `why_unsure` says.
  bool has_broken;
  // "PATH:LINE:COLUMN: MESSAGE" for the statement that the file could not go on from, or NULL.
  const char *bad_input;
  // Why the file may have a bug that was not seen, or NULL.
  const char *why_unsure;
} Tally;

// A statement that is of use to triage: something failed on it, or an engine died.
typedef struct {
  // The file up to it. It names the check, if one failed.
  Case *script;
  // REPORT_MISMATCH also where only a directive is not met.
  ReportKind kind;
  const Record *record;
} FailingCase;

typedef struct {
  FailingCase *items;
  size_t n_items;
} FailingCases;

typedef struct {
  const Rig *rig;
  const InputFile *file;
  // Optional. Is shown each statement's record as soon as there is one.
  void (*listen)(const Record *record, void *context);
  void *context;
  // Passes over statements that do not compile or end.
  bool keeps_going;
  Tally tally;
  // Optional: gains each such statement. The file then goes on past a query that crashes the
  // engine.
  FailingCases *failing;
  // Of the pass that makes every check.
  Stats stats;
  // Optional: changes that fail nothing.
  Acceptances accepted;
} FileCheck;

// Runs one configuration of the file, up to its end, to bad input, or to the engine's death.
void check_configuration(Arena *arena, FileCheck *check, size_t configuration);
// The same for all of them, with nobody listening.
Tally check_every_configuration(Arena *arena, const Rig *rig, const InputFile *file);
// Tries one on the rig's workers, for a file that needs sanitizers.
void check_on_workers(Arena *arena, FileCheck *check, size_t configuration);

// Why a pass would not be earned, or NULL.
const char *why_no_verdict(const Tally *tally);
// The same for a file with a misspelt directive, which nothing has been held to.
const char *why_misspelt(Arena *arena, const InputFile *file);

// Runs the file without oracles. Returns its `bad_input`.
const char *input_error(Arena *arena, const InputFile *file, const EngineBuild *engine);
// The same, but NULL if the base runs the file: then the change is to blame, and not the file.
const char *rig_input_error(Arena *arena, const InputFile *file, const Rig *rig);

#endif
