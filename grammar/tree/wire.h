// Cases as bytes: what the fuzzer mutates and what users save.
#ifndef PLANFUZZ_GRAMMAR_TREE_WIRE_H
#define PLANFUZZ_GRAMMAR_TREE_WIRE_H

#include "grammar/tree/tree.h"

typedef struct {
  uint8_t *data;
  size_t size;
} Bytes;

enum {
  // Messages within messages. It bounds every recursion over a tree, and leaves room for
  // SQLite's own limit of 1,000 on the depth of an expression.
  MAX_TREE_DEPTH = 1200,
  // What the fuzz targets accept. `check` and `show` take larger cases.
  MAX_FUZZ_INPUT_BYTES = 32 * 1024,
  MAX_FUZZ_STATEMENTS = 200,
};

// Returns a well-shaped case (shape.h), or NULL if the bytes are not a Case or nest too deeply.
// Names may still be wrong: see repair.h.
Case *case_unpack(Arena *arena, const uint8_t *data, size_t size);
Bytes case_pack(Arena *arena, const Case *script);

// The same for any message that planfuzz itself has packed. Nothing is checked or mended.
void *message_unpack(Arena *arena, const ProtobufCMessageDescriptor *type, Bytes bytes);
Bytes message_pack(Arena *arena, const ProtobufCMessage *message);

// How many of the first statements of a well-shaped case would pack into `max_size` bytes, within
// the limits above. It packs nothing.
size_t case_statements_that_fit(const Case *script, size_t max_size);

#endif
