// Generic work on the messages of sql.proto, driven by protobuf-c's descriptors, so that a new
// grammar rule needs no new code here.
//
// All nodes live in an arena. Strings and byte arrays are never changed in place, so copies of a
// tree share them. A string field is never NULL: an absent name is "".
#ifndef PLANFUZZ_GRAMMAR_TREE_TREE_H
#define PLANFUZZ_GRAMMAR_TREE_TREE_H

#include "grammar/base/arena.h"
#include "grammar/sql.pb-c.h"

#include <stdbool.h>

// A node with every field absent: `Core *core = NODE(arena, core);`.
#define NODE(arena, type) tree_new((arena), &type##__descriptor)
static inline void *tree_new(Arena *arena, const ProtobufCMessageDescriptor *type) {
  ProtobufCMessage *node = arena_take(arena, type->sizeof_message);
  type->message_init(node);
  return node;
}

#define IS_NODE(node, type) (((const ProtobufCMessage *)(node))->descriptor == &type##__descriptor)

// Inserts into a repeated field. These copy the array, so they suit any node, even a shallow copy
// that shares its arrays, but take linear time.
#define INSERT_AT(arena, node, field, index, item)                                                 \
  do {                                                                                             \
    __typeof__(*(node)->field) inserted_ = item;                                                   \
    size_t at_ = (index);                                                                          \
    (node)->field = tree_open_gap((arena), (node)->field, (node)->n_##field++, at_);               \
    (node)->field[at_] = inserted_;                                                                \
  } while (0)
#define APPEND(arena, node, field, item) INSERT_AT(arena, node, field, (node)->n_##field, item)
#define REMOVE_AT(arena, node, field, index)                                                       \
  ((node)->field = tree_close_gap((arena), (node)->field, (node)->n_##field--, (index)))
void *tree_open_gap(Arena *arena, const void *pointers, size_t count, size_t index);
void *tree_close_gap(Arena *arena, const void *pointers, size_t count, size_t index);

// A copy of one node that shares its children and arrays.
void *tree_shallow(Arena *arena, const void *node);
// A deep copy. NULL gives NULL.
void *tree_clone(Arena *arena, const void *node);
bool tree_equal(const void *a, const void *b);

// Returns the node that takes the place of `node`, or NULL to have it copied as usual.
typedef void *TreeRewriter(const void *node, void *context);
// A deep copy in which `rewrite` sees each node, parents first.
void *tree_rewrite(Arena *arena, const void *node, TreeRewriter *rewrite, void *context);
// The tree with `replacement` wherever the node `target` stood. Only the nodes above the target are
// copied, and the rest is shared with `root`, so the result is for reading.
void *tree_with(Arena *arena, const void *root, const void *target, const void *replacement);

// Returns whether to go on into the children of `node`.
typedef bool TreeVisitor(void *node, void *context);
// Visits `node` and what is below it, parents first. NULL has nothing to visit.
void tree_walk(const void *node, TreeVisitor *visit, void *context);
// Whether the test is true of `node` or of any node below it.
bool tree_any(const void *node, bool (*test)(const void *node));
size_t tree_size(const void *node);
// Whether `part` is `node` itself, or a node below it.
bool tree_contains(const void *node, const void *part);

// Whether the name stands anywhere in it, whatever it names there.
bool mentions(const void *node, const char *name);
// Puts `new_name` in each such place.
void tree_rename(void *node, const char *name, char *new_name);

// The pointers that a message or string field holds: any number if it is repeated, else one
// (none for an absent message).
typedef struct {
  void **items;
  size_t count;
} Slots;
Slots tree_slots(const void *node, const ProtobufCFieldDescriptor *field);

// Takes `count` slots out of a message field, or out of a repeated string field.
void tree_remove(Arena *arena, void *node, const ProtobufCFieldDescriptor *field, size_t first,
                 size_t count);
// Makes `node` a shallow copy of `source`, which is of the same type.
void tree_overwrite(void *node, const void *source);

// The name of an enum value as sql.proto spells it, or NULL if there is no such value.
#define ENUM_NAME(type, value) tree_enum_name(&type##__descriptor, (int)(value))
const char *tree_enum_name(const ProtobufCEnumDescriptor *type, int value);

// The value that `type` spells like `name` in any case, or -1.
int enum_value_named(const ProtobufCEnumDescriptor *type, const char *name);

// The row of a table of traits, or NULL for a value past its end. traits_test finds any such.
#define ROW_OF(table, value) ((size_t)(value) < COUNT_OF(table) ? &(table)[value] : NULL)

// SQL names match without regard to ASCII case.
static inline bool same_name(const char *a, const char *b) {
  enum { CASE_BIT = 'a' ^ 'A' };
  for (;; a++, b++) {
    if (*a != *b && ((*a ^ *b) != CASE_BIT || (*a | CASE_BIT) < 'a' || (*a | CASE_BIT) > 'z'))
      return false;
    if (!*a)
      return true;
  }
}

#endif
