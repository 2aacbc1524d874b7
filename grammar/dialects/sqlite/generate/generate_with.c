// Common table expressions. Each kind of recursion is sure to end.
#include "grammar/dialects/sqlite/generate/productions.h"

// The second arm, as far as its FROM. It sees the one column of the first.
static Core *begin_recursive_arm(Generator *g, Sight *sight, const Select *start,
                                 const char *name) {
  add_visible(g, sight, name, NULL, columns_of(g, start));
  sight->n_ctes = 0;
  return core_from(g->arena, source_named(g->arena, name, ""));
}

// SELECT start AS a UNION ALL SELECT a + 1 FROM name WHERE a < end
static Select *generate_counter(Generator *g, const Sight *around, const char *name) {
  Arena *arena = g->arena;
  Select *select = select_value(arena, expr_integer(arena, (int64_t)below(g, 2)), "a");
  Sight sight = sight_within(g, around);
  Core *arm = begin_recursive_arm(g, &sight, select, name);
  if (chance(g, JOIN_IN_RECURSION))
    add_source(g, &sight, arm);
  core_add_result(
      arena, arm,
      expr_binary(arena, OP__ADD, expr_column(arena, name, "a"), expr_integer(arena, 1)), "");
  arm->where = expr_binary(arena, OP__LT, expr_column(arena, name, "a"),
                           expr_integer(arena, 2 + (int64_t)below(g, 3)));
  arm->compound = chance(g, RECURSION_KEEPS_DUPLICATES) ? COMPOUND__UNION_ALL : COMPOUND__UNION;
  APPEND(arena, select, cores, arm);
  return select;
}

// SELECT column AS a FROM table UNION SELECT f(a) FROM name, where f can give only so many values.
static Select *generate_closure(Generator *g, const Sight *around, const char *name) {
  Arena *arena = g->arena;
  Select *select = select_of(arena, NODE(arena, core));
  Sight first = sight_within(g, around);
  generate_from(g, &first, select->cores[0], 1);
  core_add_result(arena, select->cores[0], field_expr(g, some_field(g, &first)), "a");
  Sight sight = sight_within(g, around);
  Core *arm = begin_recursive_arm(g, &sight, select, name);
  if (chance(g, JOIN_IN_CLOSURE))
    add_source(g, &sight, arm);
  Expr *next = field_expr(g, some_field(g, &sight));
  Alternative kind = choose(g, WHICH_CLOSURE);
  if (kind == CLOSURE_DISGUISED)
    next = disguised(g, next);
  else if (kind != CLOSURE_OF_COLUMN)
    next = expr_call(arena, (Fn)ALTERNATIVES[kind].value, next);
  core_add_result(arena, arm, next, "");
  arm->compound = COMPOUND__UNION;
  APPEND(arena, select, cores, arm);
  return select;
}

// A second column, which each step passes on in some guise, and so has only a few values.
static void carry_a_value(Generator *g, const Sight *around, Select *select, const char *name) {
  core_add_result(g->arena, select->cores[0], generate_expr(g, around, 0), "b");
  Expr *carried = expr_column(g->arena, name, "b");
  core_add_result(g->arena, select->cores[1], below(g, 2) ? disguised(g, carried) : carried, "");
}

static Select *generate_recursion(Generator *g, const Sight *around, const char *name) {
  Select *select = chance(g, RECURSION_COUNTS) ? generate_counter(g, around, name)
                                               : generate_closure(g, around, name);
  if (chance(g, RECURSION_CARRIES_A_VALUE))
    carry_a_value(g, around, select, name);
  if (chance(g, SECOND_RECURSIVE_ARM))
    APPEND(g->arena, select, cores, tree_clone(g->arena, select->cores[1]));
  if (chance(g, LIMITED_RECURSION))
    generate_limit(g, select);
  if (chance(g, ORDERED_RECURSION))
    APPEND(g->arena, select, order_by, generate_ordering(g, expr_integer(g->arena, 1)));
  return select;
}

With *generate_with(Generator *g, Sight *sight) {
  With *with = NODE(g->arena, with);
  do {
    Sight around = *sight;
    around.outer = chance(g, CORRELATED_CTE) ? around.outer : NULL;
    around.n_sources = 0;
    Cte *cte = NODE(g->arena, cte);
    cte->name = arena_numbered(g->arena, "w", g->aliases++ % 10);
    const Object *hidden = !with->n_tables && chance(g, CTE_HIDES_A_TABLE) ? some_table(g) : NULL;
    cte->hint = (Cte__Hint)choose_value(g, WHICH_CTE_HINT);
    bool recurses = chance(g, RECURSIVE_CTE);
    with->recursive |= recurses;
    cte->select = recurses ? generate_recursion(g, &around, cte->name)
                           : generate_select(g, &around, 0, USE_SOURCE);
    cte->name =
        hidden && !recurses && !mentions(cte->select, hidden->name) ? hidden->name : cte->name;
    Columns columns = columns_of(g, cte->select);
    for (size_t i = 0; cte->select->cores[0]->n_rows && i < columns.n_items; i++)
      APPEND(g->arena, cte, columns, columns.items[i].name = column_name_at(g, i));
    APPEND(g->arena, with, tables, cte);
    PUSH(g->arena, sight, ctes, ((Visible){cte->name, NULL, columns, 0}));
  } while (g->subqueries_left > 0 && chance(g, ANOTHER_CTE));
  return with;
}
