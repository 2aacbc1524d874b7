#include "grammar/tree/collations.h"

#include "grammar/base/string_list.h"

// Far enough past the enum that it can grow.
enum { FIRST_UNLISTED = 1000 };

static Arena arena;
static Strings unlisted;

Collation collation_named(const char *name) {
  FOR_EACH(listed, collation__descriptor.values, collation__descriptor.n_values) {
    bool is_sqls = listed->value && listed->value != COLLATION__UNLISTED_COLLATION;
    if (is_sqls && same_name(listed->name, name))
      return (Collation)listed->value;
  }
  size_t index = 0;
  while (index < unlisted.n_items && !same_name(unlisted.items[index], name))
    index++;
  if (index == unlisted.n_items)
    PUSH(&arena, &unlisted, items, arena_text(&arena, name, strlen(name)));
  return (Collation)(FIRST_UNLISTED + index);
}

bool is_unlisted_collation(Collation collation) {
  return (int)collation >= FIRST_UNLISTED;
}

Collation collation_of_expr(const Expr *collate) {
  return collate->collation == COLLATION__UNLISTED_COLLATION ? collation_named(collate->name)
                                                             : collate->collation;
}

Collation collation_of_constraint(const Constraint *collate) {
  return collate->collation == COLLATION__UNLISTED_COLLATION
             ? collation_named(collate->collation_name)
             : collate->collation;
}

Collation collation_as_written(Collation collation, char **name) {
  *name = is_unlisted_collation(collation) ? (char *)unlisted.items[(int)collation - FIRST_UNLISTED]
                                           : "";
  return is_unlisted_collation(collation) ? COLLATION__UNLISTED_COLLATION : collation;
}
