// Rows as a .sqltest file writes them: a line for each, with | between its values.
#ifndef PLANFUZZ_HARNESS_SCRIPT_SQLTEST_ROWS_H
#define PLANFUZZ_HARNESS_SCRIPT_SQLTEST_ROWS_H

#include "harness/script/sqltest.h"

// Each line ends in a line break. NULL is empty, a real has 15 digits, and a blob is read as UTF-8.
// A NUL, which no such file can hold, is shown as U+2400.
void sqltest_print_rows(Text *out, const Rows *rows);

// Whether what has been printed meets EXPECTS_LINES or EXPECTS_SET_OF_LINES.
bool sqltest_lines_match(Arena *arena, OutputDemand demand, const char *expected,
                         const char *printed);
// As a pattern sees it: without its last line break.
const char *sqltest_joined(Arena *arena, const char *printed);

#endif
