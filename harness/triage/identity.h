// What tells one failure from another: a mismatch's signature, or the title of anything else.
#ifndef PLANFUZZ_HARNESS_TRIAGE_IDENTITY_H
#define PLANFUZZ_HARNESS_TRIAGE_IDENTITY_H

#include "harness/triage/kind.h"
#include "harness/triage/signature.h"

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

// Whether `other` is one more instance of `cause`. It need not hold the other way round.
bool identity_covers(Identity cause, Identity other);
// A finding's ID.
const char *identity_id(Arena *arena, Identity identity);

// For another process of the same build, and back.
char *identity_text(Arena *arena, Identity identity);
Identity identity_parse(Arena *arena, const char *text);

#endif
