// Memory for one input: allocated piecemeal, released at once.
//
// Allocation never fails (the process exits when memory is exhausted) and memory comes zeroed.
// A zeroed Arena is empty and ready for use. Arenas share a list of spare blocks, so all of them
// must be used from one thread.
//
// Under AddressSanitizer a poisoned red zone follows each allocation, and a reset poisons all that
// it forgets. An Arena looks the same with and without the sanitizer.
#ifndef PLANFUZZ_GRAMMAR_BASE_ARENA_H
#define PLANFUZZ_GRAMMAR_BASE_ARENA_H

#include <stddef.h>
#include <string.h>

#if __has_feature(address_sanitizer)
#define ARENA_IS_SANITIZED 1
#else
#define ARENA_IS_SANITIZED 0
#endif

typedef struct ArenaBlock ArenaBlock;

typedef struct {
  ArenaBlock *newest;
  // What arena_take may hand out of the newest block by itself.
  char *next;
  size_t left;
} Arena;

// An exit and not an abort, so that no supervisor takes it for a crash of the engine.
enum { EXIT_OUT_OF_MEMORY = 71 };
_Noreturn void exit_out_of_memory(void);

enum { ARENA_ALIGNMENT = 8 };
void *arena_take_slowly(Arena *arena, size_t size);

// Memory that is not zeroed, for a caller who fills all of it.
static inline void *arena_take(Arena *arena, size_t size) {
  if (size >= arena->left)
    return arena_take_slowly(arena, size);
  size_t rounded = (size + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
  char *memory = arena->next;
  arena->next += rounded;
  arena->left -= rounded;
  return memory;
}

static inline void *arena_alloc(Arena *arena, size_t size) {
  return memset(arena_take(arena, size), 0, size);
}

static inline void *arena_copy(Arena *arena, const void *data, size_t size) {
  void *copy = arena_take(arena, size);
  return size ? memcpy(copy, data, size) : copy;
}

// A NUL-terminated copy of `length` bytes.
char *arena_text(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));

// `prefix` and then the number, at a tenth of the cost of arena_format.
char *arena_numbered(Arena *arena, const char *prefix, size_t number);

// Forgets every allocation, and keeps one block for the next input.
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#define NEW(arena, Type) ((Type *)arena_alloc((arena), sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc((arena), sizeof(Type) * (count)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// A loop with `item` pointing at each of `count` items. An empty array may be NULL.
#define FOR_EACH(item, items, count)                                                               \
  for (const __typeof__(*(items)) *(item) = (items); (item) && (item) < (items) + (count); (item)++)

// Returns an array with the `count` items of `items` and room for one more. Capacity is implied
// by the count, so `items` must have been built up from empty by this function.
static inline void *arena_grow(Arena *arena, void *items, size_t count, size_t item_size) {
  enum { FIRST_CAPACITY = 4 };
  if (count == 0)
    return arena_take(arena, FIRST_CAPACITY * item_size);
  if (count < FIRST_CAPACITY || (count & (count - 1)) != 0)
    return items;
  return memcpy(arena_take(arena, 2 * count * item_size), items, count * item_size);
}

// Appends to `owner->field`, counted by `owner->n_field`, in amortised constant time. The array
// must have been built by PUSH alone: for a tree that came from elsewhere, use APPEND (tree.h).
#define PUSH(arena, owner, field, item)                                                            \
  do {                                                                                             \
    __typeof__(*(owner)->field) pushed_ = item;                                                    \
    (owner)->field =                                                                               \
        arena_grow((arena), (owner)->field, (owner)->n_##field, sizeof(__typeof__(pushed_)));      \
    (owner)->field[(owner)->n_##field++] = pushed_;                                                \
  } while (0)

#endif
