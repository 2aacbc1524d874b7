// report.html: one page that needs nothing else, made from the files of an out folder.
#ifndef PLANFUZZ_CLI_REPORT_REPORT_H
#define PLANFUZZ_CLI_REPORT_REPORT_H

#include "grammar/base/arena.h"

void report_write(Arena *arena, const char *out);

#endif
