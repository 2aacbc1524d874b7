// What a worker has done. Plain counters, so that they can live in a file that the campaign maps
// too, and be added up as an array of uint64_t.
#ifndef PLANFUZZ_HARNESS_RESULTS_STATS_H
#define PLANFUZZ_HARNESS_RESULTS_STATS_H

#include "grammar/values/reason.h"
#include "harness/results/oracle_set.h"

typedef enum {
  VERDICT_AGREE,
  VERDICT_MISMATCH,
  VERDICT_INCONCLUSIVE,
  // A mismatch in which the base gives the same answers.
  VERDICT_INHERITED,
  VERDICT_COUNT,
} Verdict;

typedef struct {
  uint64_t cases;
  // The cases' own statements, not the oracles'.
  uint64_t statements;
  uint64_t statements_ok;
  uint64_t syntax_errors;
  // Those with a check that is VERDICT_INHERITED.
  uint64_t inherited;
  // A check is one comparison by one oracle.
  uint64_t verdicts[MAX_ORACLES][VERDICT_COUNT];
  uint64_t inconclusive[MAX_ORACLES][REASON_COUNT];
  // Checks of a statement whose filter kept a row, before any aggregation.
  uint64_t checks_nonempty;
  // Pairs of plans that the `plan` oracle tried, and those shown to differ. Only the
  // second kind count as checks.
  uint64_t plan_pairs;
  uint64_t plan_pairs_differing;
  // Queries that succeed and checked writes that compile, and those that the model decides.
  uint64_t model_statements;
  uint64_t model_verdicts;
  // What it has had from the engine: calls and conversions, and tables that it had lost track of.
  uint64_t model_borrowed_calls;
  uint64_t model_tables_read;
  // Those in which the disk has seen it.
  uint64_t cases_with_page_split;
  uint64_t cases_with_overflow;
  uint64_t cases_with_sorter_spill;
} Stats;

void stats_add(Stats *total, const Stats *more);
uint64_t stats_count(const Stats *stats, Verdict verdict);
uint64_t stats_checks(const Stats *stats);
uint64_t stats_conclusive(const Stats *stats);

// In lower case, as in summary.json and reports.
const char *verdict_name(Verdict verdict);

#endif
