// Values that are computed: operands, functions, aggregates and window calls.
#include "grammar/dialects/postgres/generate/productions.h"

// ---- Operands ----

static DataType type_of_operand(const Expr *expr, const void *sight) {
  return pg_type_in(sight, expr);
}

DataType pg_type_in(const Sight *sight, const Expr *expr) {
  for (const Sight *at = sight; expr->op == OP__COLUMN && at; at = at->outer) {
    FOR_EACH(source, at->sources, at->n_sources) {
      const Column *column = find_column(source->columns, expr->name);
      if (column && (!*expr->table || same_name(expr->table, source->qualifier)))
        return column->type.data_type;
    }
  }
  return data_type_of(expr, type_of_operand, sight);
}

// The columns of a grouped outer query are mostly out of reach.
Field pg_some_field(Generator *g, const Sight *sight, DataType type) {
  Field chosen = {0};
  size_t seen = 0;
  if (sight->outer && !sight->outer->is_grouped &&
      (!sight->n_sources || chance(g, PG_OUTER_COLUMN)))
    chosen = pg_some_field(g, sight->outer, type);
  FOR_EACH(source, sight->sources, chosen.column ? 0 : sight->n_sources) {
    FOR_EACH(column, source->columns.items, source->columns.n_items) {
      if (column->type.data_type && (!type || column->type.data_type == type) && !below(g, ++seen))
        chosen = (Field){source, column};
    }
  }
  return chosen;
}

Expr *pg_column(Generator *g, Field field) {
  return expr_column(g->arena, field.source->qualifier, field.column->name);
}

static Expr *some_of_type(Generator *g, const Sight *sight, ExprList list, DataType type) {
  const Expr *chosen = NULL;
  size_t seen = 0;
  FOR_EACH(expr, list.items, list.n_items) {
    DataType own = pg_type_in(sight, *expr);
    if (own && (!type || own == type) && !below(g, ++seen))
      chosen = *expr;
  }
  return chosen ? reused(g, chosen) : NULL;
}

Expr *pg_operand(Generator *g, const Sight *sight, DataType type) {
  if (sight->is_grouped) {
    Expr *key = chance(g, PG_AGGREGATE_OPERAND) ? NULL : some_of_type(g, sight, sight->keys, type);
    return key ? key : pg_aggregate(g, sight, type);
  }
  Field field = pg_some_field(g, sight, type);
  return field.column ? pg_column(g, field) : pg_constant(g, type);
}

Expr *pg_perhaps_collated(Generator *g, Expr *expr, DataType type) {
  if (type != DATA_TEXT || !pg_has_collation(g) || !chance(g, PG_COLLATED_OPERAND))
    return expr;
  return expr_collate(g->arena, expr, collation_named(below(g, 3) ? LOOSE_COLLATION : "C"));
}

// ---- Functions and operators ----

static Expr *call_of(Generator *g, Fn fn, Expr *first, Expr *second) {
  Expr *call = expr_call(g->arena, fn, first);
  if (second)
    APPEND(g->arena, call, args, second);
  return call;
}

static Expr *integer_function(Generator *g, const Sight *sight, int depth) {
  switch (below(g, 5)) {
  case 0: return call_of(g, FN__length, pg_expr(g, sight, DATA_TEXT, depth), NULL);
  case 1: return call_of(g, FN__cardinality, pg_expr(g, sight, DATA_ARRAY, depth), NULL);
  case 2: return call_of(g, FN__scale, pg_expr(g, sight, DATA_NUMERIC, depth), NULL);
  case 3:
    return expr_binary(g->arena, OP__SUBSCRIPT, pg_expr(g, sight, DATA_ARRAY, depth),
                       expr_integer(g->arena, 1 + (int64_t)below(g, 2)));
  default:
    return expr_binary(g->arena, OP__REMAINDER, pg_expr(g, sight, DATA_INTEGER, depth),
                       expr_integer(g->arena, 2));
  }
}

static Expr *arithmetic(Generator *g, const Sight *sight, DataType type, int depth) {
  static const Fn functions[] = {FN__abs, FN__floor, FN__round, FN__sign};
  Op op = (Op)choose_value(g, PG_WHICH_ARITHMETIC);
  if (op == OP__CALL && type == DATA_INTEGER && below(g, 3))
    return integer_function(g, sight, depth);
  Expr *left = pg_expr(g, sight, type, depth);
  if (op == OP__CALL)
    return call_of(g, functions[type == DATA_INTEGER ? 0 : below(g, COUNT_OF(functions))], left,
                   NULL);
  if (op == OP__NEGATE)
    return expr_unary(g->arena, op, left);
  return expr_binary(g->arena, op, left,
                     op == OP__DIVIDE ? expr_integer(g->arena, 2)
                     : below(g, 2)    ? pg_constant(g, type)
                                      : pg_expr(g, sight, type, depth));
}

static Expr *operation_of_type(Generator *g, const Sight *sight, DataType type, int depth) {
  Arena *arena = g->arena;
  if (type == DATA_BOOLEAN)
    return pg_condition(g, sight, depth);
  if (is_number_type(type))
    return arithmetic(g, sight, type, depth);
  Expr *left = pg_expr(g, sight, type, depth);
  switch (type) {
  case DATA_TEXT:
    return below(g, 2) ? call_of(g, below(g, 2) ? FN__lower : FN__upper, left, NULL)
                       : expr_binary(arena, OP__CONCAT, left, pg_operand(g, sight, type));
  case DATA_DATE: return expr_binary(arena, OP__ADD, left, expr_integer(arena, 1));
  case DATA_TIMESTAMP: return call_of(g, FN__date_trunc, expr_text(arena, "day"), left);
  default:
    return below(g, 2) ? call_of(g, FN__array_append, left,
                                 expr_cast(arena, pg_operand(g, sight, DATA_INTEGER), "int"))
                       : expr_unary(arena, OP__ARRAY,
                                    expr_cast(arena, pg_operand(g, sight, DATA_INTEGER), "int"));
  }
}

// From a type whose every value can be cast.
static Expr *cast_to(Generator *g, const Sight *sight, DataType type, int depth) {
  static const DataType sources[DATA_TYPE_COUNT] = {
      [DATA_BOOLEAN] = DATA_BOOLEAN, [DATA_INTEGER] = DATA_INTEGER, [DATA_NUMERIC] = DATA_INTEGER,
      [DATA_FLOAT] = DATA_NUMERIC,   [DATA_DATE] = DATA_TIMESTAMP,  [DATA_TIMESTAMP] = DATA_DATE,
      [DATA_ARRAY] = DATA_ARRAY};
  return expr_cast(g->arena, pg_expr(g, sight, sources[type], depth), pg_declared_type(g, type));
}

static Expr *computed(Generator *g, const Sight *sight, DataType type, int depth) {
  Alternative kind = choose(g, PG_WHICH_EXPRESSION);
  if (kind == PG_SCALAR_SUBQUERY && g->subqueries_left > 0 && !sight->is_schema)
    return expr_select(g->arena, OP__SUBQUERY,
                       pg_select(g, sight, (DataTypes){&type, 1}, USE_SCALAR));
  if (kind == PG_OF_ITS_TYPE || kind == PG_SCALAR_SUBQUERY)
    return operation_of_type(g, sight, type, depth);
  if (kind == PG_CAST)
    return cast_to(g, sight, type, depth);
  Expr *first = pg_expr(g, sight, type, depth);
  Expr *second = below(g, 2) ? pg_constant(g, type) : pg_expr(g, sight, type, depth);
  return kind == PG_CASE ? expr_if(g->arena, pg_condition(g, sight, depth), first, second)
                         : call_of(g, (Fn)ALTERNATIVES[kind].value, first, second);
}

// Where any type will do, it is that of some operand, so that the value depends on the rows.
Expr *pg_expr(Generator *g, const Sight *sight, DataType type, int depth) {
  if (depth <= 0 || !below(g, 3))
    return pg_operand(g, sight, type);
  type = type ? type : pg_type_in(sight, pg_operand(g, sight, type));
  return computed(g, sight, type ? type : DATA_INTEGER, depth - 1);
}

Expr *pg_term(Generator *g, const Sight *sight, DataType type) {
  Seen *seen = sight->is_grouped ? NULL : sight->seen;
  Expr *term = seen && chance(g, PG_REUSED) ? some_of_type(g, sight, seen->values, type) : NULL;
  if (term)
    return term;
  if (!chance(g, PG_COMPUTED))
    return chance(g, PG_CONSTANT_OPERAND) ? pg_constant(g, type) : pg_operand(g, sight, type);
  term = pg_expr(g, sight, type, 2);
  if (seen && term->op != OP__COLUMN)
    PUSH(g->arena, &seen->values, items, term);
  return term;
}

Expr *pg_set_function(Generator *g, const Sight *sight) {
  if (below(g, 2))
    return call_of(g, FN__unnest, pg_operand(g, sight, DATA_ARRAY), NULL);
  return call_of(g, FN__generate_series, expr_integer(g->arena, 1),
                 below(g, 2) ? expr_integer(g->arena, 2) : pg_operand(g, sight, DATA_INTEGER));
}

// ---- Aggregates ----

// The type of the argument with which it gives that type, or DATA_TYPE_COUNT if there is none.
static DataType argument_for(Generator *g, Fn fn, DataType type) {
  DataType gives = DATA_UNKNOWN, takes = DATA_UNKNOWN;
  switch (fn) {
  case FN__count: gives = DATA_INTEGER; break;
  case FN__bool_and:
  case FN__bool_or: gives = takes = DATA_BOOLEAN; break;
  case FN__string_agg: gives = takes = DATA_TEXT; break;
  case FN__array_agg: gives = DATA_ARRAY, takes = DATA_INTEGER; break;
  case FN__avg: gives = takes = DATA_NUMERIC; break;
  case FN__sum:
    gives = takes =
        is_number_type(type) ? type : DATA_INTEGER + below(g, 4) / 2 * (1 + below(g, 2));
    break;
  default:
    gives = takes = type && type != DATA_BOOLEAN
                        ? type
                        : DATA_INTEGER + below(g, 2) * (DATA_TEXT - DATA_INTEGER);
  }
  return !type || type == gives ? takes : DATA_TYPE_COUNT;
}

// An aggregate of only outer columns would belong to the outer query.
static Expr *plain_aggregate(Generator *g, const Sight *rows, DataType type) {
  Fn fn = (Fn)choose_value(g, PG_WHICH_AGGREGATE);
  DataType takes = argument_for(g, fn, type);
  if (takes == DATA_TYPE_COUNT) {
    fn = type == DATA_BOOLEAN ? FN__bool_or : below(g, 2) ? FN__min : FN__max;
    takes = type;
  }
  Expr *argument = fn == FN__count && chance(g, PG_COUNT_OF_ROWS) ? NULL : pg_term(g, rows, takes);
  if (fn == FN__array_agg)
    argument = expr_cast(g->arena, argument, "int");
  Expr *call = call_of(g, fn, argument, fn == FN__string_agg ? expr_text(g->arena, ",") : NULL);
  call->call = NODE(g->arena, call);
  call->call->filter = chance(g, PG_FILTER) ? pg_condition(g, rows, 0) : NULL;
  return call;
}

Expr *pg_aggregate(Generator *g, const Sight *sight, DataType type) {
  Sight rows = {.sources = sight->sources, .n_sources = sight->n_sources, .is_schema = true};
  Expr *call = plain_aggregate(g, &rows, type);
  call->call->distinct = call->n_args && chance(g, PG_DISTINCT_AGGREGATE);
  bool is_ordered = call->n_args && chance(g, PG_ORDERED_AGGREGATE);
  if (is_ordered && !call->call->distinct)
    PUSH(g->arena, call->call, order_by, pg_ordering(g, pg_operand(g, &rows, DATA_UNKNOWN)));
  if (is_concatenation(call) || (is_ordered && call->call->distinct))
    PUSH(g->arena, call->call, order_by, pg_ordering(g, reused(g, call->args[0])));
  return call;
}

// ---- Windows ----

Ordering *pg_ordering(Generator *g, Expr *expr) {
  Ordering *term = ordering_of(g->arena, expr);
  term->descending = chance(g, PG_DESCENDING);
  term->nulls = chance(g, PG_NULLS_ORDER) ? ORDERING__NULLS__NULLS_FIRST + below(g, 2) : 0;
  return term;
}

static Frame *some_frame(Generator *g, const Sight *sight, const Window *window) {
  static const Frame__Bound starts[] = {FRAME__BOUND__UNBOUNDED_PRECEDING,
                                        FRAME__BOUND__CURRENT_ROW,
                                        FRAME__BOUND__UNBOUNDED_PRECEDING, FRAME__BOUND__PRECEDING};
  static const Frame__Bound ends[] = {FRAME__BOUND__UNBOUNDED_FOLLOWING, FRAME__BOUND__CURRENT_ROW,
                                      FRAME__BOUND__UNBOUNDED_FOLLOWING, FRAME__BOUND__FOLLOWING};
  Frame *frame = NODE(g->arena, frame);
  frame->unit = (Frame__Unit)below(g, window->n_order_by ? 3 : 2);
  bool has_distances =
      frame->unit != FRAME__UNIT__RANGE ||
      (window->n_order_by == 1 && is_number_type(pg_type_in(sight, window->order_by[0]->expr)));
  frame->start = starts[below(g, COUNT_OF(starts) - !has_distances)];
  frame->end = ends[below(g, COUNT_OF(ends) - !has_distances)];
  if (has_distances && chance(g, PG_FRAME_TO_ONE_SIDE)) {
    bool is_behind = below(g, 2), is_bounded = below(g, 2);
    Frame__Bound near = is_behind ? FRAME__BOUND__PRECEDING : FRAME__BOUND__FOLLOWING;
    frame->start = is_behind && !is_bounded ? FRAME__BOUND__UNBOUNDED_PRECEDING : near;
    frame->end = is_behind || is_bounded ? near : FRAME__BOUND__UNBOUNDED_FOLLOWING;
  }
  frame->start_offset = expr_integer(g->arena, (int64_t)below(g, 3));
  frame->end_offset = expr_integer(g->arena, (int64_t)below(g, 3));
  frame->exclude =
      chance(g, PG_FRAME_EXCLUDES) ? FRAME__EXCLUDE__EXCLUDE_CURRENT_ROW + below(g, 3) : 0;
  return frame;
}

static Window *some_window(Generator *g, const Sight *sight) {
  Window *window = NODE(g->arena, window);
  for (bool more = chance(g, PG_WINDOW_PARTITION); more; more = chance(g, PG_ANOTHER_KEY))
    PUSH(g->arena, window, partition_by, pg_operand(g, sight, DATA_UNKNOWN));
  for (bool more = chance(g, PG_WINDOW_ORDER); more; more = chance(g, PG_ANOTHER_KEY))
    PUSH(g->arena, window, order_by, pg_ordering(g, pg_operand(g, sight, DATA_UNKNOWN)));
  window->frame = chance(g, PG_FRAME) ? some_frame(g, sight, window) : NULL;
  return window;
}

static Expr *window_function(Generator *g, const Sight *sight, Fn fn) {
  if (fn == FN__ntile)
    return expr_call(g->arena, fn, expr_integer(g->arena, 2));
  const Function *function = function_of(fn);
  Expr *value = function->min_args ? pg_operand(g, sight, DATA_INTEGER) : NULL;
  bool has_distance = function->min_args > 1 || (function->max_args > 1 && below(g, 2));
  return call_of(g, fn, value, has_distance ? expr_integer(g->arena, 2) : NULL);
}

// Calls with like windows share a sort or a node.
static Window *window_beside(Generator *g, const Sight *sight, const Core *core) {
  const Expr *last = core && core->n_results ? core->results[core->n_results - 1]->expr : NULL;
  if (!last || !is_window_call(last) || below(g, 2))
    return some_window(g, sight);
  Window *window = tree_clone(g->arena, last->call->over);
  if (below(g, 2))
    window->frame = some_frame(g, sight, window);
  return window;
}

Expr *pg_window_call(Generator *g, const Sight *sight, Core *core) {
  Alternative kind = choose(g, PG_WHICH_WINDOW_FUNCTION);
  Expr *call = kind == PG_AGGREGATE_OVER ? plain_aggregate(g, sight, DATA_UNKNOWN)
                                         : window_function(g, sight, (Fn)ALTERNATIVES[kind].value);
  call->call = call->call ? call->call : NODE(g->arena, call);
  call->call->over = window_beside(g, sight, core);
  return call;
}
