// lang_select.html, "Determination of input data (FROM clause processing)".
#include "grammar/bind/typed_walk.h"
#include "grammar/dialects/sqlite/model/model_parts.h"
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

size_t index_of_range(const Range *range) {
  size_t index = 0;
  while (range->scope->ranges[index] != range)
    index++;
  return index;
}

// ---- Sources ----

static LegalRows rows_of_subquery(Model *model, const Range *range, const Context *outer) {
  if (range->scope->query != range->query)
    return rows_of_query(model, range->query, outer);
  const Recursion *recursion = model->recursion;
  while (recursion->query != range->query)
    recursion = recursion->outer;
  model->has_uncertain_affinities |= range->query->mixes_affinities;
  return legal_bag_of(model->arena, &recursion->row);
}

// json1.html: how `id` is computed may change, and `parent` is another row's `id`.
static Rows with_any_node_numbers(Model *model, const Range *range, Rows rows) {
  if (dialect_has(&model->host->dialect, FEATURE_JSON_INTERNALS) ||
      !find_column(range->columns, "fullkey"))
    return rows;
  note_reason(model, REASON_UNDOCUMENTED);
  rows.values = arena_copy(model->arena, rows.values, rows.count * rows.width * sizeof(Value));
  for (size_t i = 0; model->exploration && i < rows.count * rows.width; i++) {
    const char *name = range->columns.items[i % rows.width].name;
    if (!is_null(rows.values[i]) && (same_name(name, "id") || same_name(name, "parent")))
      rows.values[i] = open_value(model->arena, (Candidate){rows.values[i], CANDIDATE_TYPE});
  }
  return rows;
}

// vtab.html, "Table-valued functions". Its arguments may read the sources before it.
static LegalRows rows_of_function(Model *model, const Range *range, const Context *left) {
  Arena *arena = model->arena;
  require_cover(model, range->table->kind == OBJECT_FUNCTION);
  Rows parameters = {0};
  Source *call = source_named(arena, range->source->name, "");
  FOR_EACH(argument, range->source->arguments, range->source->n_arguments) {
    PUSH(arena, call, arguments,
         parameter_for(model, &parameters, evaluate(model, *argument, left)));
  }
  Rows rows = borrow_rows(model, select_all_from(arena, call), parameters);
  rows = with_any_node_numbers(model, range, rows);
  return legal_bag_of(arena, &rows);
}

static bool is_function(const Range *range) {
  return range->table && (range->source->n_arguments || range->table->kind == OBJECT_FUNCTION);
}

// A plan may evaluate a constant, or a test of another table, though this one has no rows.
static Contexts with_blank_row(Model *model, const Scope *scope, const Context *outer,
                               Contexts rows) {
  if (takes_any_row(model) && !rows.n_items) {
    PUSH(model->arena, &rows, items, empty_context(model, scope, outer));
    rows.items[0]->is_optional = true;
  }
  return rows;
}

static LegalRows rows_of_range(Model *model, const Range *range, const Context *left) {
  if (range->table)
    return is_function(range) ? rows_of_function(model, range, left)
                              : rows_to_read(model, range->table);
  return with_any_affinity(model, range->query, rows_of_subquery(model, range, left->outer));
}

static Contexts rows_of_list(Model *model, const Scope *scope, Source *const *sources, size_t count,
                             const Context *outer);

Contexts rows_of_source(Model *model, const Source *source, const Context *left) {
  const Scope *scope = left->scope;
  if (source->n_nested)
    return rows_of_list(model, scope, source->nested, source->n_nested, left->outer);
  const Range *range = scope->ranges[index_of_source(scope, source)];
  LegalRows rows = rows_of_range(model, range, left);
  Contexts contexts = {0};
  FOR_EACH(row, rows.rows, rows.n_rows) {
    Context *context = empty_context(model, scope, left->outer);
    context->rows[index_of_range(range)] = row->values;
    context->is_optional = row->is_optional;
    PUSH(model->arena, &contexts, items, context);
  }
  return with_blank_row(model, scope, left->outer, contexts);
}

// ---- Joins ----

static Value named_value(Model *model, const Range *range, const char *name,
                         const Context *context) {
  assert(range);
  return settled(model, column_value(range, find_column(range->columns, name), context));
}

// The first of the columns that is not NULL.
Value merged_value(Model *model, const char *name, size_t terms, const Context *context) {
  Value value = NULL_VALUE;
  FOR_EACH(term, context->scope->using_terms, terms) {
    if (!same_name(term->name, name))
      continue;
    value = term->left ? named_value(model, term->left, name, context) : value;
    if (term->source->join == JOIN__FULL && is_null(value))
      value = named_value(model, term->right, name, context);
  }
  return value;
}

static Operand using_operand(Model *model, const UsingTerm *term, const Range *range,
                             const Context *context) {
  if (!range)
    return (Operand){
        merged_value(model, term->name, (size_t)(term - context->scope->using_terms), context),
        {AFFINITY_UNKNOWN}};
  return (Operand){passing_invalid_text(model, named_value(model, range, term->name, context)),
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

typedef struct {
  const Source *source;
  const Expr *on;
} Condition;

static Value is_match(Model *model, const void *subject, const Context *pair) {
  const Condition *condition = subject;
  FOR_EACH(term, pair->scope->using_terms, pair->scope->n_using_terms) {
    if (term->source != condition->source)
      continue;
    if (has_unsure_type(pair->scope, term))
      leave_open(model, REASON_UNDOCUMENTED);
    Operand left = using_operand(model, term, term->left, pair);
    Operand right = using_operand(model, term, term->right, pair);
    if (!is_true(model, compare_operands(model, OP__EQ, &left, &right, 1)) && !takes_any_row(model))
      return integer_value(0);
  }
  return integer_value(keeps(model, condition->on, pair));
}

static Context *paired(Model *model, const Context *left, const Context *right) {
  Context *pair = empty_context(model, left->scope, left->outer);
  for (size_t i = 0; i < left->scope->n_ranges; i++)
    pair->rows[i] = left->rows[i] ? left->rows[i] : right->rows[i];
  pair->is_optional = left->is_optional || right->is_optional;
  return pair;
}

// An outer join keeps a row by itself if it has no match, so an uncertain match makes that
// optional.
static void add_unmatched(Model *model, Contexts *rows, Context *row, Presence match) {
  row->is_optional |= match == OPTIONAL;
  if (match != CERTAIN)
    PUSH(model->arena, rows, items, row);
}

static void note_match(Presence *best, Presence match, const Context *partner) {
  match = partner->is_optional ? OPTIONAL : match;
  *best = match > *best ? match : *best;
}

static Contexts joined(Model *model, const Source *source, const Expr *on, Contexts left,
                       Contexts right) {
  const JoinTraits *traits = join_traits(source->join);
  Presence *right_matches = NEW_ARRAY(model->arena, Presence, right.n_items);
  Contexts rows = {0};
  for (size_t i = 0; i < left.n_items; i++) {
    Presence left_match = ABSENT;
    for (size_t j = 0; j < right.n_items; j++) {
      Context *pair = paired(model, left.items[i], right.items[j]);
      Presence match = presence_by(model, is_match, &(Condition){source, on}, pair);
      if (match == ABSENT)
        continue;
      pair->is_optional |= match == OPTIONAL;
      PUSH(model->arena, &rows, items, pair);
      note_match(&left_match, match, right.items[j]);
      note_match(&right_matches[j], match, left.items[i]);
    }
    if (traits->keeps_left)
      add_unmatched(model, &rows, left.items[i], left_match);
  }
  for (size_t j = 0; traits->keeps_right && j < right.n_items; j++)
    add_unmatched(model, &rows, right.items[j], right_matches[j]);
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
    typed_walk(source->on, find_later_column, &search);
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
