// Which lines of its unit each edge of an engine runs, from the library's line table.
//
// A block that only jumps, as for the side of an `if` that has no code, runs the condition's line.
#ifndef PLANFUZZ_CLI_CHANGE_EDGE_LINES_H
#define PLANFUZZ_CLI_CHANGE_EDGE_LINES_H

#include "cli/system/rig.h"
#include "harness/source/source_map.h"

// The builds whose edges can be mapped: each block of code has a counter of its own.
#define AIMED_LIBRARY "quick:library"

typedef struct {
  uint32_t counter;
  // An index into the map.
  uint32_t line;
} EdgeLine;

typedef struct {
  EdgeLine *items;
  size_t n_items;
} EdgeLines;

// Sorted by counter and then by line, without repeats. The library must be an AIMED_LIBRARY, or
// that of a server that counts edges.
EdgeLines edge_lines_of(Arena *arena, const EngineBuild *engine, const SourceMap *map);

#endif
