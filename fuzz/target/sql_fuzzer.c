// The bare fuzz target, for libFuzzer, AFL++ and OSS-Fuzz: a wrong result is a failed assertion.
#include "fuzz/feedback/feedback.h"
#include "fuzz/libfuzzer.h"
#include "fuzz/target/judge.h"
#include "fuzz/target/seal.h"
#include "grammar/bind/repair.h"
#include "harness/triage/finding.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern int write_llvm_profile(void) __asm__("__llvm_profile_write_file") __attribute__((weak));

static Setup setup;

// Undefined behaviour stops the target, as any other bug does. OSS-Fuzz compiles in a check of
// unsigned overflow, which is defined, and silences it.
const char *__ubsan_default_options(void) {
  return "halt_on_error=1:print_stacktrace=1:silence_unsigned_overflow=1";
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  if (*argc > 1 && strcmp((*argv)[1], "--seal") == 0)
    _exit(seal_target((*argv)[2]));
  setup = setup_open();
  setup_use_excuses(&setup, excuses_load());
  return 0;
}

// Here the fuzzer and the sanitizers report a crash in their own way, which other tools can read.
static void run_in_this_process(const uint8_t *data, size_t size) {
  Arena arena = {0};
  const Case *script =
      case_from_fuzz_input(&arena, data, size, engine_dialect(setup.options.engine));
  if (script)
    run_case(&arena, &setup.options, script, NULL);
  arena_free(&arena);
}

static _Noreturn void stop(const char *report) {
  fputs(report, stderr);
  abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Judgement judgement = size > MAX_FUZZ_INPUT_BYTES
                            ? (Judgement){INPUT_PASSES}
                            : judge_input(&setup, (Bytes){(uint8_t *)data, size});
  size_t leftovers = engines_count_leftovers();
  if (judgement.verdict == INPUT_MISMATCHES)
    stop(judgement.text);
  // llvm-cov counts only what this process runs.
  if (judgement.verdict == INPUT_PASSES ? write_llvm_profile != NULL
                                        : judgement.verdict != INPUT_IS_EXCUSED)
    run_in_this_process(data, size);
  // The fuzzer reports a leak once the input has returned.
  if (judgement.verdict == INPUT_CRASHES && engines_count_leftovers() == leftovers) {
    fprintf(stderr, "\nASSERTION FAILED: %s", judgement.text);
    stop(", but only after earlier inputs\n");
  }
  if (judgement.verdict != INPUT_PASSES)
    feedback_discard();
  feedback_show_life();
  return 0;
}
