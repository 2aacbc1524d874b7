// The part of the report that shows a change, with each line coloured by how it was tested.
#ifndef PLANFUZZ_CLI_REPORT_REPORT_CHANGE_H
#define PLANFUZZ_CLI_REPORT_REPORT_CHANGE_H

#include "cli/report/html.h"

// `change` is that member of summary.json, and may be NULL.
void add_change(Text *page, const json_t *change);

#endif
