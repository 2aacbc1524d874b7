// A growing string in an arena. Start one with `Text text = {.arena = arena};`.
#ifndef PLANFUZZ_GRAMMAR_BASE_TEXT_H
#define PLANFUZZ_GRAMMAR_BASE_TEXT_H

#include "grammar/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  Arena *arena;
  char *bytes;
  size_t length;
  size_t capacity;
} Text;

// Makes room for `length` more bytes and a terminator.
void text_reserve(Text *text, size_t length);

// These are inline, so that adding a string literal needs neither strlen nor memcpy.
static inline void text_add_bytes(Text *text, const void *bytes, size_t length) {
  if (!length)
    return;
  if (!text->bytes || text->length + length >= text->capacity)
    text_reserve(text, length);
  char *end = text->bytes + text->length;
  text->length += length;
  memcpy(end, bytes, length);
  end[length] = '\0';
}

static inline void text_add(Text *text, const char *string) {
  text_add_bytes(text, string, strlen(string));
}

void text_add_integer(Text *text, int64_t integer);
void text_format(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
// The NUL-terminated contents, valid for as long as the arena.
const char *text_string(const Text *text);

bool is_valid_utf8(const void *bytes, size_t length);

// FNV-1a. Start from HASH_START, and pass the result back in to add more.
#define HASH_START UINT64_C(0xcbf29ce484222325)
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length);

#endif
