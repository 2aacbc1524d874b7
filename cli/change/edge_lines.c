#include "cli/change/edge_lines.h"

#include "cli/system/child.h"
#include "cli/system/engines.h"
#include "cli/system/trial.h"
#include "harness/protocol/board.h"

#include <limits.h>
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

static EdgeLines sorted_without_repeats(EdgeLines lines) {
  size_t kept = 0;
  if (lines.n_items)
    qsort(lines.items, lines.n_items, sizeof(EdgeLine), compare_edge_lines);
  for (size_t i = 0; i < lines.n_items; i++) {
    if (!kept || compare_edge_lines(&lines.items[kept - 1], &lines.items[i]))
      lines.items[kept++] = lines.items[i];
  }
  return (EdgeLines){lines.items, kept};
}

// `row` is what llvm-dwarfdump prints: an address, a line, a column, a file's index, and flags.
static const SourceLine *line_begun(const SourceMap *map, Strings files, const char *row,
                                    uintptr_t *address) {
  enum { LINE, COLUMN, FILE_INDEX, FIELD_COUNT };
  size_t fields[FIELD_COUNT];
  char *rest = NULL;
  *address = strtoull(row, &rest, 16);
  for (size_t i = 0; i < FIELD_COUNT; i++)
    fields[i] = strtoul(rest, &rest, 10);
  return fields[FILE_INDEX] < files.n_items && !strstr(rest, " end_sequence")
             ? source_map_find(map, files.items[fields[FILE_INDEX]], fields[LINE])
             : NULL;
}

// Each object file has a table of its own, which first lists its files. Before DWARF 5 they count
// from 1.
static void note_file(Arena *arena, Strings *files, const char *row) {
  char name[PATH_MAX];
  if (strncmp(row, "debug_line[", strlen("debug_line[")) == 0)
    *files = (Strings){0};
  else if (!files->n_items && strcmp(row, "file_names[  1]:") == 0)
    PUSH(arena, files, items, "");
  else if (sscanf(row, " name: \"%4095[^\"]", name) == 1)
    PUSH(arena, files, items, arena_format(arena, "%s", name));
}

EdgeLines edge_lines_of(Arena *arena, const EngineBuild *engine, const SourceMap *map) {
  Blocks *blocks = shared_memory(sizeof *blocks);
  Rig rig = {*engine};
  Trial trial = {&rig, NODE(arena, case), .body = list_blocks, .context = blocks};
  const char *code =
      engine->is_prebuilt ? engine_product(arena, engine->source, "counted") : engine->library;
  const char *argv[] = {engine_product(arena, engine->source, "tool:llvm-dwarfdump"),
                        "--debug-line", code, NULL};
  Strings rows = split_lines(arena, child_output(arena, (Program){argv}));
  if (!rows.n_items || trial_run(arena, trial).result != TRIAL_PASSES)
    fail("cannot list the edges of %s", engine->library);
  Strings files = {0};
  EdgeLines found = {0};
  // Each row holds from its address up to that of the next.
  const SourceLine *line = NULL;
  uintptr_t start = 0, end = 0;
  FOR_EACH(row, rows.items, rows.n_items) {
    if (strncmp(*row, "0x", 2) != 0) {
      note_file(arena, &files, *row);
      continue;
    }
    const SourceLine *next = line_begun(map, files, *row, &end);
    for (const Block *block = line && start < end ? block_at(blocks, start) : NULL;
         block && block < blocks->items + blocks->n_items && block->address < end; block++)
      PUSH(arena, &found, items, ((EdgeLine){block->counter, (uint32_t)(line - map->lines)}));
    line = next;
    start = end;
  }
  munmap(blocks, sizeof *blocks);
  return sorted_without_repeats(found);
}
