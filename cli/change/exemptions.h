// The code of which it would be unfair to ask that a run checks it.
#ifndef PLANFUZZ_CLI_CHANGE_EXEMPTIONS_H
#define PLANFUZZ_CLI_CHANGE_EXEMPTIONS_H

#include "cli/change/outline.h"

// Why a changed line that can run does not count towards the share that a pass needs.
typedef enum {
  NOT_EXEMPT,
  // It is the base's.
  EXEMPT_REMOVED,
  // No statement that could be checked leads to its function.
  EXEMPT_OUT_OF_REACH,
  // It reports or cleans up after an error, a lack of memory or corruption.
  EXEMPT_FAILURE,
  // Another use of the same macro or table counts for it.
  EXEMPT_FURTHER_USE,
  EXEMPTION_COUNT
} Exemption;

// Whether the line is part of a macro or table that is generated, or only stamps the source.
bool is_ignored(const Outline *outline, size_t line);

// A flag for each definition. The outline must say which lines can run. It errs towards false,
// since any mention of a function counts as a call. An extension may call any public function.
const bool *find_out_of_reach(Arena *arena, const Outline *outline, bool has_extensions);

// EXEMPT_OUT_OF_REACH, EXEMPT_FAILURE or NOT_EXEMPT.
Exemption exemption_of_line(Arena *arena, const Outline *outline, const bool *is_out_of_reach,
                            size_t line);

#endif
