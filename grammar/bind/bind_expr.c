// Binds expressions, and gives each its type.
#include "grammar/bind/bind_parts.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/operators.h"

#include <assert.h>
#include <stdlib.h>

#if ARENA_IS_SANITIZED
#include <sanitizer/asan_interface.h>
#endif

void check_is_typed(const Expr *expr) {
  assert(IS_NODE(expr, expr));
#if ARENA_IS_SANITIZED
  assert(!__asan_region_is_poisoned((void *)expr, sizeof(Typed)) && "typed() of a plain Expr");
#endif
}

Type field_type(const Expr *expr, size_t index) {
  if (expr->op == OP__ROW)
    return typed(expr->args[index])->type;
  if (expr->op != OP__SUBQUERY || typed(expr)->width == 1)
    return typed(expr)->type;
  return uniform_type(typed(expr)->query, index);
}

// A node whose expression is a shallow copy of `expr`.
static Typed *typed_copy(Binder *binder, Place place, const Expr *expr, const Expr *origin) {
  Typed *node = arena_take(binder->arena, sizeof *node);
  node->expr = *expr;
  memset(&node->expr + 1, 0, sizeof *node - sizeof *expr);
  node->origin = binder->view_use ? NULL : (Expr *)origin;
  node->place = place;
  node->width = 1;
  return node;
}

Typed *new_typed(Binder *binder, Place place, Op op, const Expr *origin) {
  static const Expr blank = EXPR__INIT;
  Typed *node = typed_copy(binder, place, &blank, origin);
  node->expr.op = op;
  return node;
}

bool talks_to_virtual_table(const Typed *node) {
  return node->expr.op == OP__MATCH || (node->column && node->column->hidden);
}

static Expr *finish(Binder *binder, Typed *node) {
  binder->bound->has_table_arguments |= talks_to_virtual_table(node);
  node->place.scope->reads |= node->reads;
  PUSH(binder->arena, binder->bound, exprs, node);
  return &node->expr;
}

static void inherit(Typed *parent, const Expr *child) {
  if (!child)
    return;
  parent->reads |= typed(child)->reads;
  parent->has_aggregate |= typed(child)->has_aggregate;
  parent->has_window |= typed(child)->has_window;
  parent->has_subquery |= typed(child)->has_subquery;
}

Expr *typed_collate(Binder *binder, Expr *operand, Collation collation) {
  Typed *node = new_typed(binder, typed(operand)->place, OP__COLLATE, NULL);
  node->expr = *expr_collate(binder->arena, operand, collation);
  node->type = (Type){typed(operand)->type.affinity, collation, true};
  inherit(node, operand);
  return &node->expr;
}

// ---- Columns ----

Typed *typed_column(Binder *binder, Place place, Reachable target, const Expr *origin) {
  Typed *node = new_typed(binder, place, OP__COLUMN, origin);
  node->range = target.range;
  node->column = target.range ? target.column : NULL;
  node->expr.table = target.range ? target.range->alias : "";
  node->expr.name = target.column ? target.column->name : origin->name;
  node->type = target.column ? target.column->type : (Type){.affinity = AFFINITY_INTEGER};
  // No page says whether NEW, OLD and excluded have their table's affinities.
  if (target.range && target.range->needs_qualifier)
    node->type.affinity = AFFINITY_UNKNOWN;
  node->reads = scope_bit(target.range ? target.range->scope : place.scope);
  if (!target.range)
    place.scope->reads_merged_column = true;
  finish(binder, node);
  return node;
}

typedef struct {
  Reachable target;
  size_t count;
  // The name may mean the rowid of a table-valued function, which the tree cannot hold.
  bool has_hidden_rowid;
} Matches;

static void match(Matches *matches, const Range *range, const Column *column) {
  if (column && column->is_nameless)
    return;
  matches->target = (Reachable){range, column};
  matches->count++;
}

static Matches match_in_scope(const OpenScope *open, const char *table, const char *name) {
  Matches columns = {0};
  Matches rowids = {0};
  Reachables reachable = open->on ? open->on->reachable : open->reachable;
  for (size_t i = 0; !*table && i < reachable.n_items; i++) {
    if (same_name(reachable.items[i].column->name, name))
      match(&columns, reachable.items[i].range, reachable.items[i].column);
  }
  size_t end = open->on ? open->on->end_range : open->scope.n_ranges;
  for (size_t i = open->on ? open->on->first_range : 0; i < end && (*table || !columns.count);
       i++) {
    const Range *range = open->scope.ranges[i];
    if (*table ? !same_name(range->name, table) : range->needs_qualifier)
      continue;
    const Column *column = *table ? find_column(range->columns, name) : NULL;
    if (column)
      match(&columns, range, column);
    else if (range->table && range->table->has_rowid && is_rowid_name(name))
      match(&rowids, range, NULL);
    else if (range->table && range->table->kind == OBJECT_FUNCTION && is_rowid_name(name))
      rowids.has_hidden_rowid = true;
  }
  return columns.count ? columns : rowids;
}

// SQLite lets ON read a later table only where that cannot change what an outer join pads.
static void check_on_looks_left(Binder *binder, const OpenScope *open, const Range *range) {
  if (!open->on || !(open->has_right_join || is_outer_join(open->on->source->join)))
    return;
  for (size_t i = open->on->end_of_left; i < open->on->end_range; i++) {
    if (open->scope.ranges[i] == range)
      bind_fail_at(binder, BIND_ERROR_JOIN, open->on->origin, "ON reads a table to its right");
  }
}

// SQLite looks such a name up in the whole of FROM, so a later source can take it over.
void check_argument_names(Binder *binder, const OpenScope *open) {
  FOR_EACH(used, open->argument_names, open->n_argument_names) {
    Matches now = match_in_scope(open, used->name->table, used->name->name);
    if (now.count != used->n_matches || now.target.range != used->range)
      bind_fail_at(binder, BIND_ERROR_MISPLACED, used->origin,
                   "an argument reads its own table, or one to its right");
  }
}

static bool clause_sees_aliases(Clause clause) {
  if (!DIALECT_KIND->semantics.has_aliases_in_expressions)
    return false;
  return clause == CLAUSE_ON || clause == CLAUSE_WHERE || clause == CLAUSE_GROUP ||
         clause == CLAUSE_HAVING || clause == CLAUSE_ORDER;
}

typedef struct {
  Binder *binder;
  const OpenScope *open;
} AliasUse;

static bool check_aliased_column(void *node, void *context) {
  const AliasUse *use = context;
  if (IS_NODE(node, expr) && ((Expr *)node)->op == OP__COLUMN)
    check_on_looks_left(use->binder, use->open, ((Typed *)node)->range);
  return true;
}

static bool is_merged_column(const void *node) {
  return IS_NODE(node, expr) && ((const Expr *)node)->op == OP__COLUMN && !typed(node)->range;
}

// The result that `name` is an alias of. It is shared, not copied.
static Expr *aliased_result(Binder *binder, Place place, Place found_in, const Expr *name) {
  const OpenScope *open = (const OpenScope *)found_in.scope;
  if (*name->table || !clause_sees_aliases(found_in.clause))
    return NULL;
  for (size_t i = 0; i < open->n_aliases; i++) {
    if (!*open->aliases[i] || !same_name(open->aliases[i], name->name))
      continue;
    Typed *result = (Typed *)open->scope.core->results[i]->expr;
    bool sees_groups = clause_sees_groups(found_in.clause) && !place.in_aggregate;
    // An alias carries its COLLATE only part of the way that the spelt-out expression would.
    if ((result->has_aggregate && !sees_groups) || result->has_window || result->type.is_explicit ||
        (place.scope != found_in.scope &&
         (result->has_aggregate || tree_any(result, is_merged_column))))
      bind_fail_at(binder, BIND_ERROR_MISPLACED, name, "an alias that cannot be spelt out here");
    if (found_in.clause == CLAUSE_ON) {
      tree_walk(result, check_aliased_column, &(AliasUse){binder, open});
      binder->bound->has_uncertain_name = true;
    }
    count_expansion(binder, result);
    result->literal_is_syntax = true;
    place.scope->reads |= result->reads;
    return &result->expr;
  }
  return NULL;
}

// NULL if nothing has that name.
static Expr *resolve(Binder *binder, Place place, const Expr *name, const Expr *origin) {
  for (Place at = place; at.scope && at.clause != CLAUSE_COUNT; at = at.scope->outer) {
    OpenScope *open = (OpenScope *)at.scope;
    Matches matches = match_in_scope(open, name->table, name->name);
    if (open->is_in_arguments)
      PUSH(binder->arena, open, argument_names,
           ((ArgumentName){name, origin, matches.count, matches.target.range}));
    if (matches.count > 1 || matches.has_hidden_rowid)
      bind_fail(binder,
                (BindError){BIND_ERROR_NO_COLUMN,
                            arena_format(binder->arena, "ambiguous column name: %s", name->name),
                            (void *)origin, .scope = place.scope});
    if (matches.count == 1) {
      check_on_looks_left(binder, open, matches.target.range);
      binder->bound->has_uncertain_name |=
          at.clause == CLAUSE_ON && open->has_right_join && !*name->table;
      if (!matches.target.range && at.scope != place.scope)
        bind_fail_at(binder, BIND_ERROR_MISPLACED, origin,
                     "a subquery reads a column merged by FULL JOIN");
      return &typed_column(binder, place, matches.target, origin)->expr;
    }
    Expr *result = aliased_result(binder, place, at, name);
    if (result)
      return result;
  }
  return NULL;
}

// SQLite names such a column after its text, which a quoted name may spell.
static bool sees_nameless_column(Place place) {
  for (Place at = place; at.scope; at = at.scope->outer) {
    if (has_nameless_column(((const OpenScope *)at.scope)->reachable))
      return true;
  }
  return false;
}

static Expr *bind_column(Binder *binder, Place place, const Expr *expr) {
  Expr *column = resolve(binder, place, expr, expr);
  if (!column && expr->may_be_string && !sees_nameless_column(place)) {
    binder->bound->has_uncertain_name = true;
    return finish(binder, typed_copy(binder, place, expr_text(binder->arena, expr->name), expr));
  }
  if (!column)
    bind_fail(binder, (BindError){BIND_ERROR_NO_COLUMN,
                                  arena_format(binder->arena, "no such column: %s", expr->name),
                                  (void *)expr,
                                  .scope = place.clause == CLAUSE_COUNT ? NULL : place.scope});
  return column;
}

// ---- Calls ----

Ordering *bind_ordering(Binder *binder, Place place, const Ordering *ordering) {
  Ordering *bound = tree_shallow(binder->arena, ordering);
  bound->expr = bind_value(binder, place, ordering->expr);
  return bound;
}

// The last of that name among the arm's first `*visible` windows. Leaves its index in `*visible`.
static const Window *named_window(Binder *binder, Place place, const Expr *call, const char *name,
                                  size_t *visible) {
  while (*visible > 0) {
    const Window *window = place.scope->origin->windows[--*visible];
    if (same_name(window->name, name))
      return window;
  }
  bind_fail_at(binder, BIND_ERROR_MISPLACED, call, "no such window");
}

// The window with all that it inherits written into it. A definition sees only those before it,
// and SQLite ignores the base of the first.
static Window resolved_window(Binder *binder, Place place, const Expr *call) {
  Window window = *call->call->over;
  size_t visible = place.scope->origin ? place.scope->origin->n_windows : 0;
  bool is_definition = *window.name;
  if (is_definition)
    window = *named_window(binder, place, call, window.name, &visible);
  for (; *window.inherits && (visible || !is_definition); is_definition = true) {
    const Window *base = named_window(binder, place, call, window.inherits, &visible);
    if (base->frame || window.n_partition_by || (base->n_order_by && window.n_order_by))
      bind_fail_at(binder, BIND_ERROR_MISPLACED, call, "a window overrides the one it inherits");
    window.inherits = base->inherits;
    window.partition_by = base->partition_by;
    window.n_partition_by = base->n_partition_by;
    window.order_by = base->n_order_by ? base->order_by : window.order_by;
    window.n_order_by += base->n_order_by;
  }
  return window;
}

static Window *bind_window(Binder *binder, Place place, const Expr *call, Typed *node) {
  Arena *arena = binder->arena;
  Window window = resolved_window(binder, place, call);
  Window *bound = NODE(arena, window);
  for (size_t i = 0; i < window.n_partition_by; i++) {
    PUSH(arena, bound, partition_by, bind_value(binder, place, window.partition_by[i]));
    inherit(node, bound->partition_by[i]);
  }
  for (size_t i = 0; i < window.n_order_by; i++) {
    PUSH(arena, bound, order_by, bind_ordering(binder, place, window.order_by[i]));
    inherit(node, bound->order_by[i]->expr);
  }
  if (window.frame) {
    Place constant = {place.scope, CLAUSE_COUNT, 0, false, false};
    Frame *frame = bound->frame = tree_shallow(arena, window.frame);
    frame->start_offset = bind_value(binder, constant, frame->start_offset);
    frame->end_offset = bind_value(binder, constant, frame->end_offset);
    bool by_distance =
        frame->unit == FRAME__UNIT__RANGE && (frame->start_offset || frame->end_offset);
    if (by_distance && window.n_order_by != 1)
      bind_fail_at(binder, BIND_ERROR_MISPLACED, call,
                   "RANGE with an offset needs one ORDER BY term");
  }
  return bound;
}

static bool arguments_fit(const Expr *expr) {
  const Function *function = function_of(expr->fn);
  if (expr->n_args < function->min_args || expr->n_args > function->max_args)
    return false;
  if (takes_pairs(expr->fn) && (expr->n_args - function->min_args) % 2)
    return false;
  if (expr->fn != FN__likelihood)
    return true;
  const Expr *probability = expr->args[1];
  return probability->op == OP__REAL && *probability->name != '-' &&
         strtod(probability->name, NULL) <= 1;
}

static bool call_fits(Place place, const Expr *expr) {
  Family family = function_of(expr->fn)->family;
  const Call *call = expr->call;
  if (!arguments_fit(expr) || (family == FAMILY_VOLATILE && place.clause == CLAUSE_SCHEMA))
    return false;
  if (is_window_call(expr))
    return (place.clause == CLAUSE_RESULT || place.clause == CLAUSE_ORDER) && !place.in_aggregate &&
           !place.in_window && !call->distinct && !call->n_order_by &&
           (calls_aggregate_function(expr) || (family == FAMILY_WINDOW && !call->filter));
  if (calls_aggregate_function(expr))
    return !call || !call->distinct || expr->n_args == 1;
  return !call && family != FAMILY_WINDOW;
}

// An aggregate belongs to the innermost SELECT whose columns it reads.
static void find_aggregated_scope(Binder *binder, Typed *node, const Expr *origin) {
  Place owner = node->place;
  while (node->reads && !(node->reads & scope_bit(owner.scope)))
    owner = owner.scope->outer;
  bool made_grouped = owner.clause == CLAUSE_RESULT ||
                      (clause_sees_groups(owner.clause) && is_grouped(owner.scope));
  if (!made_grouped || owner.in_aggregate || !clause_sees_groups(node->place.clause) ||
      node->place.in_aggregate)
    bind_fail_at(binder, BIND_ERROR_MISPLACED, origin, "misuse of an aggregate");
  node->aggregates = owner.scope;
  node->has_aggregate = true;
  node->reads |= scope_bit(owner.scope);
  PUSH(binder->arena, owner.scope, aggregates, node);
}

// Everything of a call but its arguments, which were bound in `inside`.
static void bind_call(Binder *binder, Place inside, const Expr *expr, Typed *node) {
  if (expr->call) {
    Call *call = node->expr.call = NODE(binder->arena, call);
    call->distinct = expr->call->distinct;
    call->filter = bind_value(binder, inside, expr->call->filter);
    inherit(node, call->filter);
    for (size_t i = 0; i < expr->call->n_order_by; i++) {
      PUSH(binder->arena, call, order_by, bind_ordering(binder, inside, expr->call->order_by[i]));
      inherit(node, call->order_by[i]->expr);
    }
  }
  if (expr->call && expr->call->over) {
    node->expr.call->over = bind_window(binder, inside, expr, node);
    node->has_window = true;
    node->reads |= scope_bit(inside.scope);
    PUSH(binder->arena, inside.scope, windows, node);
  } else if (calls_aggregate_function(&node->expr)) {
    find_aggregated_scope(binder, node, expr);
  }
}

// ---- Operators ----

static void bind_subquery(Binder *binder, const Expr *expr, Typed *node) {
  if (node->place.clause == CLAUSE_SCHEMA)
    bind_fail_at(binder, BIND_ERROR_MISPLACED, expr, "a subquery in the schema");
  QueryUse use = expr->op == OP__EXISTS     ? USE_EXISTS
                 : expr->op == OP__SUBQUERY ? USE_SCALAR
                                            : USE_IN;
  size_t aggregates = node->place.scope->n_aggregates;
  const Query *query = node->query = bind_query(binder, node->place, expr->select, use, NULL);
  node->expr.select = query->select;
  node->reads |= query->reads;
  node->has_subquery = true;
  node->has_aggregate |= node->place.scope->n_aggregates > aggregates;
  if (use == USE_SCALAR)
    node->width = query_width(query);
  size_t wanted = use == USE_IN ? typed(node->expr.args[0])->width : query_width(query);
  if (query_width(query) != wanted)
    bind_fail(binder, (BindError){BIND_ERROR_WIDTH, "IN has a subquery of the wrong width",
                                  expr->select, .wanted = wanted});
}

static bool compares_argument(const Expr *expr, size_t index) {
  if (expr->op == OP__CASE_OF)
    return index == 0 || (index % 2 == 1 && index + 1 < expr->n_args);
  return operator_has(expr->op, OP_COMPARES_OPERANDS);
}

static void mark_as_syntax_through(Op wrapper, Expr *operand) {
  ((Typed *)operand)->literal_is_syntax = true;
  if (operand->op == wrapper)
    mark_as_syntax_through(wrapper, operand->args[0]);
}

static void bind_arguments(Binder *binder, Place place, const Expr *expr, Typed *node) {
  node->expr.args = arena_take(binder->arena, expr->n_args * sizeof(Expr *));
  for (size_t i = 0; i < expr->n_args; i++) {
    bool compared = compares_argument(expr, i);
    Expr *argument = node->expr.args[i] =
        (compared ? bind_row_value : bind_value)(binder, place, expr->args[i]);
    size_t width = typed(argument)->width;
    bool list_of_rows = expr->op == OP__IN_LIST && i > 0 && width > 1;
    if ((compared && width != typed(node->expr.args[0])->width) ||
        (list_of_rows &&
         (argument->op != OP__ROW || !dialect_has(&binder->dialect, FEATURE_ROW_VALUE_LISTS))))
      bind_fail_at(binder, BIND_ERROR_MISPLACED, expr, "row value misused");
    inherit(node, argument);
  }
  // A number takes in the minus sign before it: -(0.0) is negative zero, and -x is 0 - x, which is
  // not.
  if (expr->op == OP__NEGATE)
    mark_as_syntax_through(OP__PLUS, node->expr.args[0]);
  bool is_truth_test = operator_has(expr->op, OP_IS_NULL_SAFE);
  if (is_truth_test || (expr->op == OP__CALL && expr->fn == FN__likelihood))
    mark_as_syntax_through(OP__COLLATE, node->expr.args[1]);
}

// What the engine says counts, and not what the tree does.
static Fn kind_of_unlisted(Binder *binder, const Expr *call) {
  if (!binder->dialect.vocabulary)
    return call->call && call->fn == FN__unlisted_function ? FN__unlisted_aggregate : call->fn;
  const UnlistedFunction *function = unlisted_function_for(binder->dialect, call);
  binder->bound->has_side_effects |= function && function->has_side_effects;
  return function ? function->fn : FN__unlisted_function;
}

static Expr *bind_operator(Binder *binder, Place place, const Expr *origin) {
  Typed *node = typed_copy(binder, place, origin, origin);
  const Expr *expr = &node->expr;
  if (expr->op == OP__CALL && function_has(expr->fn, FN_IS_UNLISTED))
    node->expr.fn = kind_of_unlisted(binder, origin);
  if ((expr->op == OP__CALL && !call_fits(place, expr)) ||
      (expr->op == OP__RAISE && !binder->in_trigger))
    bind_fail_at(binder, BIND_ERROR_MISPLACED, origin, "misuse of a function");
  Place inside = place;
  if (expr->op == OP__CALL) {
    inside.in_window |= is_window_call(expr);
    inside.in_aggregate |= calls_aggregate_function(expr) && !is_window_call(expr);
  }
  bind_arguments(binder, inside, origin, node);
  if (expr->op == OP__GROUPING)
    node->has_aggregate = true;
  if (expr->op == OP__CALL)
    bind_call(binder, inside, origin, node);
  else if (expr->select)
    bind_subquery(binder, origin, node);
  else if (expr->op == OP__ROW)
    node->width = expr->n_args;
  node->type = DIALECT_KIND->rules->type_of_operator(node);
  return finish(binder, node);
}

static Expr *bind_literal(Binder *binder, Place place, const Expr *literal) {
  Typed *node = typed_copy(binder, place, literal, literal);
  if (DIALECT_KIND->rules->type_of_literal)
    node->type.data_type = DIALECT_KIND->rules->type_of_literal(literal);
  return finish(binder, node);
}

Expr *bind_row_value(Binder *binder, Place place, const Expr *expr) {
  if (expr->op == OP__COLUMN)
    return bind_column(binder, place, expr);
  if (is_literal(expr->op))
    return bind_literal(binder, place, expr);
  if ((expr->op == OP__TRUE || expr->op == OP__FALSE) && !DIALECT_KIND->semantics.has_booleans) {
    // These are literals only where no column has their name.
    const Expr *name = expr_column(binder->arena, "", operator_of(expr->op)->spelling);
    Expr *column = resolve(binder, place, name, expr);
    if (column)
      return column;
  }
  // Releases differ on whether this is a list of one value, or IN (SELECT ...).
  if (expr->op == OP__IN_LIST && expr->n_args == 2 && expr->args[1]->op == OP__SUBQUERY)
    bind_fail_at(binder, BIND_ERROR_MISPLACED, expr, "IN has a subquery in double parentheses");
  return bind_operator(binder, place, expr);
}

Expr *bind_value(Binder *binder, Place place, const Expr *expr) {
  Expr *bound = expr ? bind_row_value(binder, place, expr) : NULL;
  if (bound && typed(bound)->width != 1 && expr->select)
    bind_fail(binder, (BindError){BIND_ERROR_WIDTH, "a subquery returns too many columns",
                                  expr->select, .wanted = 1});
  if (bound && typed(bound)->width != 1)
    bind_fail_at(binder, BIND_ERROR_MISPLACED, expr, "row value misused");
  return bound;
}
