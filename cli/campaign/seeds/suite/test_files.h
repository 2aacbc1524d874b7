// The test files of the engine's checkout, and which of their lines the change touches.
#ifndef PLANFUZZ_CLI_CAMPAIGN_SEEDS_SUITE_TEST_FILES_H
#define PLANFUZZ_CLI_CAMPAIGN_SEEDS_SUITE_TEST_FILES_H

#include "cli/system/rig.h"

typedef struct {
  // From the root of the checkout.
  const char *path;
  // With LF for its line ends. Of a long file that is not touched, it is only the start.
  const char *text;
  size_t length;
  // The first and the last line that differ from the base's file. Both are 0 if none does, or if
  // the base has no tests.
  size_t first_touched;
  size_t last_touched;
} TestFile;

typedef struct {
  TestFile *items;
  size_t n_items;
} TestFiles;

// Always in the same order. A file that cannot be read, or is huge, is left out.
TestFiles test_files_read(Arena *arena, const Rig *rig);

#endif
