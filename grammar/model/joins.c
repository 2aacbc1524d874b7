// lang_select.html, "Determination of input data (FROM clause processing)".
#include "grammar/model/model_parts.h"
#include "grammar/tree/traits.h"

static size_t index_of_source(const Scope *scope, const Source *source) {
  size_t index = 0;
  while (scope->ranges[index]->source != source)
    index++;
  return index;
}

Context *empty_context(Model *model, const Scope *scope, const Context *outer) {
  Context *context = NEW(model->arena, Context);
  spend(model, 1 + scope->n_ranges / 2);
  *context = (Context){outer, scope, NEW_ARRAY(model->arena, const Value *, scope->n_ranges)};
  return context;
}

Contexts filtered(Model *model, Contexts contexts, const Expr *filter) {
  Contexts kept = {0};
  FOR_EACH(context, contexts.items, contexts.n_items) {
    if (keeps(model, filter, *context))
      PUSH(model->arena, &kept, items, *context);
  }
  return kept;
}

size_t index_of_range(const Range *range) {
  return index_of_source(range->scope, range->source);
}

static Rows rows_of_range(Model *model, const Range *range, const Context *outer) {
  if (range->table)
    return rows_of_table(model, range->table);
  if (range->scope->query != range->query)
    return rows_of_query(model, range->query, outer);
  const Recursion *recursion = model->recursion;
  while (recursion->query != range->query)
    recursion = recursion->outer;
  return recursion->row;
}

static Contexts rows_of_list(Model *model, const Scope *scope, Source *const *sources, size_t count,
                             const Context *outer);

static Contexts rows_of_source(Model *model, const Scope *scope, const Source *source,
                               const Context *outer) {
  if (source->n_nested)
    return rows_of_list(model, scope, source->nested, source->n_nested, outer);
  size_t index = index_of_source(scope, source);
  // datatype3.html, "Column Affinity For Compound Views": any arm's affinity may be applied.
  if (scope->ranges[index]->query && scope->ranges[index]->query->mixes_affinities)
    allow(model, LEEWAY_MIXED_AFFINITY);
  Rows rows = rows_of_range(model, scope->ranges[index], outer);
  Contexts contexts = {0};
  for (size_t row = 0; row < rows.count; row++) {
    PUSH(model->arena, &contexts, items, empty_context(model, scope, outer));
    contexts.items[row]->rows[index] = rows_at(&rows, row);
  }
  return contexts;
}

static Operand using_operand(Model *model, const Range *range, const char *name,
                             const Context *context) {
  const Column *column = find_column(range->columns, name);
  return (Operand){noting_odd_text(model, column_value(range, column, context)), column->type};
}

// No page gives the type of a column that an earlier RIGHT JOIN has merged from two unlike ones.
static bool has_unsure_type(const Scope *scope, const UsingTerm *term) {
  for (const UsingTerm *other = scope->using_terms; other < term; other++) {
    if (other->source->join == JOIN__RIGHT && same_name(other->name, term->name) &&
        !same_type(find_column(other->left->columns, other->name)->type,
                   find_column(other->right->columns, other->name)->type))
      return true;
  }
  return false;
}

static bool is_match(Model *model, const Source *source, const Expr *on, const Context *pair) {
  FOR_EACH(term, pair->scope->using_terms, pair->scope->n_using_terms) {
    if (term->source != source)
      continue;
    if (has_unsure_type(pair->scope, term))
      allow(model, LEEWAY_UNDOCUMENTED);
    Operand left = using_operand(model, term->left, term->name, pair);
    Operand right = using_operand(model, term->right, term->name, pair);
    if (!is_true(model, compare_operands(model, OP__EQ, &left, &right, 1)))
      return false;
  }
  return keeps(model, on, pair);
}

static Context *paired(Model *model, const Context *left, const Context *right) {
  Context *pair = empty_context(model, left->scope, left->outer);
  for (size_t i = 0; i < left->scope->n_ranges; i++)
    pair->rows[i] = left->rows[i] ? left->rows[i] : right->rows[i];
  return pair;
}

static Contexts joined(Model *model, const Source *source, const Expr *on, Contexts left,
                       Contexts right) {
  const JoinTraits *traits = join_traits(source->join);
  bool *right_has_match = NEW_ARRAY(model->arena, bool, right.n_items);
  Contexts rows = {0};
  for (size_t i = 0; i < left.n_items; i++) {
    size_t before = rows.n_items;
    for (size_t j = 0; j < right.n_items; j++) {
      Context *pair = paired(model, left.items[i], right.items[j]);
      if (!is_match(model, source, on, pair))
        continue;
      PUSH(model->arena, &rows, items, pair);
      right_has_match[j] = true;
    }
    if (traits->keeps_left && rows.n_items == before)
      PUSH(model->arena, &rows, items, left.items[i]);
  }
  for (size_t j = 0; traits->keeps_right && j < right.n_items; j++) {
    if (!right_has_match[j])
      PUSH(model->arena, &rows, items, right.items[j]);
  }
  return rows;
}

typedef struct {
  const Scope *scope;
  size_t last_joined;
  bool found;
} Lookahead;

static bool find_later_column(void *node, void *context) {
  Lookahead *search = context;
  const Expr *expr = node;
  const Range *range = IS_NODE(node, expr) && expr->op == OP__COLUMN ? typed(expr)->range : NULL;
  search->found |=
      range && range->scope == search->scope && index_of_range(range) > search->last_joined;
  return true;
}

static bool on_looks_ahead(const Scope *scope, const Source *source) {
  const Source *last = source;
  while (last->n_nested)
    last = last->nested[last->n_nested - 1];
  Lookahead search = {scope, index_of_source(scope, last)};
  if (source->on)
    tree_walk(source->on, find_later_column, &search);
  return search.found;
}

// All joins have the same precedence, and go from left to right. To an inner join, ON is the same
// as WHERE, so it may read a table that comes later.
static Contexts rows_of_list(Model *model, const Scope *scope, Source *const *sources, size_t count,
                             const Context *outer) {
  Contexts rows = {0};
  ExprList postponed = {0};
  PUSH(model->arena, &rows, items, empty_context(model, scope, outer));
  for (size_t i = 0; i < count; i++) {
    Contexts right = rows_of_source(model, scope, sources[i], outer);
    bool looks_ahead = on_looks_ahead(scope, sources[i]);
    if (looks_ahead)
      PUSH(model->arena, &postponed, items, sources[i]->on);
    rows = i ? joined(model, sources[i], looks_ahead ? NULL : sources[i]->on, rows, right) : right;
  }
  for (size_t i = 0; i < postponed.n_items; i++)
    rows = filtered(model, rows, postponed.items[i]);
  return rows;
}

Contexts joined_rows(Model *model, const Scope *scope, const Context *outer) {
  return rows_of_list(model, scope, scope->core->from, scope->core->n_from, outer);
}
