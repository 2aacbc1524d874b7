#include "grammar/base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 256 * 1024, ALIGNMENT = 8, FIRST_CAPACITY = 4 };

struct ArenaBlock {
  ArenaBlock *older;
  size_t used;
  size_t capacity;
  char bytes[];
};

void exit_out_of_memory(void) {
  fputs("planfuzz: out of memory\n", stderr);
  exit(EXIT_OUT_OF_MEMORY);
}

static void add_block(Arena *arena, size_t at_least) {
  size_t capacity = at_least > BLOCK_BYTES ? at_least : BLOCK_BYTES;
  ArenaBlock *block = malloc(sizeof *block + capacity);
  if (!block)
    exit_out_of_memory();
  block->older = arena->newest;
  block->used = 0;
  block->capacity = capacity;
  arena->newest = block;
}

static void *take(Arena *arena, size_t size) {
  size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (!arena->newest || arena->newest->capacity - arena->newest->used < size)
    add_block(arena, size);
  void *memory = arena->newest->bytes + arena->newest->used;
  arena->newest->used += size;
  return memory;
}

void *arena_alloc(Arena *arena, size_t size) {
  return memset(take(arena, size), 0, size);
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
  void *copy = take(arena, size);
  return size ? memcpy(copy, data, size) : copy;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
  char *copy = take(arena, length + 1);
  if (length)
    memcpy(copy, text, length);
  copy[length] = '\0';
  return copy;
}

char *arena_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char *text = take(arena, size);
  va_start(arguments, format);
  vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

void *arena_grow(Arena *arena, void *items, size_t count, size_t item_size) {
  if (count == 0)
    return take(arena, FIRST_CAPACITY * item_size);
  if (count < FIRST_CAPACITY || (count & (count - 1)) != 0)
    return items;
  return memcpy(take(arena, 2 * count * item_size), items, count * item_size);
}

void arena_reset(Arena *arena) {
  while (arena->newest && arena->newest->older) {
    ArenaBlock *block = arena->newest;
    arena->newest = block->older;
    free(block);
  }
  if (arena->newest)
    arena->newest->used = 0;
}

void arena_free(Arena *arena) {
  arena_reset(arena);
  free(arena->newest);
  arena->newest = NULL;
}
