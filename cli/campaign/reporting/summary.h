// summary.json, which adds this run's figures to those of the runs before.
#ifndef PLANFUZZ_CLI_CAMPAIGN_REPORTING_SUMMARY_H
#define PLANFUZZ_CLI_CAMPAIGN_REPORTING_SUMMARY_H

#include "cli/campaign/reporting/figures.h"

typedef struct {
  const char *path;
  // As the runs before left it, or NULL.
  json_t *earlier;
  json_t *timeline;
} Summary;

Summary summary_open(Arena *arena, const char *out);
double summary_earlier_seconds(const Summary *summary);
// Whether the run before had other engines, or may have had.
bool summary_is_of_other_engines(const Summary *summary, const Rig *rig);

void summary_add_to_timeline(Summary *summary, const Figures *figures);
// It has a verdict only if the run `is_over`.
void summary_write(Arena *scratch, const Summary *summary, const Figures *figures, bool is_over);

#endif
