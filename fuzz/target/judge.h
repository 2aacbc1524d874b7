// Decides whether an input's mismatch or crash is new, by the rules of `planfuzz run`
// (harness/triage/inherited.h and known.h).
#ifndef PLANFUZZ_FUZZ_TARGET_JUDGE_H
#define PLANFUZZ_FUZZ_TARGET_JUDGE_H

#include "fuzz/target/setup.h"
#include "grammar/tree/wire.h"

typedef struct {
  enum { INPUT_PASSES, INPUT_IS_EXCUSED, INPUT_MISMATCHES, INPUT_CRASHES, INPUT_HANGS } verdict;
  // For a mismatch, its whole report. For a crash, a few words. Valid until the next call.
  const char *text;
} Judgement;

// The setup must be the same in every call. The engine runs only in a helper (helper.h).
Judgement judge_input(const Setup *given, Bytes input);

#endif
