// The code of which it would be unfair to ask that a run checks it.
#ifndef PLANFUZZ_CLI_CHANGE_EXEMPTIONS_H
#define PLANFUZZ_CLI_CHANGE_EXEMPTIONS_H

#include "cli/change/outline.h"

#include <regex.h>

// Why a changed line that can run does not count towards the share that a pass needs.
typedef enum {
  NOT_EXEMPT,
  // It is the base's.
  EXEMPT_REMOVED,
  // No statement leads to its function.
  EXEMPT_OUT_OF_REACH,
  // It reports or cleans up after an error, a lack of memory or corruption.
  EXEMPT_FAILURE,
  // Another use of the same macro or table counts for it.
  EXEMPT_FURTHER_USE,
  EXEMPTION_COUNT
} Exemption;

typedef struct {
  const Outline *outline;
  // For each definition.
  bool *is_out_of_reach;
  regex_t failure_statement;
  regex_t failure_test;
} Exemptions;

// The outline must say which lines can run. An extension may call any public function.
Exemptions exemptions_open(Arena *arena, const Outline *outline, bool has_extensions);
void exemptions_close(Exemptions *exemptions);

// EXEMPT_OUT_OF_REACH, EXEMPT_FAILURE or NOT_EXEMPT. The first errs towards the last, since any
// mention of a function counts as a call.
Exemption exemption_of_line(Arena *arena, const Exemptions *exemptions, size_t line);

#endif
