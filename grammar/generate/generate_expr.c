// Expressions that yield a value.
#include "grammar/generate/generator.h"
#include "grammar/tree/functions.h"

Collation some_collation(Generator *g) {
  static const Collation collations[] = {COLLATION__NOCASE, COLLATION__BINARY, COLLATION__RTRIM};
  return collations[CHOOSE(g, "collation", 5, 2, 2)];
}

Field some_field(Generator *g, const Sight *sight) {
  while (sight->outer && (!sight->n_sources ||
                          (sight->outer->n_sources && !sight->outer->is_grouped && percent(g, 15))))
    sight = sight->outer;
  if (!sight->n_sources)
    return (Field){0};
  const Visible *source = &sight->sources[below(g, sight->n_sources)];
  size_t count = source->columns.n_items;
  while (count > 1 && source->columns.items[count - 1].hidden)
    count--;
  // In a wide table the last columns matter: the planner's bitmasks end at the 63rd.
  size_t index =
      count > 8 && percent(g, 70) ? count - 1 - below(g, 4) : below(g, count > 8 ? 3 : count);
  return (Field){source, &source->columns.items[index]};
}

Expr *field_expr(Generator *g, Field field) {
  if (!field.source)
    return generate_value(g, AFFINITY_NONE);
  return expr_column(g->arena, field.source->qualifier, field.column->name);
}

Expr *borrowed(Generator *g, const Visible *source, const Expr *expr) {
  return expr_qualified(g->arena, expr, source->qualifier);
}

static bool is_key_by_itself(const ColumnDef *column) {
  return column_constraint(column, CONSTRAINT__KIND__UNIQUE) ||
         column_constraint(column, CONSTRAINT__KIND__PRIMARY_KEY);
}

static IndexDef *implied_index(Generator *g, Ordering **key, size_t count) {
  IndexDef *index = NODE(g->arena, index_def);
  index->key = arena_copy(g->arena, key, count * sizeof(Ordering *));
  index->n_key = count;
  index->unique = true;
  return index;
}

const IndexDef *some_index(Generator *g, const Visible *source) {
  const Object *table = source ? source->table : NULL;
  if (!table || table->kind != OBJECT_TABLE)
    return NULL;
  const IndexDef *chosen = NULL;
  size_t seen = 0;
  FOR_EACH_OBJECT(object, &g->catalog) {
    if (belongs_to(object, OBJECT_INDEX, table) && !below(g, ++seen))
      chosen = object->definition->index;
  }
  const TableDef *definition = table->definition->table;
  for (size_t i = 0; i < definition->n_constraints; i++) {
    const Constraint *key = definition->constraints[i];
    if (key->kind <= CONSTRAINT__KIND__PRIMARY_KEY && !below(g, ++seen))
      chosen = implied_index(g, key->key, key->n_key);
  }
  // Any test of the column suits these, so they need less help.
  FOR_EACH(column, definition->columns, definition->n_columns) {
    if (is_key_by_itself(*column) && !below(g, 2 * seen++ + 1)) {
      Ordering *key = ordering_of(g->arena, expr_column(g->arena, "", (*column)->name));
      chosen = implied_index(g, &key, 1);
    }
  }
  return chosen;
}

// What an index or a generated column has computed already, or NULL.
static Expr *precomputed(Generator *g, Field field) {
  if (field.column && field.column->is_generated && field.source->table) {
    const TableDef *table = field.source->table->definition->table;
    const ColumnDef *column = table->columns[field.column - field.source->columns.items];
    return borrowed(g, field.source, column_constraint(column, CONSTRAINT__KIND__GENERATED)->expr);
  }
  const IndexDef *index = some_index(g, field.source);
  return index ? borrowed(g, field.source, index->key[below(g, index->n_key)]->expr) : NULL;
}

Expr *generate_operand(Generator *g, const Sight *sight) {
  if (sight->is_grouped && sight->keys.n_items && percent(g, 45))
    return tree_clone(g->arena, sight->keys.items[below(g, sight->keys.n_items)]);
  if (sight->is_grouped && !percent(g, 5))
    return generate_aggregate(g, sight);
  const ExprList *merged = &sight->seen->merged;
  if (merged->n_items && percent(g, 25))
    return tree_clone(g->arena, merged->items[below(g, merged->n_items)]);
  const ExprList *earlier = &sight->seen->values;
  if (earlier->n_items && sometimes(g, "repeated expression", 10))
    return tree_clone(g->arena, earlier->items[below(g, earlier->n_items)]);
  Field field = some_field(g, sight);
  Expr *known =
      !sight->is_schema && sometimes(g, "indexed expression", 25) ? precomputed(g, field) : NULL;
  if (known)
    return known;
  const Object *table = field.source ? field.source->table : NULL;
  if (table && table->has_rowid && !sight->is_schema && sometimes(g, "rowid", 4))
    return expr_column(g->arena, field.source->qualifier, "rowid");
  return field_expr(g, field);
}

static Expr *cast(Generator *g, Expr *operand) {
  static const char *const types[] = {"INT", "TEXT", "REAL", "NUMERIC", "BLOB", "INT", "TEXT"};
  return expr_cast(g->arena, operand, ONE_OF(g, types));
}

static Expr *with_likelihood(Generator *g, Expr *operand) {
  static const Fn hints[] = {FN__likely, FN__unlikely, FN__likelihood};
  Expr *call = expr_call(g->arena, ONE_OF(g, hints), operand);
  if (call->fn == FN__likelihood)
    APPEND(g->arena, call, args, expr_real(g->arena, "0.5"));
  return call;
}

Expr *disguised(Generator *g, Expr *expr) {
  switch (CHOOSE(g, "disguise", 10, 5, 4, 2)) {
  case 0: return expr_collate(g->arena, expr, some_collation(g));
  case 1: return cast(g, expr);
  case 2: return expr_unary(g->arena, OP__PLUS, expr);
  default: return with_likelihood(g, expr);
  }
}

// ---- Calls ----

static Expr *generate_argument(Generator *g, const Sight *sight, Role role, int depth) {
  const Dictionary *words = NULL;
  switch (role) {
  case ROLE_SMALL_INTEGER: return expr_integer(g->arena, (int64_t)below(g, 3) + 1);
  case ROLE_PROBABILITY: return expr_real(g->arena, "0.25");
  case ROLE_JSON_LABEL: return expr_text(g->arena, percent(g, 50) ? "a" : "b");
  case ROLE_PATTERN: words = &DICTIONARY_PATTERNS; break;
  case ROLE_FORMAT: words = &DICTIONARY_FORMATS; break;
  case ROLE_DATE_MODIFIER: words = &DICTIONARY_DATE_MODIFIERS; break;
  case ROLE_JSON_PATH: words = &DICTIONARY_JSON_PATHS; break;
  case ROLE_DATE: words = percent(g, 50) && !sight->is_schema ? &DICTIONARY_DATES : NULL; break;
  case ROLE_JSON:
    if (percent(g, 50))
      return expr_call(g->arena, FN__json_array,
                       expr_call(g->arena, FN__quote, generate_operand(g, sight)));
    words = &DICTIONARY_JSON;
    break;
  default: break;
  }
  return words ? expr_text(g->arena, dictionary_word(g, *words)) : generate_expr(g, sight, depth);
}

static Expr *generate_call(Generator *g, const Sight *sight, Fn fn, int depth) {
  const Function *function = function_of(fn);
  size_t count = function->min_args + (percent(g, 60) ? 1 + takes_pairs(fn) : 0);
  count = count <= function->max_args ? count : function->min_args;
  // With one argument min() and max() would be aggregates, and few values suit like() as a third.
  count = fn == FN__min || fn == FN__max || fn == FN__like ? 2 : fn == FN__iif ? 3 : count;
  Expr *call = expr_call(g->arena, fn, NULL);
  for (size_t i = 0; i < count; i++)
    PUSH(g->arena, call, args, generate_argument(g, sight, argument_role(fn, i), depth - 1));
  return call;
}

// The functions that handle NULL, types or collations specially are the ones that the planner
// reasons about.
static Fn some_function(Generator *g) {
  static const Fn favourites[] = {FN__coalesce, FN__ifnull, FN__nullif, FN__abs, FN__typeof,
                                  FN__length,   FN__lower,  FN__upper,  FN__min, FN__max,
                                  FN__iif,      FN__quote,  FN__substr};
  static const Fn families[][2] = {{FN__abs, FN__zeroblob},
                                   {FN__acos, FN__trunc},
                                   {FN__date, FN__timediff},
                                   {FN__json, FN__jsonb_set}};
  size_t family = CHOOSE(g, "function family", 70, 18, 3, 3, 6);
  if (!family)
    return ONE_OF(g, favourites);
  return (Fn)random_between(&g->random, families[family - 1][0], families[family - 1][1]);
}

Expr *generate_aggregate(Generator *g, const Sight *sight) {
  static const Fn functions[] = {FN__count,
                                 FN__min,
                                 FN__max,
                                 FN__sum,
                                 FN__total,
                                 FN__avg,
                                 FN__group_concat,
                                 FN__string_agg,
                                 FN__json_group_array,
                                 FN__json_group_object};
  Sight rows = *sight;
  rows.is_grouped = false;
  Fn fn = functions[CHOOSE(g, "aggregate", 40, 36, 36, 30, 6, 8, 10, 1, 2, 1)];
  Expr *call = expr_call(g->arena, function_exists_in(fn, g->dialect) ? fn : FN__count, NULL);
  if (call->fn == FN__json_group_object)
    APPEND(g->arena, call, args, expr_text(g->arena, "a"));
  if (call->fn != FN__count || percent(g, 50))
    APPEND(g->arena, call, args, generate_expr(g, &rows, percent(g, 25)));
  if (call->fn == FN__string_agg || (call->fn == FN__group_concat && percent(g, 30)))
    APPEND(g->arena, call, args, generate_expr(g, &rows, 0));
  call->call = NODE(g->arena, call);
  call->call->distinct = call->n_args == 1 && sometimes(g, "distinct aggregate", 15);
  if (sometimes(g, "filter", 10))
    call->call->filter = generate_predicate(g, &rows, 0);
  if (call->n_args && (call->fn > FN__count && call->fn != FN__sum && call->fn != FN__total
                           ? percent(g, 70)
                           : sometimes(g, "ordered aggregate", 3))) {
    if (percent(g, 40))
      APPEND(g->arena, call->call, order_by, generate_ordering(g, generate_operand(g, &rows)));
    APPEND(g->arena, call->call, order_by,
           generate_ordering(g, tree_clone(g->arena, call->args[0])));
  }
  return call;
}

// ---- Operators ----

static Expr *generate_arithmetic(Generator *g, const Sight *sight, int depth) {
  static const Op operators[] = {OP__ADD,        OP__SUBTRACT,         OP__MULTIPLY, OP__CONCAT,
                                 OP__DIVIDE,     OP__REMAINDER,        OP__BIT_AND,  OP__BIT_OR,
                                 OP__SHIFT_LEFT, OP__SHIFT_RIGHT,      OP__NEGATE,   OP__BIT_NOT,
                                 OP__JSON_ARROW, OP__JSON_DOUBLE_ARROW};
  Op op = operators[CHOOSE(g, "operator", 20, 8, 8, 12, 5, 5, 2, 2, 1, 1, 6, 2, 1, 1)];
  if (op == OP__JSON_ARROW || op == OP__JSON_DOUBLE_ARROW) {
    Expr *document = generate_argument(g, sight, ROLE_JSON, 0);
    return expr_binary(g->arena, op, document, generate_argument(g, sight, ROLE_JSON_PATH, 0));
  }
  Expr *left = generate_expr(g, sight, depth - 1);
  if (op == OP__NEGATE || op == OP__BIT_NOT)
    return expr_unary(g->arena, op, left);
  return expr_binary(g->arena, op, left,
                     percent(g, 50) ? generate_value(g, AFFINITY_NONE)
                                    : generate_expr(g, sight, depth - 1));
}

static Expr *generate_case_expr(Generator *g, const Sight *sight, int depth) {
  Expr *expr = expr_of(g->arena, percent(g, 35) ? OP__CASE_OF : OP__CASE);
  if (expr->op == OP__CASE_OF)
    PUSH(g->arena, expr, args, generate_operand(g, sight));
  do {
    PUSH(g->arena, expr, args,
         expr->op == OP__CASE ? generate_predicate(g, sight, depth - 1)
                              : generate_expr(g, sight, 0));
    PUSH(g->arena, expr, args, generate_expr(g, sight, depth - 1));
  } while (percent(g, 15));
  if (percent(g, 60))
    PUSH(g->arena, expr, args, generate_expr(g, sight, depth - 1));
  return expr;
}

static Expr *generate_constant(Generator *g, const Sight *sight) {
  if (percent(g, 8))
    return expr_of(g->arena, percent(g, 50) ? OP__TRUE : OP__FALSE);
  if (!sight->is_schema && sometimes(g, "clock", 1))
    return expr_of(g->arena, (Op)(OP__CURRENT_TIME + below(g, 3)));
  return generate_value(g, AFFINITY_NONE);
}

static Expr *generate_compound_expr(Generator *g, const Sight *sight, int depth) {
  switch (CHOOSE(g, "expression", 22, 22, 18, 8, 15, 15)) {
  case 0: return generate_arithmetic(g, sight, depth);
  case 1: return generate_call(g, sight, some_function(g), depth);
  case 2: return disguised(g, generate_expr(g, sight, depth - 1));
  case 3: return generate_case_expr(g, sight, depth);
  case 4: return generate_predicate(g, sight, depth - 1);
  default:
    if (sight->is_schema || g->subqueries_left <= 0)
      return generate_operand(g, sight);
    return expr_select(g->arena, OP__SUBQUERY, generate_select(g, sight, 1, USE_SCALAR));
  }
}

Expr *generate_expr(Generator *g, const Sight *sight, int depth) {
  if (depth <= 0)
    return sometimes(g, "constant operand", 14) ? generate_constant(g, sight)
                                                : generate_operand(g, sight);
  Expr *expr = generate_compound_expr(g, sight, percent(g, 10) ? depth + 1 : depth);
  if (!sight->is_grouped)
    PUSH(g->arena, &sight->seen->values, items, expr);
  return expr;
}
