// The lines in which the amalgamations of the engine and the base differ.
#ifndef PLANFUZZ_CLI_CHANGE_DIFF_H
#define PLANFUZZ_CLI_CHANGE_DIFF_H

#include "grammar/base/string_list.h"
#include "harness/protocol/aim.h"

typedef struct {
  const char *text;
  // The source file that the amalgamation took it from, without folders, and its number there.
  const char *file;
  size_t number;
} SourceLine;

typedef struct {
  SourceLine *items;
  size_t n_items;
} SourceLines;

// In each version, `count` lines from the index `first`. If there are none, the other version's
// lines stand before that index.
typedef struct {
  size_t first[VERSION_COUNT];
  size_t count[VERSION_COUNT];
} Hunk;

typedef struct {
  SourceLines lines[VERSION_COUNT];
  Hunk *hunks;
  size_t n_hunks;
} Diff;

SourceLines lines_of_amalgamation(Arena *arena, char *text);
// `scratch_path` is a file that may be overwritten.
Diff diff_amalgamations(Arena *arena, const char *engine_path, const char *base_path,
                        const char *scratch_path);

#endif
