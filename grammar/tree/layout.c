#include "grammar/tree/layout.h"

#include <assert.h>

enum { MOST_FIELDS = 512 };

Layout layout_slots[LAYOUT_SLOTS];
static FieldPlace places[MOST_FIELDS];
static size_t place_count;

typedef enum { SINGLE = 1, REPEATED = 2 } Labels;

static FieldPlaces gather(const ProtobufCMessageDescriptor *type, ProtobufCType kind,
                          unsigned labels) {
  const FieldPlace *first = places + place_count;
  for (unsigned i = 0; i < type->n_fields; i++) {
    const ProtobufCFieldDescriptor *field = &type->fields[i];
    Labels label = field->label == PROTOBUF_C_LABEL_REPEATED ? REPEATED : SINGLE;
    if (field->type != kind || !(label & labels))
      continue;
    assert(place_count < MOST_FIELDS);
    places[place_count++] = (FieldPlace){
        (uint16_t)field->offset, label == REPEATED ? (uint16_t)field->quantifier_offset : 0, field};
  }
  return (FieldPlaces){first, places + place_count};
}

// A key and a value. An enum is taken to be in shape, and so to have one of its type's values.
static size_t most_packed_bytes(const ProtobufCFieldDescriptor *field) {
  enum { ONE_BYTE_IDS = 16, ONE_BYTE_VALUES = 128, LONGEST_VARINT = 10 };
  const ProtobufCEnumDescriptor *values = field->descriptor;
  size_t key = field->id < ONE_BYTE_IDS ? 1 : 2;
  if (field->type == PROTOBUF_C_TYPE_MESSAGE || field->type == PROTOBUF_C_TYPE_STRING)
    return 0;
  // Only messages and strings come in lists: tree.h takes every list for one of pointers.
  assert(field->label != PROTOBUF_C_LABEL_REPEATED);
  switch (field->type) {
  case PROTOBUF_C_TYPE_BYTES: return 0;
  case PROTOBUF_C_TYPE_BOOL: return key + 1;
  case PROTOBUF_C_TYPE_ENUM:
    return key + (values->values[values->n_values - 1].value < ONE_BYTE_VALUES ? 1 : 2);
  default: return key + LONGEST_VARINT;
  }
}

static Layout describe(const ProtobufCMessageDescriptor *type) {
  Layout layout = {type};
  layout.children = gather(type, PROTOBUF_C_TYPE_MESSAGE, SINGLE | REPEATED);
  layout.enums = gather(type, PROTOBUF_C_TYPE_ENUM, SINGLE);
  layout.strings = gather(type, PROTOBUF_C_TYPE_STRING, SINGLE);
  layout.string_lists = gather(type, PROTOBUF_C_TYPE_STRING, REPEATED);
  layout.byte_arrays = gather(type, PROTOBUF_C_TYPE_BYTES, SINGLE);
  for (unsigned i = 0; i < type->n_fields; i++)
    layout.most_scalar_bytes += most_packed_bytes(&type->fields[i]);
  return layout;
}

const Layout *layout_search(const ProtobufCMessageDescriptor *type, size_t first_slot) {
  size_t slot = first_slot;
  while (layout_slots[slot].type && layout_slots[slot].type != type)
    slot = (slot + 1) % LAYOUT_SLOTS;
  if (!layout_slots[slot].type)
    layout_slots[slot] = describe(type);
  return &layout_slots[slot];
}
