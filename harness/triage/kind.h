// What is wrong with a statement, as `kind` in finding.json has it.
#ifndef PLANFUZZ_HARNESS_TRIAGE_KIND_H
#define PLANFUZZ_HARNESS_TRIAGE_KIND_H

typedef enum {
  KIND_NONE,
  KIND_WRONG_RESULT,
  KIND_ERROR,
  KIND_SLOWDOWN,
  KIND_TIMEOUT,
  KIND_CRASH,
  // A script says what the answer should be, and it is another.
  KIND_EXPECTATION,
  // Only the engine under test finds the user's database damaged.
  KIND_CORRUPTION,
  KIND_COUNT
} FindingKind;

const char *kind_name(FindingKind kind);
// KIND_NONE if no kind has that name.
FindingKind kind_named(const char *name);

#endif
