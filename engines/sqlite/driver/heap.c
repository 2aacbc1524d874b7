#include "engines/sqlite/driver/heap.h"

#include "grammar/base/arena.h"
#include "harness/driver/driver.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

extern void address_sanitizer(void) __asm__("__asan_init") __attribute__((weak));
extern void memory_sanitizer(void) __asm__("__msan_init") __attribute__((weak));

enum {
  CHUNK_BYTES = 1 << 20,
  GUARD_BYTES = 1 << 16,
  MOST_SPARE_CHUNKS = 16,
  MOST_HEAPS_KEPT = 32,
  // Sizes go up in steps of 16 bytes at first, and then in eighths of each power of two.
  STEP = 16,
  STEPS_PER_DOUBLING = 8,
  LARGEST_POOLED = 1 << 17,
  SIZE_CLASSES = 96,
};

typedef enum { POOLED = 0x706f6f6c, FROM_MALLOC = 0x6d616c6c, FREED = 0x66726565 } Mark;

typedef struct {
  int32_t size;
  Mark mark;
} Header;

typedef struct FreeBlock FreeBlock;
struct FreeBlock {
  Header header;
  FreeBlock *next;
};

typedef struct Chunk Chunk;
struct Chunk {
  Chunk *older;
  size_t used;
  char bytes[];
};

struct Heap {
  size_t limit;
  size_t in_use;
  uint64_t calls;
  uint64_t failing_call;
  bool has_refused;
  bool pools_blocks;
  Chunk *newest;
  FreeBlock *free_blocks[SIZE_CLASSES];
};

static Heap lasting_heap = {.limit = SIZE_MAX};
static Heap *current = &lasting_heap;
static Chunk *spare_chunks;
static size_t n_spare_chunks;

// ---- Chunks ----

// A guard at each end stops a runaway write before it reaches anything else.
static Chunk *obtain_chunk(void) {
  Chunk *chunk = spare_chunks;
  if (chunk) {
    spare_chunks = chunk->older;
    n_spare_chunks--;
    return chunk;
  }
  char *area =
      mmap(NULL, CHUNK_BYTES + 2 * GUARD_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (area == MAP_FAILED || mprotect(area + GUARD_BYTES, CHUNK_BYTES, PROT_READ | PROT_WRITE) != 0)
    return NULL;
  return (Chunk *)(area + GUARD_BYTES);
}

static void release_chunk(Chunk *chunk) {
  if (n_spare_chunks == MOST_SPARE_CHUNKS) {
    munmap((char *)chunk - GUARD_BYTES, CHUNK_BYTES + 2 * GUARD_BYTES);
    return;
  }
  memset(chunk, 0, sizeof *chunk + chunk->used);
  chunk->older = spare_chunks;
  spare_chunks = chunk;
  n_spare_chunks++;
}

bool heap_may_pool(void) {
  return !address_sanitizer && !memory_sanitizer;
}

Heap *heap_open(size_t limit, bool pools_blocks) {
  Heap *heap = calloc(1, sizeof *heap);
  if (!heap)
    exit_out_of_memory();
  heap->limit = limit;
  heap->pools_blocks = pools_blocks;
  return heap;
}

void heap_close(Heap *heap) {
  // A block that is left may be something that the engine makes once and keeps. If that happens
  // again and again, it is a leak.
  bool is_kept = heap->in_use && engines_count_leftovers() < MOST_HEAPS_KEPT;
  if (heap->in_use)
    engine_note_leftover();
  while (!is_kept && heap->newest) {
    Chunk *chunk = heap->newest;
    heap->newest = chunk->older;
    release_chunk(chunk);
  }
  free(heap);
  current = &lasting_heap;
}

void heap_select(Heap *heap) {
  current = heap ? heap : &lasting_heap;
}

void heap_begin_fault(Heap *heap, uint64_t failing_call) {
  heap->calls = 0;
  heap->failing_call = failing_call;
}

uint64_t heap_end_fault(Heap *heap) {
  heap->failing_call = 0;
  return heap->calls;
}

bool heap_has_refused(const Heap *heap) {
  return heap->has_refused;
}

static void *refuse(void) {
  current->has_refused = true;
  return NULL;
}

static bool is_due_to_fail(void) {
  return ++current->calls == current->failing_call;
}

// ---- Blocks ----

// Rounds `*bytes` up to the size of its class.
static size_t size_class(size_t *bytes) {
  size_t steps = (*bytes - 1) / STEP;
  int shift = steps < 2 * STEPS_PER_DOUBLING ? 0 : 60 - __builtin_clzll(steps);
  *bytes = (((steps >> shift) + 1) << shift) * STEP;
  return (size_t)shift * STEPS_PER_DOUBLING + (steps >> shift);
}

static Header *take_pooled(size_t bytes) {
  FreeBlock **list = &current->free_blocks[size_class(&bytes)];
  FreeBlock *block = *list;
  if (block) {
    *list = block->next;
    return &block->header;
  }
  Chunk *chunk = current->newest;
  if (!chunk || sizeof *chunk + chunk->used + bytes > CHUNK_BYTES) {
    if (!(chunk = obtain_chunk()))
      return NULL;
    chunk->older = current->newest;
    current->newest = chunk;
  }
  chunk->used += bytes;
  return (Header *)(chunk->bytes + chunk->used - bytes);
}

static Header *header_of(void *memory) {
  Header *header = (Header *)memory - 1;
  if (header->mark != POOLED && header->mark != FROM_MALLOC)
    abort();
  return header;
}

int heap_block_size(void *memory) {
  return memory ? ((Header *)memory)[-1].size : 0;
}

void *heap_allocate(int size) {
  size_t bytes = sizeof(Header) + (size_t)size;
  if (is_due_to_fail() || current->in_use + (size_t)size > current->limit)
    return refuse();
  bool is_pooled = current->pools_blocks && bytes <= LARGEST_POOLED;
  Header *header = is_pooled ? take_pooled(bytes) : malloc(bytes);
  if (!header)
    return refuse();
  *header = (Header){size, is_pooled ? POOLED : FROM_MALLOC};
  current->in_use += (size_t)size;
  return header + 1;
}

void heap_free(void *memory) {
  if (!memory)
    return;
  Header *header = header_of(memory);
  size_t size = (size_t)header->size;
  // It may be one that an engine has kept from before this heap.
  current->in_use -= size < current->in_use ? size : current->in_use;
  if (header->mark == FROM_MALLOC) {
    free(header);
    return;
  }
  size_t bytes = sizeof(Header) + size;
  FreeBlock **list = &current->free_blocks[size_class(&bytes)];
  *(FreeBlock *)header = (FreeBlock){{header->size, FREED}, *list};
  *list = (FreeBlock *)header;
}

static void *resize_with_malloc(Header *header, int size) {
  size_t after = current->in_use + (size_t)size - (size_t)header->size;
  bool fits = size <= header->size || after <= current->limit;
  if (is_due_to_fail() || !fits || !(header = realloc(header, sizeof *header + (size_t)size)))
    return refuse();
  current->in_use = after;
  header->size = size;
  return header + 1;
}

void *heap_resize(void *memory, int size) {
  if (!memory)
    return heap_allocate(size);
  Header *header = header_of(memory);
  if (header->mark == FROM_MALLOC)
    return resize_with_malloc(header, size);
  void *moved = heap_allocate(size);
  if (!moved)
    return NULL;
  memcpy(moved, memory, (size_t)(size < header->size ? size : header->size));
  heap_free(memory);
  return moved;
}
