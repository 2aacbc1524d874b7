// A change that its author has accepted: the repro.sql of a finding of the kind `changed`.
//
// Three comments in the script give the change's cause, and what the script gives on the base and
// on the engine. It accepts a change of that cause for as long as the script still gives just that.
// So it holds for any later build on any machine, until an edit alters that very behaviour again.
#ifndef PLANFUZZ_HARNESS_TRIAGE_CHANGED_ACCEPTANCE_H
#define PLANFUZZ_HARNESS_TRIAGE_CHANGED_ACCEPTANCE_H

#include "harness/triage/finding.h"

typedef struct {
  const char *name;
  // Its three comments, as acceptance_comments writes them.
  const char *comments;
  const Case *script;
} Acceptance;

typedef struct {
  Acceptance *items;
  size_t n_items;
} Acceptances;

// The lines that make the script of an origin (origin.h) an acceptance.
const char *acceptance_comments(Arena *arena, const Finding *origin);
// Those lines of a file's text, which is overwritten. "" if it has none, and NULL if only some.
const char *acceptance_comments_in(Arena *arena, char *text);

// The one that accepts the origin, or NULL. It runs the engines in this process.
const Acceptance *acceptance_of(Arena *arena, const SessionOptions *options, Acceptances accepted,
                                const Finding *origin);

#endif
