// How a run stands at one moment, and the verdict that follows from it.
#ifndef PLANFUZZ_CLI_CAMPAIGN_REPORTING_FIGURES_H
#define PLANFUZZ_CLI_CAMPAIGN_REPORTING_FIGURES_H

#include "cli/campaign/settings.h"
#include "cli/campaign/triage/results.h"
#include "cli/change/tested.h"

// All are for this run alone.
typedef struct {
  const Settings *settings;
  const Results *results;
  // The explorers'.
  Stats stats;
  // Those of the second tier and of the user's files.
  Stats other_stats;
  // NULL unless the fuzzer has been aiming at one.
  const Change *change;
  double elapsed_s;
  double cpu_s;
  double triage_cpu_s;
  double sanitizer_cpu_s;
  size_t edges;
  size_t edges_total;
  size_t corpus;
  // Cases that the second tier has run, and inputs that wait for it.
  uint64_t cases_run_again;
  size_t unsanitized;
  // Reports that may be bugs of the engine: those that wait, and those that there was no room for.
  size_t untriaged;
  size_t dropped;
  bool has_made_inputs;
  bool is_finishing;
} Figures;

// Reports that the base was found to share, wherever that was.
uint64_t figures_inherited(const Figures *figures);
// Why a pass would not be earned, or NULL.
const char *figures_why_no_verdict(Arena *arena, const Figures *figures);
int figures_exit_status(Arena *arena, const Figures *figures);

#endif
