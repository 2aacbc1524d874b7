// Statements' records, for people to read.
#ifndef PLANFUZZ_CLI_CHECK_RECORD_TEXT_H
#define PLANFUZZ_CLI_CHECK_RECORD_TEXT_H

#include "cli/check/record.h"

// A line is held back while the next statements might say the same, so that the rows of a dump
// take one line and not thousands. Start with `TextReport report = {.path = path};`.
typedef struct {
  const char *path;
  Arena scratch;
  char *held;
  size_t repeats;
  size_t first_line;
  size_t last_line;
} TextReport;

void report_statement(TextReport *report, const Record *record);
// Prints what is held back, and frees the report's memory. It can still be used afterwards.
void report_flush(TextReport *report);

#endif
