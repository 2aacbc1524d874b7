// What a bare target works with: its own engine, and two files beside the executable.
//
// The witness is a shared library, built like the engine but earning no coverage. It is the base,
// or else the newest release. The excuses are what `--seal` has made of the known findings. Without
// these files, nothing is excused.
#ifndef PLANFUZZ_FUZZ_TARGET_SETUP_H
#define PLANFUZZ_FUZZ_TARGET_SETUP_H

#include "harness/protocol/messages.pb-c.h"
#include "harness/session/session.h"

typedef struct {
  SessionOptions options;
  // May be NULL.
  Engine *witness;
  const Excuses *excuses;
} Setup;

typedef Excuses__Excuse Excuse;

// With no excuses and no base.
Setup setup_open(void);
void setup_use_excuses(Setup *setup, const Excuses *excuses);
// The options with the witness in the place of the base.
SessionOptions options_with_witness(const Setup *setup);
// The options with the witness in the place of every engine, to see whether it crashes.
SessionOptions options_of_witness(const Setup *setup);

// Never NULL.
const Excuses *excuses_load(void);
void excuses_save(Arena *arena, const Excuses *excuses);

#endif
