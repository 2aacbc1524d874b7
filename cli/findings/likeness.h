// How likely two findings are to have one cause.
//
// Neither signatures nor curing sites can tell by themselves. One bug has several signatures, and
// two bugs in one optimisation share all the sites that turn it off. So a likeness adds up evidence
// of both kinds. docs/benchmarks.md says how its weights and thresholds were chosen.
#ifndef PLANFUZZ_CLI_FINDINGS_LIKENESS_H
#define PLANFUZZ_CLI_FINDINGS_LIKENESS_H

#include "cli/findings/entry.h"

// What can be told of a reduced mismatch without flipping anything.
typedef struct {
  // As in Entry.
  const char *effect;
  Words constructs;
  // The keywords, types and functions in its SQL.
  Words keywords;
} Looks;

Looks looks_of(Arena *arena, const char *effect, Signature signature, const char *sql);
// The part of a likeness that goes by looks.
double likeness_of_looks(Looks a, Looks b);
// The other part. It asks only which of the located finding's sites cure the other too, so the
// other need not have been searched in full. -INFINITY if none does.
double likeness_of_sites(const Diagnosis *located, const Diagnosis *other);

// The least sum of those two that makes findings one entry. It errs towards keeping two.
#define SAME_CAUSE_LIKENESS 6.8
// The least that makes a finding resemble a known one.
#define KNOWN_CAUSE_LIKENESS 5.0

// At least SAME_CAUSE_LIKENESS if `arrival` belongs under the entry. Without sites, it goes by
// their identities.
double entry_likeness(Arena *arena, const Entry *entry, const Entry *arrival);
// So surely that its case may take the place of the entry's.
bool is_surely_same_cause(const Entry *entry, const Entry *arrival);

#endif
