// Names as people write them. The rest of the generator qualifies every column and reads no alias,
// which leaves the engine little to resolve. Repair mends a name that this makes ambiguous.
#include "grammar/dialects/sqlite/generate/productions.h"

typedef struct {
  Generator *g;
  bool enters_subqueries;
  ExprList columns;
} ColumnSearch;

static bool note_column(void *node, void *context) {
  ColumnSearch *search = context;
  if (IS_NODE(node, expr) && ((Expr *)node)->op == OP__COLUMN)
    PUSH(search->g->arena, &search->columns, items, node);
  return search->enters_subqueries || !IS_NODE(node, select);
}

void change_some_qualifiers(Generator *g, Statement *statement) {
  ColumnSearch search = {g, true};
  tree_walk(statement, note_column, &search);
  for (size_t left = search.columns.n_items ? 1 + below(g, 3) : 0; left; left--) {
    Expr *column = search.columns.items[below(g, search.columns.n_items)];
    const Object *table = catalog_relation(&g->catalog, column->table);
    if (table && table->schema && chance(g, NAME_WITH_SCHEMA))
      column->schema = table->schema;
    else
      column->schema = column->table = "";
  }
}

// A column of any clause that can see the results, or NULL.
static Expr *some_reader(Generator *g, const Select *select) {
  const Core *core = select->cores[0];
  ColumnSearch search = {g, chance(g, ALIAS_READ_IN_SUBQUERY)};
  tree_walk(core->where, note_column, &search);
  tree_walk(core->having, note_column, &search);
  for (size_t i = 0; i < core->n_from; i++)
    tree_walk(core->from[i]->on, note_column, &search);
  for (size_t i = 0; i < core->n_group_by; i++)
    tree_walk(core->group_by[i], note_column, &search);
  for (size_t i = 0; select->n_cores == 1 && i < select->n_order_by; i++)
    tree_walk(select->order_by[i], note_column, &search);
  return search.columns.n_items ? search.columns.items[below(g, search.columns.n_items)] : NULL;
}

static Expr *reference_to(Generator *g, const Core *core, size_t index) {
  return chance(g, RESULT_BY_NUMBER) ? expr_integer(g->arena, (int64_t)index + 1)
                                     : expr_column(g->arena, "", core->results[index]->alias);
}

void refer_to_a_result(Generator *g, Select *select) {
  Core *core = select->cores[0];
  size_t index = below(g, core->n_results);
  Result *result = core->n_results ? core->results[index] : NULL;
  if (!result || !result->expr)
    return;
  if (!*result->alias)
    result->alias = chance(g, ALIAS_HIDES_A_COLUMN) ? column_name_at(g, below(g, 2)) : "x";
  for (size_t i = 0; i < core->n_group_by; i++) {
    if (tree_equal(core->group_by[i], result->expr))
      core->group_by[i] = reference_to(g, core, index);
  }
  for (size_t i = 0; i < select->n_order_by; i++) {
    Expr *term = (Expr *)without_collate(select->order_by[i]->expr);
    int64_t number = 0;
    if (tree_equal(term, result->expr) ||
        (is_ordinal(term, &number) && number == (int64_t)index + 1))
      *term = *reference_to(g, core, index);
  }
  Expr *reader = some_reader(g, select);
  if (reader)
    *reader = *expr_column(g->arena, "", result->alias);
}
