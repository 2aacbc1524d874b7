#include "grammar/tree/tree.h"

#include <string.h>

static const ProtobufCMessageDescriptor *type_of(const void *node) {
  return ((const ProtobufCMessage *)node)->descriptor;
}

static void *member(const void *node, unsigned offset) {
  return (char *)node + offset;
}

void *tree_new(Arena *arena, const ProtobufCMessageDescriptor *type) {
  ProtobufCMessage *node = arena_alloc(arena, type->sizeof_message);
  type->message_init(node);
  return node;
}

void *tree_open_gap(Arena *arena, const void *pointers, size_t count, size_t index) {
  void *const *old = pointers;
  void **items = NEW_ARRAY(arena, void *, count + 1);
  for (size_t i = 0; i < count; i++)
    items[i + (i >= index)] = old[i];
  return items;
}

void *tree_close_gap(Arena *arena, const void *pointers, size_t count, size_t index) {
  void *const *old = pointers;
  void **items = NEW_ARRAY(arena, void *, count);
  for (size_t i = 0; i + 1 < count; i++)
    items[i] = old[i + (i >= index)];
  return items;
}

Slots tree_slots(const void *node, const ProtobufCFieldDescriptor *field) {
  void **slot = member(node, field->offset);
  if (field->label == PROTOBUF_C_LABEL_REPEATED)
    return (Slots){*slot, *(size_t *)member(node, field->quantifier_offset)};
  return (Slots){slot, *slot != NULL};
}

void tree_remove(Arena *arena, void *node, const ProtobufCFieldDescriptor *field, size_t first,
                 size_t count) {
  void **slot = member(node, field->offset);
  if (field->label != PROTOBUF_C_LABEL_REPEATED) {
    *slot = NULL;
    return;
  }
  size_t *total = member(node, field->quantifier_offset);
  void **items = arena_copy(arena, *slot, *total * sizeof(void *));
  *total -= count;
  memmove(items + first, items + first + count, (*total - first) * sizeof(void *));
  *slot = items;
}

void tree_overwrite(void *node, const void *source) {
  memmove(node, source, type_of(source)->sizeof_message);
}

void *tree_shallow(Arena *arena, const void *node) {
  return arena_copy(arena, node, type_of(node)->sizeof_message);
}

void *tree_rewrite(Arena *arena, const void *node, TreeRewriter *rewrite, void *context) {
  if (!node)
    return NULL;
  void *copy = rewrite ? rewrite(node, context) : NULL;
  if (copy)
    return copy;
  copy = tree_shallow(arena, node);
  const ProtobufCMessageDescriptor *type = type_of(node);
  for (const ProtobufCFieldDescriptor *field = type->fields; field < type->fields + type->n_fields;
       field++) {
    bool repeated = field->label == PROTOBUF_C_LABEL_REPEATED;
    if (!repeated && field->type != PROTOBUF_C_TYPE_MESSAGE)
      continue;
    Slots slots = tree_slots(copy, field);
    if (repeated && slots.count) {
      slots.items = arena_copy(arena, slots.items, slots.count * sizeof(void *));
      *(void **)member(copy, field->offset) = slots.items;
    }
    for (size_t i = 0; field->type == PROTOBUF_C_TYPE_MESSAGE && i < slots.count; i++)
      slots.items[i] = tree_rewrite(arena, slots.items[i], rewrite, context);
  }
  return copy;
}

void *tree_clone(Arena *arena, const void *node) {
  return tree_rewrite(arena, node, NULL, NULL);
}

typedef struct {
  const void *target;
  const void *replacement;
} Swap;

static void *swap_target(const void *node, void *context) {
  const Swap *swap = context;
  return node == swap->target ? (void *)swap->replacement : NULL;
}

void *tree_with(Arena *arena, const void *root, const void *target, const void *replacement) {
  return tree_rewrite(arena, root, swap_target, &(Swap){target, replacement});
}

static bool slots_equal(const void *a, const void *b, const ProtobufCFieldDescriptor *field) {
  Slots left = tree_slots(a, field);
  Slots right = tree_slots(b, field);
  if (left.count != right.count)
    return false;
  for (size_t i = 0; i < left.count; i++) {
    if (field->type == PROTOBUF_C_TYPE_STRING ? strcmp(left.items[i], right.items[i]) != 0
                                              : !tree_equal(left.items[i], right.items[i]))
      return false;
  }
  return true;
}

static bool field_equal(const void *a, const void *b, const ProtobufCFieldDescriptor *field) {
  const void *left = member(a, field->offset);
  const void *right = member(b, field->offset);
  switch (field->type) {
  case PROTOBUF_C_TYPE_MESSAGE:
  case PROTOBUF_C_TYPE_STRING: return slots_equal(a, b, field);
  case PROTOBUF_C_TYPE_BYTES: {
    const ProtobufCBinaryData *x = left;
    const ProtobufCBinaryData *y = right;
    return x->len == y->len && (x->len == 0 || memcmp(x->data, y->data, x->len) == 0);
  }
  case PROTOBUF_C_TYPE_SINT64: return *(const int64_t *)left == *(const int64_t *)right;
  default: return *(const int32_t *)left == *(const int32_t *)right;
  }
}

bool tree_equal(const void *a, const void *b) {
  if (!a || !b || a == b)
    return a == b;
  const ProtobufCMessageDescriptor *type = type_of(a);
  if (type != type_of(b))
    return false;
  for (unsigned i = 0; i < type->n_fields; i++) {
    if (!field_equal(a, b, &type->fields[i]))
      return false;
  }
  return true;
}

void tree_walk(const void *node, TreeVisitor *visit, void *context) {
  if (!node || !visit((void *)node, context))
    return;
  const ProtobufCMessageDescriptor *type = type_of(node);
  for (const ProtobufCFieldDescriptor *field = type->fields; field < type->fields + type->n_fields;
       field++) {
    if (field->type != PROTOBUF_C_TYPE_MESSAGE)
      continue;
    Slots slots = tree_slots(node, field);
    for (size_t i = 0; i < slots.count; i++)
      tree_walk(slots.items[i], visit, context);
  }
}

static bool count_node(void *node, void *context) {
  (void)node;
  ++*(size_t *)context;
  return true;
}

size_t tree_size(const void *node) {
  size_t size = 0;
  tree_walk(node, count_node, &size);
  return size;
}

// Clears the pointer that it looks for when it meets it.
static bool look_for(void *node, void *context) {
  const void **wanted = context;
  if (node == *wanted)
    *wanted = NULL;
  return *wanted != NULL;
}

bool tree_contains(const void *node, const void *part) {
  tree_walk(node, look_for, &part);
  return part == NULL;
}

const char *tree_enum_name(const ProtobufCEnumDescriptor *type, int value) {
  const ProtobufCEnumValue *found = protobuf_c_enum_descriptor_get_value(type, value);
  return found ? found->name : NULL;
}

static int fold_case(char c) {
  return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
}

bool same_name(const char *a, const char *b) {
  for (; fold_case(*a) == fold_case(*b); a++, b++) {
    if (!*a)
      return true;
  }
  return false;
}
