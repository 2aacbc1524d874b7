// Which lines of its amalgamation each edge of an engine runs, from the library's line table.
//
// That is as exact as the compiler's record. An optimised build moves and merges code.
#ifndef PLANFUZZ_CLI_CHANGE_CODE_MAP_H
#define PLANFUZZ_CLI_CHANGE_CODE_MAP_H

#include "cli/system/rig.h"

// The builds whose edges can be mapped: each block of code has a counter of its own.
#define AIMED_LIBRARY "aimed:library"
#define AIMED_WORKER "aimed:worker"

typedef struct {
  uint32_t counter;
  // From 0.
  uint32_t line;
} EdgeLine;

typedef struct {
  EdgeLine *items;
  size_t n_items;
} CodeMap;

// Sorted by counter and then by line, without repeats. The library must be an AIMED_LIBRARY.
CodeMap code_map_of(Arena *arena, const EngineBuild *engine);

#endif
