#include "grammar/tree/tree.h"

#include "grammar/tree/layout.h"

#include <string.h>

static const ProtobufCMessageDescriptor *type_of(const void *node) {
  return ((const ProtobufCMessage *)node)->descriptor;
}

void *tree_open_gap(Arena *arena, const void *pointers, size_t count, size_t index) {
  void *const *old = pointers;
  void **items = arena_take(arena, (count + 1) * sizeof(void *));
  items[index] = NULL;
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
  void **slot = field_at(node, field->offset);
  if (field->label == PROTOBUF_C_LABEL_REPEATED)
    return (Slots){*slot, *(size_t *)field_at(node, field->quantifier_offset)};
  return (Slots){slot, *slot != NULL};
}

void tree_remove(Arena *arena, void *node, const ProtobufCFieldDescriptor *field, size_t first,
                 size_t count) {
  void **slot = field_at(node, field->offset);
  if (field->label != PROTOBUF_C_LABEL_REPEATED) {
    *slot = NULL;
    return;
  }
  size_t *total = field_at(node, field->quantifier_offset);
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

static Slots slots_at(const void *node, const FieldPlace *place) {
  void **slot = field_at(node, place->offset);
  return place->count_offset ? (Slots){*slot, count_at(node, place)} : (Slots){slot, *slot != NULL};
}

// Gives a shallow copy an array of its own for the field, if that is a list.
static Slots own_slots(Arena *arena, void *copy, const FieldPlace *place) {
  Slots slots = slots_at(copy, place);
  if (place->count_offset && slots.count) {
    slots.items = arena_copy(arena, slots.items, slots.count * sizeof(void *));
    *(void **)field_at(copy, place->offset) = slots.items;
  }
  return slots;
}

void *tree_rewrite(Arena *arena, const void *node, TreeRewriter *rewrite, void *context) {
  if (!node)
    return NULL;
  void *copy = rewrite ? rewrite(node, context) : NULL;
  if (copy)
    return copy;
  copy = tree_shallow(arena, node);
  const Layout *layout = layout_of(node);
  FOR_EACH_PLACE(place, layout->string_lists) {
    own_slots(arena, copy, place);
  }
  FOR_EACH_PLACE(place, layout->children) {
    Slots slots = own_slots(arena, copy, place);
    for (size_t i = 0; i < slots.count; i++)
      slots.items[i] = tree_rewrite(arena, slots.items[i], rewrite, context);
  }
  return copy;
}

void *tree_clone(Arena *arena, const void *node) {
  return tree_rewrite(arena, node, NULL, NULL);
}

void *tree_with(Arena *arena, const void *root, const void *target, const void *replacement) {
  if (root == target)
    return (void *)replacement;
  void *result = (void *)root;
  FOR_EACH_PLACE(place, layout_of(root)->children) {
    Slots old = slots_at(root, place);
    Slots changed = {0};
    for (size_t i = 0; i < old.count; i++) {
      void *child = tree_with(arena, old.items[i], target, replacement);
      if (child == old.items[i])
        continue;
      result = result == root ? tree_shallow(arena, root) : result;
      changed = changed.items ? changed : own_slots(arena, result, place);
      changed.items[i] = child;
    }
  }
  return result;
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
  const void *left = field_at(a, field->offset);
  const void *right = field_at(b, field->offset);
  switch (field->type) {
  case PROTOBUF_C_TYPE_MESSAGE:
  case PROTOBUF_C_TYPE_STRING: return slots_equal(a, b, field);
  case PROTOBUF_C_TYPE_BYTES: {
    const ProtobufCBinaryData *x = left;
    const ProtobufCBinaryData *y = right;
    return x->len == y->len && (x->len == 0 || memcmp(x->data, y->data, x->len) == 0);
  }
  case PROTOBUF_C_TYPE_FIXED64:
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
  FOR_EACH_PLACE(place, layout_of(node)->children) {
    // An absent child and an empty list that never had items are both a null pointer.
    if (!*(void **)field_at(node, place->offset))
      continue;
    Slots slots = slots_at(node, place);
    for (size_t i = 0; i < slots.count; i++)
      tree_walk(slots.items[i], visit, context);
  }
}

bool tree_any(const void *node, bool (*test)(const void *node)) {
  if (!node || test(node))
    return node != NULL;
  FOR_EACH_PLACE(place, layout_of(node)->children) {
    Slots slots = slots_at(node, place);
    for (size_t i = 0; i < slots.count; i++) {
      if (tree_any(slots.items[i], test))
        return true;
    }
  }
  return false;
}

static bool count_node(void *node, void *context) {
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

typedef struct {
  const char *name;
  // NULL only to look.
  char *new_name;
  bool found;
} Renaming;

static bool rename_strings(void *node, void *context) {
  Renaming *renaming = context;
  FOR_EACH(field, type_of(node)->fields, type_of(node)->n_fields) {
    Slots names = field->type == PROTOBUF_C_TYPE_STRING ? tree_slots(node, field) : (Slots){0};
    for (size_t i = 0; i < names.count; i++) {
      bool matches = same_name(names.items[i], renaming->name);
      renaming->found |= matches;
      if (matches && renaming->new_name)
        names.items[i] = renaming->new_name;
    }
  }
  return true;
}

bool mentions(const void *node, const char *name) {
  Renaming search = {name};
  tree_walk(node, rename_strings, &search);
  return search.found;
}

void tree_rename(void *node, const char *name, char *new_name) {
  tree_walk(node, rename_strings, &(Renaming){name, new_name});
}

const char *tree_enum_name(const ProtobufCEnumDescriptor *type, int value) {
  if ((unsigned)value < type->n_values && type->values[value].value == value)
    return type->values[value].name;
  const ProtobufCEnumValue *found = protobuf_c_enum_descriptor_get_value(type, value);
  return found ? found->name : NULL;
}

int enum_value_named(const ProtobufCEnumDescriptor *type, const char *name) {
  for (unsigned i = 0; i < type->n_values; i++) {
    if (same_name(type->values[i].name, name))
      return type->values[i].value;
  }
  return -1;
}
