// Runs a user's file in a child process, where the engine is free to crash or hang.
#ifndef PLANFUZZ_CLI_SCRIPT_CHECK_FILE_H
#define PLANFUZZ_CLI_SCRIPT_CHECK_FILE_H

#include "cli/script/check_statement.h"
#include "cli/script/load_case.h"
#include "cli/system/child.h"

typedef struct {
  // Paths of shared libraries. The second is optional.
  const char *library;
  const char *reference;
  OracleSet oracles;
} Checker;

// Is lent each statement's record (cli/script/check_statement.h) as soon as that statement has
// ended.
typedef void RecordHandler(json_t *record, void *context);

// Runs one configuration of the file, up to its end, to bad input, or to the engine's death.
void check_file(Arena *arena, const Checker *checker, const InputFile *file, size_t configuration,
                RecordHandler *handle, void *context);

// Runs the file without oracles. Returns "PATH:LINE:COLUMN: MESSAGE" for a syntax error, a wrong
// name or a statement that is refused, and otherwise NULL.
const char *input_error(Arena *arena, const InputFile *file, const char *library);

// Why the file's directives rule out this release, or NULL.
const char *version_exclusion(const InputFile *file, int version);

// Whether the fuzzer made the case. It is then run under the fuzzer's budget, to do the same.
bool is_from_fuzzer(const Case *script);

// For a child process: loads the engines, and has the process killed if a statement that the
// session sends takes longer than any budget could. A caller that sets its own `trace` calls
// restart_watchdog from it.
SessionOptions child_session_options(const Checker *checker, const Case *script);
void restart_watchdog(void);

// What ended such a child early, for people to read.
const char *cause_of_death(Arena *arena, ChildEnd end);

#endif
