// The words of the pipe protocol (docs/pipe.md), for both of its ends.
#ifndef PLANFUZZ_ENGINES_PIPE_PROTOCOL_H
#define PLANFUZZ_ENGINES_PIPE_PROTOCOL_H

#include "grammar/base/text.h"
#include "grammar/values/rows.h"

enum { PROTOCOL_VERSION = 1, REPLY_DESCRIPTOR = 3 };

typedef enum {
  CLASS_SYNTAX,
  CLASS_REJECTED,
  CLASS_UNSUPPORTED,
  CLASS_CONSTRAINT,
  CLASS_MISMATCH,
  CLASS_FAILED,
  CLASS_DENIED,
  CLASS_LIMIT,
  CLASS_BUDGET,
  CLASS_ABANDONED,
  CLASS_INTERNAL,
  CLASS_COUNT,
} ErrorClass;

const char *class_name(ErrorClass error_class);
// CLASS_COUNT if there is none of that name.
ErrorClass class_named(const char *name);

// These add a space and then the word.
void write_number_word(Text *line, int64_t number);
void write_value_word(Text *line, const Value *value);

// These return false for a word that is malformed, or NULL.
bool read_number_word(const char *word, int64_t *number);
bool read_value_word(Arena *arena, const char *word, Value *value);

// Cuts the first word off `*rest`, which is NULL after the last. Returns NULL if none is left.
char *next_word(char **rest);

#endif
