// A script that is made of blocks: the records of a sqllogictest file, or the pieces of SQL in an
// engine's own form of test. Each is parsed by itself, as the engine would get it.
#ifndef PLANFUZZ_HARNESS_SCRIPT_BLOCKS_H
#define PLANFUZZ_HARNESS_SCRIPT_BLOCKS_H

#include "harness/script/directives.h"

// Where a statement stands in its block.
typedef struct {
  // An error ends a block, so it does not run if the one before it has failed.
  bool continues_block;
  bool may_fail;
} BlockPlace;

typedef struct {
  Script script;
  // For each statement.
  Expectations **expectations;
  size_t n_expectations;
  BlockPlace *places;
  size_t n_places;
  // Of an engine's own test: the index of each statement that starts on a new database.
  size_t *sections;
  size_t n_sections;
} Blocks;

// `expected` is copied, and may be NULL.
void blocks_add(Arena *arena, Blocks *blocks, ScriptStatement statement, BlockPlace place,
                const Expectations *expected);

#endif
