#include "cli/change/code_map.h"

#include "cli/system/child.h"
#include "cli/system/engines.h"
#include "cli/system/files.h"
#include "cli/system/trial.h"
#include "harness/protocol/board.h"

#include <stdlib.h>
#include <sys/mman.h>

typedef struct {
  // Within the library.
  uintptr_t address;
  uint32_t counter;
} Block;

// In shared memory.
typedef struct {
  size_t n_items;
  Block items[MAX_EDGES];
} Blocks;

static int compare_blocks(const void *a, const void *b) {
  const Block *first = a, *second = b;
  return (first->address > second->address) - (first->address < second->address);
}

static TrialResult list_blocks(TrialChild *child) {
  Blocks *blocks = child->context;
  EngineEdges edges = engine_edges(child->options.engine);
  if (!edges.count || edges.count > MAX_EDGES)
    return TRIAL_CANNOT_RUN;
  for (uint32_t i = 0; i < edges.count; i++)
    blocks->items[blocks->n_items++] = (Block){edges.places[i].address - edges.origin, i};
  qsort(blocks->items, blocks->n_items, sizeof(Block), compare_blocks);
  return TRIAL_PASSES;
}

// The last that starts at or before the address, or NULL.
static const Block *block_at(const Blocks *blocks, uintptr_t address) {
  size_t low = 0, high = blocks->n_items;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (blocks->items[middle].address <= address)
      low = middle + 1;
    else
      high = middle;
  }
  return low ? &blocks->items[low - 1] : NULL;
}

static int compare_edge_lines(const void *a, const void *b) {
  const EdgeLine *first = a, *second = b;
  return first->counter != second->counter ? (int)first->counter - (int)second->counter
                                           : (int)first->line - (int)second->line;
}

static CodeMap sorted_without_repeats(CodeMap map) {
  size_t kept = 0;
  if (map.n_items)
    qsort(map.items, map.n_items, sizeof(EdgeLine), compare_edge_lines);
  for (size_t i = 0; i < map.n_items; i++) {
    if (!kept || compare_edge_lines(&map.items[kept - 1], &map.items[i]))
      map.items[kept++] = map.items[i];
  }
  return (CodeMap){map.items, kept};
}

CodeMap code_map_of(Arena *arena, const EngineBuild *engine) {
  Blocks *blocks = shared_memory(sizeof *blocks);
  Rig rig = {*engine};
  Trial trial = {&rig, NODE(arena, case), .body = list_blocks, .context = blocks};
  if (trial_run(arena, trial).result != TRIAL_PASSES)
    fail("cannot list the edges of %s", engine->library);
  const char *table = engine_product(arena, engine->source, "aimed:lines");
  Strings rows = split_lines(arena, (char *)file_read(arena, table, SIZE_MAX).data);
  CodeMap map = {0};
  FOR_EACH(row, rows.items, rows.n_items) {
    char *rest = NULL;
    const Block *block = block_at(blocks, strtoull(*row, &rest, 16));
    if (block)
      PUSH(arena, &map, items, ((EdgeLine){block->counter, (uint32_t)strtoul(rest, NULL, 10) - 1}));
  }
  munmap(blocks, sizeof *blocks);
  return sorted_without_repeats(map);
}
