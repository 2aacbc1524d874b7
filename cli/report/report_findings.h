// The part of the report that shows findings.
#ifndef PLANFUZZ_CLI_REPORT_REPORT_FINDINGS_H
#define PLANFUZZ_CLI_REPORT_REPORT_FINDINGS_H

#include "cli/findings/findings.h"
#include "cli/report/html.h"

// The controls that report.js hides findings by.
void add_filters(Text *page, Findings findings);
// Under the heading, by the file and the function of their first suspect. Nothing if there are
// none.
void add_findings_by_place(Text *page, const char *heading, Findings findings);
// Each under the known finding that it resembles. `known_hits` is that member of summary.json.
void add_findings_by_known(Text *page, Findings findings, json_t *known_hits);

#endif
