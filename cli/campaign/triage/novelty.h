// Guesses which reports of one bucket have a cause that triage has not yet seen, since an engine
// may fail far more cases than can be reduced.
//
// A reduced case keeps little but what its bug needs, so a report that lacks any of that has
// another cause. One that has it all has that cause about as often as the earlier such reports had.
// The guess only orders the backlog: it excuses nothing.
#ifndef PLANFUZZ_CLI_CAMPAIGN_TRIAGE_NOVELTY_H
#define PLANFUZZ_CLI_CAMPAIGN_TRIAGE_NOVELTY_H

#include "grammar/tree/tree.h"

#include <stdint.h>

// A hashed set: the fields and enum values of sql.proto that a case uses.
typedef struct {
  uint64_t bits[32];
} FieldSet;

// It is empty for NULL.
FieldSet field_set_of(const Case *script);

typedef struct TriagedReport TriagedReport;

// Start with only the arena set.
typedef struct {
  Arena *arena;
  TriagedReport *reports;
  size_t n_reports;
} Novelty;

// `reduced` is NULL if the report has come to no finding.
void novelty_learn(Novelty *novelty, const FieldSet *report, const FieldSet *reduced);
// The chance, from 0 to 1, that the report has none of the causes so far.
double novelty_of(const Novelty *novelty, const FieldSet *report);

#endif
