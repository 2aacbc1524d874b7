#include "grammar/reduce/excerpt.h"

#include "grammar/base/string_list.h"
#include "grammar/tree/nodes.h"

enum { MOST_RELATIONS = 12 };

typedef struct {
  Arena *arena;
  Strings names;
} Census;

static bool note_name(void *node, void *context) {
  Census *census = context;
  const char *name = IS_NODE(node, statement)     ? object_name_of(node)
                     : IS_NODE(node, source)      ? ((const Source *)node)->name
                     : IS_NODE(node, foreign_key) ? ((const ForeignKey *)node)->table
                                                  : "";
  if (*name && census->names.n_items < MOST_RELATIONS && !has_name(census->names, name))
    PUSH(census->arena, &census->names, items, name);
  return true;
}

Case *excerpt_for(Arena *arena, const Case *set_up, const Statement *root) {
  Census census = {arena};
  tree_walk(root, note_name, &census);
  for (size_t next = 0; next < census.names.n_items; next++) {
    FOR_EACH(statement, set_up->statements, set_up->n_statements) {
      if (same_name(object_name_of(*statement), census.names.items[next]))
        tree_walk(*statement, note_name, &census);
    }
  }
  Case *excerpt = NODE(arena, case);
  bool has_root = false;
  FOR_EACH(statement, set_up->statements, set_up->n_statements) {
    if (!*object_name_of(*statement) || has_name(census.names, object_name_of(*statement)))
      PUSH(arena, excerpt, statements, *statement);
    has_root |= *statement == root;
  }
  if (!has_root)
    PUSH(arena, excerpt, statements, (Statement *)root);
  return excerpt;
}
