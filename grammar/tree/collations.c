#include "grammar/tree/collations.h"

#include "grammar/base/string_list.h"

// Far enough past the enum that it can grow.
enum { FIRST_UNLISTED = 1000 };

static Arena arena;
static Strings unlisted;

Collation collation_named(const char *name) {
  int listed = enum_value_named(&collation__descriptor, name);
  if (listed > 0 && listed != COLLATION__UNLISTED_COLLATION)
    return (Collation)listed;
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
