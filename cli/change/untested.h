// Whether a run under a base has any change to test. It takes no compiling to find out.
#ifndef PLANFUZZ_CLI_CHANGE_UNTESTED_H
#define PLANFUZZ_CLI_CHANGE_UNTESTED_H

#include "cli/system/changed_files.h"

// All are zero if the explorers would run other code than the base's. An edit counts if it survives
// the preprocessor, as that of a macro does where it is used.
typedef struct {
  // Why the run cannot pass: nothing was edited, or code was that is not compiled.
  const char *why_no_change;
  // Why it passes without fuzzing: there are edits, but none to the engine's code.
  const char *why_nothing_to_test;
  // There are edits, and none that fuzzing could run.
  bool is_futile;
  bool only_assertions_differ;
} Untested;

// Both sources must be source code. `has_assertions` is whether any of the run's builds has them.
Untested untested_between(Arena *arena, const char *source, const ChangedFiles *files,
                          bool has_assertions);
// Such as "a, b and 7 more".
const char *some_of(Arena *arena, Strings names);

#endif
