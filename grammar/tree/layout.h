// Where each type of message keeps its fields, sorted by kind. A walk that read the descriptor
// would look at a dozen fields of every node to find the two or three that it wants.
#ifndef PLANFUZZ_GRAMMAR_TREE_LAYOUT_H
#define PLANFUZZ_GRAMMAR_TREE_LAYOUT_H

#include "grammar/sql.pb-c.h"

#include <stdbool.h>

typedef struct {
  uint16_t offset;
  // Of the count of a repeated field, and otherwise 0.
  uint16_t count_offset;
  const ProtobufCFieldDescriptor *descriptor;
} FieldPlace;

// In the order of the fields' numbers.
typedef struct {
  const FieldPlace *first;
  const FieldPlace *end;
} FieldPlaces;

#define FOR_EACH_PLACE(place, places)                                                              \
  for (const FieldPlace *(place) = (places).first, *end_ = (places).end; (place) != end_; (place)++)

typedef struct {
  const ProtobufCMessageDescriptor *type;
  FieldPlaces children;
  FieldPlaces enums;
  // Single strings, and lists of them.
  FieldPlaces strings;
  FieldPlaces string_lists;
  FieldPlaces byte_arrays;
  // The most that the enums, booleans and numbers take when they are packed.
  size_t most_scalar_bytes;
} Layout;

// A hash table by the descriptor's address, filled as types are met.
enum { LAYOUT_SLOTS = 128 };
extern Layout layout_slots[LAYOUT_SLOTS];
const Layout *layout_search(const ProtobufCMessageDescriptor *type, size_t first_slot);

static inline const Layout *layout_of(const void *node) {
  const ProtobufCMessageDescriptor *type = ((const ProtobufCMessage *)node)->descriptor;
  size_t slot = (uintptr_t)type / 64 % LAYOUT_SLOTS;
  return layout_slots[slot].type == type ? &layout_slots[slot] : layout_search(type, slot);
}

static inline void *field_at(const void *node, unsigned offset) {
  return (char *)node + offset;
}

static inline size_t count_at(const void *node, const FieldPlace *place) {
  return *(size_t *)field_at(node, place->count_offset);
}

#endif
