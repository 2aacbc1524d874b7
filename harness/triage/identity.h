// What tells one failure from another: its kind, and a mismatch's signature or the title of
// anything else.
#ifndef PLANFUZZ_HARNESS_TRIAGE_IDENTITY_H
#define PLANFUZZ_HARNESS_TRIAGE_IDENTITY_H

#include "harness/triage/signature.h"

// What is wrong with a statement, as `kind` in finding.json has it.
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
  // The answer differs from the base's, and nothing shows either to be wrong.
  KIND_CHANGED,
  KIND_COUNT
} FindingKind;

const char *kind_name(FindingKind kind);
// KIND_NONE if no kind has that name.
FindingKind kind_named(const char *name);

typedef struct {
  FindingKind kind;
  // NULL for a failure that goes by its title, as a crash does.
  const Signature *signature;
  const char *title;
} Identity;

// What starts the title of a mismatch or an error that no plain build shows.
#define SANITIZED_ONLY "only in the sanitized build: "

// Whether two titles name one failure. The numbers in such a message change as its case shrinks, so
// they do not count.
bool same_title(const char *a, const char *b);
// Starts the title "panic at FILE:LINE: MESSAGE". Its message may quote names and values, so in one
// engine its place alone tells it from others.
#define PANIC_AT "panic at "
// The length of the part of a title that tells it from others.
size_t telling_length(const char *title);
// same_title for two builds of an engine, between which a panic may have moved.
bool same_title_across_builds(const char *a, const char *b);

// Whether `other` is one more instance of `cause`. It need not hold the other way round.
bool identity_covers(Identity cause, Identity other);
// A finding's ID.
const char *identity_id(Arena *arena, Identity identity);

// For another process of the same build, and back.
char *identity_text(Arena *arena, Identity identity);
Identity identity_parse(Arena *arena, const char *text);

#endif
