// lang_select.html, "Determination of input data (FROM clause processing)".
#include "grammar/model/model_parts.h"
#include "grammar/tree/traits.h"

#include <assert.h>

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
  size_t index = 0;
  while (range->scope->ranges[index] != range)
    index++;
  return index;
}

// ---- Sources ----

static bool is_kept_by(Model *model, const Expr *cell, const Rows *rows, size_t column) {
  for (size_t row = 0; row < rows->count; row++) {
    const Value *value = &rows_at(rows, row)[column];
    Value converted = with_affinity(model, *value, typed(cell)->type.affinity);
    if (!are_identical(value, &converted, 1))
      return false;
  }
  return true;
}

// A result that is itself a compound subquery has the affinity of any of its arms.
static bool may_convert(const Query *query) {
  bool found = query->mixes_affinities;
  const Core *first = query->arms[0]->core;
  FOR_EACH(result, first->results, first->n_results) {
    const Expr *expr = (*result)->expr;
    found |= expr->op == OP__SUBQUERY && typed(expr)->type.affinity == AFFINITY_UNKNOWN;
  }
  return found;
}

// datatype3.html, "Column Affinity For Compound Views": any arm's affinity may be applied.
static void note_mixed_affinities(Model *model, const Query *query, const Rows *rows) {
  bool is_kept = true;
  for (size_t i = 0; i < query->n_arms * rows->width; i++) {
    const Core *arm = query->arms[i / rows->width]->core;
    size_t column = i % rows->width;
    if (!arm->n_rows)
      is_kept &= is_kept_by(model, arm->results[column]->expr, rows, column);
    FOR_EACH(row, arm->rows, arm->n_rows) {
      is_kept &= is_kept_by(model, (*row)->values[column], rows, column);
    }
  }
  if (!is_kept)
    allow(model, REASON_MIXED_AFFINITY);
}

static Rows rows_of_subquery(Model *model, const Range *range, const Context *outer) {
  if (range->scope->query != range->query)
    return rows_of_query(model, range->query, outer);
  const Recursion *recursion = model->recursion;
  while (recursion->query != range->query)
    recursion = recursion->outer;
  model->doubts_affinities |= range->query->mixes_affinities;
  return recursion->row;
}

// vtab.html, "Table-valued functions". Its arguments may read the sources before it.
static Rows rows_of_function(Model *model, const Range *range, const Context *left) {
  Arena *arena = model->arena;
  require_cover(model, range->table->kind == OBJECT_FUNCTION);
  Rows parameters = {0};
  Source *call = source_named(arena, range->source->name, "");
  FOR_EACH(argument, range->source->arguments, range->source->n_arguments) {
    PUSH(arena, call, arguments,
         parameter_for(model, &parameters, evaluate(model, *argument, left)));
  }
  return borrow_rows(model, select_all_from(arena, call), parameters);
}

static bool is_function(const Range *range) {
  return range->table && (range->source->n_arguments || range->table->kind == OBJECT_FUNCTION);
}

static void add_row(Model *model, Contexts *contexts, const Range *range, const Context *outer,
                    const Value *row) {
  PUSH(model->arena, contexts, items, empty_context(model, range->scope, outer));
  contexts->items[contexts->n_items - 1]->rows[index_of_range(range)] = row;
}

static Contexts rows_of_list(Model *model, const Scope *scope, Source *const *sources, size_t count,
                             const Context *outer);

Contexts rows_of_source(Model *model, const Source *source, const Context *left) {
  const Scope *scope = left->scope;
  if (source->n_nested)
    return rows_of_list(model, scope, source->nested, source->n_nested, left->outer);
  const Range *range = scope->ranges[index_of_source(scope, source)];
  Contexts contexts = {0};
  if (range->table && !is_function(range)) {
    Contents contents = contents_to_read(model, range->table);
    for (size_t i = 0; i < contents.n_rows; i++)
      add_row(model, &contexts, range, left->outer, contents.rows[i].values);
    return contexts;
  }
  Rows rows = range->table ? rows_of_function(model, range, left)
                           : rows_of_subquery(model, range, left->outer);
  if (range->query && may_convert(range->query))
    note_mixed_affinities(model, range->query, &rows);
  for (size_t i = 0; i < rows.count; i++)
    add_row(model, &contexts, range, left->outer, rows_at(&rows, i));
  return contexts;
}

// ---- Joins ----

static Value named_value(const Range *range, const char *name, const Context *context) {
  assert(range);
  return column_value(range, find_column(range->columns, name), context);
}

// The first of the columns that is not NULL.
Value merged_value(const char *name, size_t terms, const Context *context) {
  Value value = NULL_VALUE;
  FOR_EACH(term, context->scope->using_terms, terms) {
    if (!same_name(term->name, name))
      continue;
    value = term->left ? named_value(term->left, name, context) : value;
    if (term->source->join == JOIN__FULL && is_null(value))
      value = named_value(term->right, name, context);
  }
  return value;
}

static Operand using_operand(Model *model, const UsingTerm *term, const Range *range,
                             const Context *context) {
  if (!range)
    return (Operand){
        merged_value(term->name, (size_t)(term - context->scope->using_terms), context),
        {AFFINITY_UNKNOWN}};
  return (Operand){noting_invalid_text(model, named_value(range, term->name, context)),
                   find_column(range->columns, term->name)->type};
}

// No page gives the type of a column that an earlier RIGHT JOIN has merged from two unlike ones.
static bool has_unsure_type(const Scope *scope, const UsingTerm *term) {
  for (const UsingTerm *other = scope->using_terms; other < term; other++) {
    if (other->source->join == JOIN__RIGHT && same_name(other->name, term->name) &&
        (!other->left || !same_type(find_column(other->left->columns, other->name)->type,
                                    find_column(other->right->columns, other->name)->type)))
      return true;
  }
  return false;
}

static bool is_match(Model *model, const Source *source, const Expr *on, const Context *pair) {
  FOR_EACH(term, pair->scope->using_terms, pair->scope->n_using_terms) {
    if (term->source != source)
      continue;
    if (has_unsure_type(pair->scope, term))
      allow(model, REASON_UNDOCUMENTED);
    Operand left = using_operand(model, term, term->left, pair);
    Operand right = using_operand(model, term, term->right, pair);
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

// Each row on the left has its own rows on the right.
static Contexts joined_laterally(Model *model, const Source *source, const Expr *on,
                                 Contexts left) {
  require_cover(model, !join_traits(source->join)->keeps_right);
  Contexts rows = {0};
  for (size_t i = 0; i < left.n_items; i++) {
    Contexts some = joined(model, source, on, (Contexts){&left.items[i], 1},
                           rows_of_source(model, source, left.items[i]));
    for (size_t j = 0; j < some.n_items; j++)
      PUSH(model->arena, &rows, items, some.items[j]);
  }
  return rows;
}

bool is_lateral(const Scope *scope, const Source *source) {
  ScopeSet reads = 0;
  FOR_EACH(argument, source->arguments, source->n_arguments) {
    reads |= typed(*argument)->reads;
  }
  return reads & scope_bit(scope);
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
  Context *nothing = empty_context(model, scope, outer);
  PUSH(model->arena, &rows, items, nothing);
  for (size_t i = 0; i < count; i++) {
    const Expr *on = on_looks_ahead(scope, sources[i]) ? NULL : sources[i]->on;
    if (on != sources[i]->on)
      PUSH(model->arena, &postponed, items, sources[i]->on);
    if (is_lateral(scope, sources[i])) {
      require_cover(model, sources == scope->core->from);
      rows = joined_laterally(model, sources[i], on, rows);
      continue;
    }
    Contexts right = rows_of_source(model, sources[i], nothing);
    rows = i ? joined(model, sources[i], on, rows, right) : right;
  }
  for (size_t i = 0; i < postponed.n_items; i++)
    rows = filtered(model, rows, postponed.items[i]);
  return rows;
}

Contexts joined_rows(Model *model, const Scope *scope, const Context *outer) {
  return rows_of_list(model, scope, scope->core->from, scope->core->n_from, outer);
}
