// What a campaign says on the terminal: the status line and the closing words.
#ifndef PLANFUZZ_CLI_CAMPAIGN_REPORTING_PROGRESS_H
#define PLANFUZZ_CLI_CAMPAIGN_REPORTING_PROGRESS_H

#include "cli/campaign/reporting/figures.h"

// Every second on a terminal, and now and then in a log.
bool progress_is_due(void);
// For what comes before the fuzzing.
void progress_show_step(const char *step);
void progress_show(Arena *scratch, const Figures *figures);
// If there is no verdict, the last line says why.
void progress_conclude(Arena *scratch, const Figures *figures);

#endif
