// The lines that run on behalf of a changed line that has no code of its own.
//
// A macro or a table is traced, through other macros and tables, to the lines that name it. A row
// that names a function is traced to the start of that function instead. The label of a case, such
// as that of a grammar rule's action, is traced to the first line after it, and the later lines of
// a statement to its first.
#ifndef PLANFUZZ_CLI_CHANGE_USES_H
#define PLANFUZZ_CLI_CHANGE_USES_H

#include "cli/change/diff.h"

typedef struct {
  Version version;
  // An index into that version's lines. It can run.
  size_t line;
  // What was changed, such as the name of the macro.
  const char *of;
  // The uses of one macro or table share this number, which is below `n_causes`.
  size_t cause;
} Use;

typedef struct {
  Use *items;
  size_t n_items;
  size_t n_causes;
} Uses;

// The outlines must say which lines can run. A line may be listed more than once.
Uses trace_uses(Arena *arena, const Diff *diff);

#endif
