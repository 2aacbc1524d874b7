#include "cli/campaign/seeds/suite/test_index.h"

#include "cli/system/files.h"
#include "grammar/base/text.h"
#include "harness/protocol/mapped_file.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>

// ---- Keys ----

LineKey line_key(const SourceLine *line) {
  enum { SHORTEST = 10 };
  const char *text = line->text + strspn(line->text, " \t");
  size_t length = strcspn(text, "\r");
  const char *name = basename(line->file);
  uint64_t hash = hash_bytes(hash_bytes(HASH_START, name, strlen(name)), text, length);
  return length < SHORTEST ? 0 : (LineKey)(hash ^ hash >> 32);
}

static int compare_keys(const void *a, const void *b) {
  const KeyedEdge *first = a, *second = b;
  return (first->key > second->key) - (first->key < second->key);
}

KeyedEdges keyed_edges(Arena *arena, const Change *change) {
  KeyedEdges edges = {0};
  FOR_EACH(pair, change->edge_lines.items, change->edge_lines.n_items) {
    LineKey key = line_key(&change->map.lines[pair->line]);
    if (key)
      PUSH(arena, &edges, items, ((KeyedEdge){key, pair->counter}));
  }
  if (edges.n_items)
    qsort(edges.items, edges.n_items, sizeof(KeyedEdge), compare_keys);
  return edges;
}

LineKeys keys_reached(Arena *arena, KeyedEdges edges, const uint8_t *counters) {
  LineKey *keys = arena_take(arena, edges.n_items * sizeof *keys);
  size_t count = 0;
  FOR_EACH(edge, edges.items, edges.n_items) {
    if (counters[edge->counter] && (!count || keys[count - 1] != edge->key))
      keys[count++] = edge->key;
  }
  return (LineKeys){keys, count};
}

// ---- Entries, each of which is its keys and then their checksum ----

static LineKey checksum(LineKeys keys) {
  LineKey sum = ~(LineKey)keys.n_items;
  FOR_EACH(key, keys.items, keys.n_items) {
    sum += *key;
  }
  return sum;
}

static const char *entry_path(Arena *arena, const TestFile *file) {
  uint64_t hash = hash_bytes(HASH_START, file->text, file->length);
  return cache_path(arena, "tests", arena_format(arena, "%016" PRIx64, hash));
}

LineKeys test_index_load(Arena *arena, const TestFile *file) {
  const char *path = entry_path(arena, file);
  Bytes entry = path_is_file(path) ? map_file(path, O_RDONLY) : (Bytes){0};
  size_t count = entry.size / sizeof(LineKey);
  LineKeys keys = {arena_copy(arena, entry.data, entry.size), count - 1};
  unmap_file(entry);
  return count && keys.items[count - 1] == checksum(keys) ? keys : (LineKeys){0};
}

void test_index_save(const TestFile *file, LineKeys reached) {
  Arena arena = {0};
  Text entry = {.arena = &arena};
  text_add_bytes(&entry, reached.items, reached.n_items * sizeof(LineKey));
  text_add_bytes(&entry, &(LineKey){checksum(reached)}, sizeof(LineKey));
  save_file(entry_path(&arena, file), (Bytes){(uint8_t *)entry.bytes, entry.length});
  arena_free(&arena);
}
