#include "grammar/base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#if ARENA_IS_SANITIZED
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

enum {
  BLOCK_BYTES = 256 * 1024,
  RED_ZONE_BYTES = ARENA_IS_SANITIZED ? 16 : 0,
  // The sanitizer sees a use after arena_free only if the block is really freed.
  MOST_SPARE_BLOCKS = ARENA_IS_SANITIZED ? 0 : 16,
};

struct ArenaBlock {
  ArenaBlock *older;
  size_t capacity;
  char bytes[];
};

// Every case opens and frees arenas, and malloc would map and unmap their blocks each time.
static ArenaBlock *spare_blocks;
static int spare_count;

void exit_out_of_memory(void) {
  fputs("planfuzz: out of memory\n", stderr);
  exit(EXIT_OUT_OF_MEMORY);
}

static ArenaBlock *obtain_block(size_t at_least) {
  ArenaBlock *block = spare_blocks;
  if (block && at_least <= BLOCK_BYTES) {
    spare_blocks = block->older;
    spare_count--;
    return block;
  }
  size_t capacity = at_least > BLOCK_BYTES ? at_least : BLOCK_BYTES;
  block = malloc(sizeof *block + capacity);
  if (!block)
    exit_out_of_memory();
  block->capacity = capacity;
  return block;
}

static void release_newest_block(Arena *arena) {
  ArenaBlock *block = arena->newest;
  arena->newest = block->older;
  if (block->capacity != BLOCK_BYTES || spare_count == MOST_SPARE_BLOCKS) {
    free(block);
    return;
  }
  block->older = spare_blocks;
  spare_blocks = block;
  spare_count++;
}

static size_t room_in(const Arena *arena) {
  return arena->newest ? (size_t)(arena->newest->bytes + arena->newest->capacity - arena->next) : 0;
}

// Under the sanitizer `left` stays 0, so that every allocation comes here for its red zone.
static void move_to(Arena *arena, char *next) {
  arena->next = next;
  arena->left = ARENA_IS_SANITIZED ? 0 : room_in(arena);
}

static void start_newest_block(Arena *arena) {
  ASAN_POISON_MEMORY_REGION(arena->newest->bytes, arena->newest->capacity);
  move_to(arena, arena->newest->bytes);
}

void *arena_take_slowly(Arena *arena, size_t size) {
  size_t needed = (size + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT + RED_ZONE_BYTES;
  if (!arena->newest || needed > room_in(arena)) {
    ArenaBlock *block = obtain_block(needed);
    block->older = arena->newest;
    arena->newest = block;
    start_newest_block(arena);
  }
  char *memory = arena->next;
  move_to(arena, memory + needed);
  ASAN_UNPOISON_MEMORY_REGION(memory, size);
  return memory;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
  char *copy = arena_take(arena, length + 1);
  if (length)
    memcpy(copy, text, length);
  copy[length] = '\0';
  return copy;
}

char *arena_format(Arena *arena, const char *format, ...) {
  char short_text[512];
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(short_text, sizeof short_text, format, arguments) + 1;
  va_end(arguments);
  if (size <= sizeof short_text)
    return arena_copy(arena, short_text, size);
  char *text = arena_take(arena, size);
  va_start(arguments, format);
  vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

char *arena_numbered(Arena *arena, const char *prefix, size_t number) {
  size_t prefix_length = strlen(prefix);
  size_t length = prefix_length + 1;
  for (size_t rest = number; rest >= 10; rest /= 10)
    length++;
  char *text = memcpy(arena_take(arena, length + 1), prefix, prefix_length + 1);
  text[length] = '\0';
  for (; length > prefix_length; number /= 10)
    text[--length] = (char)('0' + number % 10);
  return text;
}

void arena_reset(Arena *arena) {
  if (!arena->newest)
    return;
  while (arena->newest->older)
    release_newest_block(arena);
  start_newest_block(arena);
}

void arena_free(Arena *arena) {
  while (arena->newest)
    release_newest_block(arena);
  *arena = (Arena){0};
}
