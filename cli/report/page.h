// What surrounds the report: its style, its script, and a policy that lets nothing else load or
// run.
#ifndef PLANFUZZ_CLI_REPORT_PAGE_H
#define PLANFUZZ_CLI_REPORT_PAGE_H

#include "grammar/base/arena.h"

const char *whole_page(Arena *arena, const char *body);

#endif
