// Which lines of the engine each test file has been seen to run, kept in the cache.
//
// An entry is named by the file's content, and knows a line by its text and its file's name. So it
// still holds after edits, at nearby commits and in other builds. It is only a hint: an entry that
// is missing, stale or damaged costs time and nothing else. Entries are replaced whole, so runs may
// share them, and nothing here fails if the cache cannot be written.
#ifndef PLANFUZZ_CLI_CAMPAIGN_SEEDS_SUITE_TEST_INDEX_H
#define PLANFUZZ_CLI_CAMPAIGN_SEEDS_SUITE_TEST_INDEX_H

#include "cli/campaign/seeds/suite/test_files.h"
#include "cli/change/change.h"

typedef uint32_t LineKey;

// 0 for a line that is too short to tell anything, such as "break;".
LineKey line_key(const SourceLine *line);

typedef struct {
  const LineKey *items;
  size_t n_items;
} LineKeys;

typedef struct {
  LineKey key;
  uint32_t counter;
} KeyedEdge;

typedef struct {
  KeyedEdge *items;
  size_t n_items;
} KeyedEdges;

// Each of the engine's edges with each line that it runs.
KeyedEdges keyed_edges(Arena *arena, const Change *change);
// The lines of those whose counters are not 0, without repeats.
LineKeys keys_reached(Arena *arena, KeyedEdges edges, const uint8_t *counters);

// It has no items if there is no sound entry.
LineKeys test_index_load(Arena *arena, const TestFile *file);
void test_index_save(const TestFile *file, LineKeys reached);

#endif
