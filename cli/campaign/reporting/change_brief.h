// The account of a change (cli/change/account.h) on a terminal.
#ifndef PLANFUZZ_CLI_CAMPAIGN_REPORTING_CHANGE_BRIEF_H
#define PLANFUZZ_CLI_CAMPAIGN_REPORTING_CHANGE_BRIEF_H

#include "cli/report/brief.h"

// All of it if that fits the room. Otherwise what was not tested, from the function with the most
// of that, and one sample. The totals follow in any case.
const char *change_brief(Arena *arena, const json_t *account, Screen room);

#endif
