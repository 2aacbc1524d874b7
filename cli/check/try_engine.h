// Whether one of many engines has a file's bug, for bisect.
#ifndef PLANFUZZ_CLI_CHECK_TRY_ENGINE_H
#define PLANFUZZ_CLI_CHECK_TRY_ENGINE_H

#include "cli/check/check_file.h"

// It must be in shared memory.
typedef struct {
  Arena *arena;
  const InputFile *file;
  // A source, or else a revision of `checkout`.
  const char *name;
  const char *checkout;
  // Without its engine.
  Rig rig;
  pid_t pid;
  // Passes, fails, crashes or cannot run.
  TrialResult result;
  // Of a saved case: its statements that this engine does not compile.
  size_t not_compiled;
  // Why it cannot run the file, and whether that is bad input.
  char obstacle[512];
  bool is_bad_input;
} Attempt;

// Builds the engine and checks the file, in a child. A max-version is not obeyed, since the point
// is to find the fix.
void attempt_start(Attempt *attempt);
// Returns false if the engine could not be built, which the child has explained.
bool attempt_finish(const Attempt *attempt);

static inline bool shows_the_bug(const Attempt *attempt) {
  return attempt->result == TRIAL_FAILS || attempt->result == TRIAL_CRASHES;
}

// For JSON, and for people.
const char *attempt_key(const Attempt *attempt);
const char *attempt_words(const Attempt *attempt);

#endif
