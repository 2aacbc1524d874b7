// What triage has made of the cases of a campaign: the entries in the out folder, and counts.
#ifndef PLANFUZZ_CLI_CAMPAIGN_TRIAGE_RESULTS_H
#define PLANFUZZ_CLI_CAMPAIGN_TRIAGE_RESULTS_H

#include "cli/findings/findings.h"
#include "cli/findings/known.h"
#include "grammar/tree/wire.h"

#include <limits.h>

// Plain data, so that it can come from another process.
typedef struct {
  Triaged result;
  // The report did not come back, and the result is that of an input before it.
  bool is_of_earlier_input;
  // Of TRIAGED_KNOWN.
  char known_name[PATH_MAX];
  // The time that the search for its suspects and its cause has taken.
  double locate_s;
} TriageOutcome;

// Triage, and then the known findings.
TriageOutcome triage_with_known(Arena *scratch, const Triage *triage, KnownCases *known,
                                const Case *script, ReportKind kind, uint64_t bucket);

typedef struct {
  const char *out;
  // Where triage leaves a finding.
  const char *staged;
  Findings findings;
  // Bugs of the base that the engine does not have.
  Findings fixed;
  // Those that fail nothing.
  Findings slowdowns;
  // The rest is for this run. The first is a count for each name.
  json_t *known_hits;
  size_t triaged;
  size_t inherited;
  // Reports that triage could not settle. Of those, the ones that are a worker's death, and the
  // ones on which planfuzz itself failed.
  size_t unconfirmed;
  size_t unexplained_deaths;
  size_t own_failures;
  // Entries of earlier runs that this one has no means to check.
  size_t unverified;
  // Why the first of the user's files that has no verdict has none, or NULL.
  const char *file_without_verdict;
} Results;

Results results_open(Arena *arena, const char *out, const char *staged);
// Returns the entry of `findings` that the case is one more hit of, or NULL.
Entry *results_add(Arena *scratch, Results *results, const TriageOutcome *outcome, double seen_s);
void results_note_file_without_verdict(Results *results, const char *path, const char *why);
// Keeps the case as unconfirmed/NAME.pb, for whoever wants to know why it did not come back.
void results_add_unconfirmed(Arena *scratch, Results *results, const char *name, Bytes script);

#endif
