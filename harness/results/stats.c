#include "harness/results/stats.h"

void stats_add(Stats *total, const Stats *more) {
  for (size_t field = 0; field < sizeof *total / sizeof(uint64_t); field++)
    ((uint64_t *)total)[field] += ((const uint64_t *)more)[field];
}

uint64_t stats_count(const Stats *stats, Verdict verdict) {
  uint64_t count = 0;
  for (size_t oracle = 0; oracle < MAX_ORACLES; oracle++)
    count += stats->verdicts[oracle][verdict];
  return count;
}

uint64_t stats_checks(const Stats *stats) {
  return stats_conclusive(stats) + stats_count(stats, VERDICT_INCONCLUSIVE);
}

uint64_t stats_conclusive(const Stats *stats) {
  return stats_count(stats, VERDICT_AGREE) + stats_count(stats, VERDICT_MISMATCH) +
         stats_count(stats, VERDICT_INHERITED);
}

const char *verdict_name(Verdict verdict) {
  static const char *const names[VERDICT_COUNT] = {"agree", "mismatch", "inconclusive",
                                                   "inherited"};
  return names[verdict];
}
