// The lines in which the units (source_map.h) of the engine and the base differ.
#ifndef PLANFUZZ_CLI_CHANGE_DIFF_H
#define PLANFUZZ_CLI_CHANGE_DIFF_H

#include "harness/protocol/aim.h"
#include "harness/source/source_map.h"

// In each version, `count` lines from the index `first`. If there are none, the other version's
// lines stand before that index.
typedef struct {
  size_t first[VERSION_COUNT];
  size_t count[VERSION_COUNT];
} Hunk;

typedef struct {
  SourceMap maps[VERSION_COUNT];
  Hunk *hunks;
  size_t n_hunks;
} Diff;

Diff diff_units(Arena *arena, const char *engine_path, const char *base_path);

#endif
