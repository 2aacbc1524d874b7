// The lines in which the units (source_map.h) of the engine and the base differ.
//
// A line of code does not differ by its spacing or its comments, nor by the numbers that a
// generator gives to the parts of a grammar.
#ifndef PLANFUZZ_CLI_CHANGE_DIFF_H
#define PLANFUZZ_CLI_CHANGE_DIFF_H

#include "cli/change/outline.h"
#include "harness/protocol/aim.h"

// In each version, `count` lines from the index `first`. If there are none, the other version's
// lines stand before that index.
typedef struct {
  size_t first[VERSION_COUNT];
  size_t count[VERSION_COUNT];
} Hunk;

typedef struct {
  SourceMap maps[VERSION_COUNT];
  Outline outlines[VERSION_COUNT];
  Hunk *hunks;
  size_t n_hunks;
} Diff;

Diff diff_units(Arena *arena, const char *engine_path, const char *base_path);
// Whether that side has more than comments and blank lines.
bool hunk_has_code(const Diff *diff, const Hunk *hunk, Version version);

#endif
