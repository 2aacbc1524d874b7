#include "grammar/reduce/excerpt.h"

#include "grammar/base/string_list.h"

enum { MOST_RELATIONS = 12 };

typedef struct {
  Arena *arena;
  Strings names;
} Census;

// "" for a setting.
static const char *subject_of(const Statement *statement) {
  return statement->index     ? statement->index->table
         : statement->trigger ? statement->trigger->table
                              : statement->name;
}

static bool note_name(void *node, void *context) {
  Census *census = context;
  const char *name = IS_NODE(node, statement)     ? subject_of(node)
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
      if (same_name(subject_of(*statement), census.names.items[next]))
        tree_walk(*statement, note_name, &census);
    }
  }
  Case *excerpt = NODE(arena, case);
  bool has_root = false;
  FOR_EACH(statement, set_up->statements, set_up->n_statements) {
    if (!*subject_of(*statement) || has_name(census.names, subject_of(*statement)))
      PUSH(arena, excerpt, statements, *statement);
    has_root |= *statement == root;
  }
  if (!has_root)
    PUSH(arena, excerpt, statements, (Statement *)root);
  return excerpt;
}
