// Expressions that yield a value.
#include "grammar/dialects/sqlite/generate/productions.h"
#include "grammar/tree/operators.h"

Collation some_collation(Generator *g) {
  return (Collation)choose_value(g, WHICH_COLLATION);
}

Field some_field(Generator *g, const Sight *sight) {
  while (sight->outer && (!sight->n_sources ||
                          (sight->outer->n_sources &&
                           chance(g, sight->outer->is_grouped ? BARE_OUTER_COLUMN : OUTER_COLUMN))))
    sight = sight->outer;
  if (!sight->n_sources)
    return (Field){0};
  const Visible *source = &sight->sources[below(g, sight->n_sources)];
  size_t count = source->columns.n_items;
  while (count > 1 && source->columns.items[count - 1].hidden)
    count--;
  // In a wide table the last columns matter: the planner's bitmasks end at the 63rd.
  size_t index = count > 8 && chance(g, LATE_COLUMN_OF_WIDE_TABLE)
                     ? count - 1 - below(g, 4)
                     : below(g, count > 8 ? 3 : count);
  return (Field){source, &source->columns.items[index]};
}

Expr *field_expr(Generator *g, Field field) {
  if (!field.source)
    return generate_value(g, AFFINITY_NONE);
  return expr_column(g->arena, field.source->qualifier, field.column->name);
}

Expr *borrowed(Generator *g, const Visible *source, const Expr *expr) {
  return expr_qualified(g->arena, affordable(g, expr), source->qualifier);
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
  if (sight->is_grouped && sight->keys.n_items && chance(g, GROUP_KEY_OPERAND))
    return reused(g, sight->keys.items[below(g, sight->keys.n_items)]);
  if (sight->is_grouped && chance(g, AGGREGATE_OPERAND))
    return generate_aggregate(g, sight);
  if (sight->outer && sight->outer->is_grouped && chance(g, AGGREGATE_OF_OUTER_QUERY))
    return generate_aggregate(g, sight->outer);
  const ExprList *bare = &sight->seen->bare_names;
  if (bare->n_items && chance(g, BARE_NAME_OPERAND))
    return reused(g, bare->items[below(g, bare->n_items)]);
  const ExprList *earlier = &sight->seen->values;
  if (earlier->n_items && chance(g, REPEATED_EXPRESSION))
    return reused(g, earlier->items[below(g, earlier->n_items)]);
  Field field = some_field(g, sight);
  Expr *known = !sight->is_schema && chance(g, INDEXED_EXPRESSION) ? precomputed(g, field) : NULL;
  if (known)
    return known;
  const Object *table = field.source ? field.source->table : NULL;
  if (table && table->has_rowid && !sight->is_schema && chance(g, ROWID_OPERAND))
    return expr_column(g->arena, field.source->qualifier, "rowid");
  return field_expr(g, field);
}

static Expr *cast(Generator *g, Expr *operand) {
  return expr_cast(g->arena, operand, choose_text(g, WHICH_CAST));
}

static Expr *with_likelihood(Generator *g, Expr *operand) {
  Expr *call = expr_call(g->arena, (Fn)choose_value(g, WHICH_HINT), operand);
  if (call->fn == FN__likelihood)
    APPEND(g->arena, call, args, expr_real(g->arena, "0.5"));
  return call;
}

Expr *disguised(Generator *g, Expr *expr) {
  switch (choose(g, WHICH_DISGUISE)) {
  case DISGUISE_COLLATE: return expr_collate(g->arena, expr, some_collation(g));
  case DISGUISE_CAST: return cast(g, expr);
  case DISGUISE_PLUS: return expr_unary(g->arena, OP__PLUS, expr);
  default: return with_likelihood(g, expr);
  }
}

// ---- Calls ----

static Expr *generate_argument(Generator *g, const Sight *sight, Role role, int depth) {
  const Dictionary *words = NULL;
  switch (role) {
  case ROLE_SMALL_INTEGER:
    if (has_constants(g) && chance(g, HINTED_ARGUMENT))
      return hinted_integer(g);
    return expr_integer(g->arena, chance(g, COUNT_AT_AN_EDGE) ? (int64_t)below(g, 12) - 5
                                                              : (int64_t)below(g, 3) + 1);
  case ROLE_PROBABILITY: return expr_real(g->arena, "0.25");
  case ROLE_JSON_LABEL: return expr_text(g->arena, chance(g, JSON_LABEL_A) ? "a" : "b");
  case ROLE_PATTERN: words = &DICTIONARY_PATTERNS; break;
  case ROLE_FORMAT: words = &DICTIONARY_FORMATS; break;
  case ROLE_DATE_MODIFIER: words = &DICTIONARY_DATE_MODIFIERS; break;
  case ROLE_JSON_PATH: words = &DICTIONARY_JSON_PATHS; break;
  case ROLE_DATE:
    if (chance(g, DATE_AT_AN_EDGE))
      return edge_date(g);
    words = chance(g, DATE_FROM_DICTIONARY) && !sight->is_schema ? &DICTIONARY_DATES : NULL;
    break;
  case ROLE_JSON:
    if (chance(g, JSON_FROM_OPERAND))
      return expr_call(g->arena, FN__json_array,
                       expr_call(g->arena, FN__quote, generate_operand(g, sight)));
    words = &DICTIONARY_JSON;
    break;
  default: break;
  }
  bool is_hinted = has_constants(g) && chance(g, HINTED_ARGUMENT);
  if (!words)
    return is_hinted ? hinted_value(g) : generate_expr(g, sight, depth);
  Expr *word = expr_text(g->arena, dictionary_word(g, *words));
  return is_hinted ? text_with_constants(g, word) : word;
}

static Expr *generate_call(Generator *g, const Sight *sight, Fn fn, int depth) {
  const Function *function = function_of(fn);
  size_t count = function->min_args + (chance(g, OPTIONAL_ARGUMENT) ? 1 + takes_pairs(fn) : 0);
  count = count <= function->max_args ? count : function->min_args;
  // With one argument min() and max() would be aggregates, and few values suit like() as a third.
  count = fn == FN__min || fn == FN__max || fn == FN__like ? 2 : fn == FN__iif ? 3 : count;
  if (count + 2 <= function->max_args && fn != FN__iif && chance(g, MANY_ARGUMENTS))
    count += 2;
  Expr *call = expr_call(g->arena, fn, NULL);
  for (size_t i = 0; i < count; i++)
    PUSH(g->arena, call, args, generate_argument(g, sight, argument_role(fn, i), depth - 1));
  return call;
}

Fn some_function_of(Generator *g, Family family) {
  const ProtobufCEnumDescriptor *all = &fn__descriptor;
  for (;;) {
    Fn fn = (Fn)all->values[below(g, all->n_values)].value;
    if (dialect_kind_has_function(fn) && function_of(fn)->family == family)
      return fn;
  }
}

static Expr *call_unlisted(Generator *g, const Sight *sight, const UnlistedFunction *function) {
  Expr *call = expr_call(g->arena, function->fn, NULL);
  call->name = (char *)function->name;
  size_t count = function->n_args == ANY_ARGUMENTS ? 1 + below(g, 3) : (size_t)function->n_args;
  for (size_t i = 0; i < count; i++) {
    Role role = function->fn != FN__unlisted_json ? ROLE_ANY
                : i == 0                          ? ROLE_JSON
                : i % 2                           ? ROLE_JSON_PATH
                                                  : ROLE_ANY;
    PUSH(g->arena, call, args, generate_argument(g, sight, role, 0));
  }
  call->call = function->fn == FN__unlisted_aggregate ? NODE(g->arena, call) : NULL;
  return call;
}

// One that the engine has and the grammar lacks, or NULL if the draw finds none of that kind.
static Expr *generate_unlisted_call(Generator *g, const Sight *sight, bool aggregates) {
  const Vocabulary *vocabulary = g->dialect.vocabulary;
  const UnlistedFunction *function = NULL;
  for (size_t i = 0, seen = 0; vocabulary && i < vocabulary->count; i++) {
    const UnlistedFunction *other = &vocabulary->functions[i];
    if (other->is_worth_calling && (other->fn == FN__unlisted_aggregate) == aggregates &&
        !below(g, ++seen))
      function = other;
  }
  return function ? call_unlisted(g, sight, function) : NULL;
}

// Often a call of one that a change has added, if there is any. Otherwise NULL.
static Expr *generate_new_call(Generator *g, const Sight *sight, bool aggregates) {
  NewFunctions functions = g->hints.functions;
  if (!functions.n_items || !chance(g, CALL_OF_NEW_FUNCTION))
    return NULL;
  const NewFunction *function = &functions.items[below(g, functions.n_items)];
  if ((function->fn == FN__unlisted_aggregate) != aggregates)
    return NULL;
  return function->unlisted ? call_unlisted(g, sight, function->unlisted)
                            : generate_call(g, sight, function->fn, 1);
}

// The favourites handle NULL, types or collations specially, so the planner reasons about them.
static Expr *generate_some_call(Generator *g, const Sight *sight, int depth) {
  Alternative family = choose(g, WHICH_FAMILY);
  Expr *unlisted = family == UNLISTED_FUNCTION ? generate_unlisted_call(g, sight, false) : NULL;
  if (unlisted)
    return unlisted;
  Fn fn = family == FAVOURITE_FUNCTION || family == UNLISTED_FUNCTION
              ? (Fn)choose_value(g, WHICH_FAVOURITE)
              : some_function_of(g, (Family)ALTERNATIVES[family].value);
  return generate_call(g, sight, fn, depth);
}

// Functions of one family read what the others write, and share their code and their caches.
static Expr *generate_related_call(Generator *g, const Sight *sight, const Expr *expr) {
  static const Family scalars[] = {FAMILY_CORE, FAMILY_MATH, FAMILY_DATE, FAMILY_JSON};
  Family family = operator_has(expr->op, OP_READS_JSON) || yields_json(expr) ? FAMILY_JSON
                  : expr->op == OP__CALL ? function_of(expr->fn)->family
                                         : FAMILY_UNLISTED;
  FOR_EACH(scalar, scalars, COUNT_OF(scalars)) {
    if (*scalar == family && chance(g, CALL_OF_SAME_FAMILY))
      return generate_call(g, sight, some_function_of(g, family), 1);
  }
  return generate_some_call(g, sight, 1);
}

Expr *generate_call_on(Generator *g, const Sight *sight, Expr *argument) {
  Expr *call = generate_related_call(g, sight, argument);
  if (!call->n_args)
    return argument;
  // What one call has written at a path or in a format, the other may read there.
  for (size_t i = 1; argument->op == OP__CALL && i < call->n_args && i < argument->n_args; i++) {
    if (argument_role(call->fn, i) == argument_role(argument->fn, i) &&
        chance(g, CALL_REPEATS_AN_ARGUMENT))
      call->args[i] = reused(g, argument->args[i]);
  }
  call->args[below(g, 4) ? 0 : below(g, call->n_args)] = argument;
  return call;
}

Expr *generate_similar_call(Generator *g, const Sight *sight, const Expr *old) {
  Expr *call = old->op == OP__CALL && !function_has(old->fn, FN_IS_UNLISTED) && below(g, 2)
                   ? generate_call(g, sight, old->fn, 1)
                   : generate_related_call(g, sight, old);
  for (size_t i = 0; i < call->n_args && i < old->n_args; i++) {
    bool has_same_role =
        old->op != OP__CALL || argument_role(old->fn, i) == argument_role(call->fn, i);
    if (has_same_role && chance(g, SIMILAR_CALL_KEEPS_ARGUMENT))
      call->args[i] = old->args[i];
  }
  return call;
}

// The term after those that the filter pins is in order, so its extremes take one seek.
Expr *generate_aggregate_argument(Generator *g, const Sight *rows) {
  Walk walk = rows->seen->walk;
  if (walk.index && chance(g, AGGREGATE_OF_INDEX_TERM))
    return walked_term(g, walk, walk.next < walk.index->n_key ? walk.next : walk.next - 1);
  return generate_expr(g, rows, chance(g, COMPUTED_AGGREGATE_ARGUMENT));
}

Expr *generate_aggregate(Generator *g, const Sight *sight) {
  Sight rows = *sight;
  rows.is_grouped = false;
  Expr *unlisted = chance(g, UNLISTED_AGGREGATE) ? generate_unlisted_call(g, &rows, true)
                                                 : generate_new_call(g, &rows, true);
  if (unlisted)
    return unlisted;
  Fn fn = (Fn)choose_value(g, WHICH_AGGREGATE);
  Expr *call =
      expr_call(g->arena, dialect_has(&g->dialect, FEATURE_FUNCTION + fn) ? fn : FN__count, NULL);
  if (call->fn == FN__json_group_object)
    APPEND(g->arena, call, args, expr_text(g->arena, "a"));
  if (call->fn != FN__count || chance(g, COUNT_OF_EXPRESSION))
    APPEND(g->arena, call, args, generate_aggregate_argument(g, &rows));
  if (call->fn == FN__string_agg ||
      (call->fn == FN__group_concat && chance(g, CONCATENATION_SEPARATOR)))
    APPEND(g->arena, call, args, generate_expr(g, &rows, 0));
  call->call = NODE(g->arena, call);
  call->call->distinct = call->n_args == 1 && chance(g, DISTINCT_AGGREGATE);
  if (chance(g, FILTERED_AGGREGATE))
    call->call->filter = generate_predicate(g, &rows, 0);
  if (call->n_args && chance(g, function_has(call->fn, FN_HEEDS_ROW_ORDER) ? ORDERED_CONCATENATION
                                                                           : ORDERED_AGGREGATE)) {
    if (chance(g, AGGREGATE_ORDERED_BY_OPERAND))
      APPEND(g->arena, call->call, order_by, generate_ordering(g, generate_operand(g, &rows)));
    APPEND(g->arena, call->call, order_by, generate_ordering(g, reused(g, call->args[0])));
  }
  return call;
}

// ---- Operators ----

static Expr *generate_arithmetic(Generator *g, const Sight *sight, int depth) {
  Op op = (Op)choose_value(g, WHICH_OPERATOR);
  if (operator_has(op, OP_READS_JSON)) {
    Expr *document = generate_argument(g, sight, ROLE_JSON, 0);
    return expr_binary(g->arena, op, document, generate_argument(g, sight, ROLE_JSON_PATH, 0));
  }
  Expr *left = generate_expr(g, sight, depth - 1);
  if (operator_of(op)->max_args == 1)
    return expr_unary(g->arena, op, left);
  return expr_binary(g->arena, op, left,
                     chance(g, LITERAL_RIGHT_OPERAND) ? generate_value(g, AFFINITY_NONE)
                                                      : generate_expr(g, sight, depth - 1));
}

static Expr *with_second_field(Generator *g, const Sight *sight, Expr *first) {
  return expr_list(g->arena, OP__ROW, (Expr *[]){first, generate_expr(g, sight, 0)}, 2);
}

static Expr *generate_case_expr(Generator *g, const Sight *sight, int depth) {
  Expr *expr = expr_of(g->arena, chance(g, CASE_WITH_OPERAND) ? OP__CASE_OF : OP__CASE);
  if (expr->op == OP__CASE_OF)
    PUSH(g->arena, expr, args, generate_operand(g, sight));
  do {
    PUSH(g->arena, expr, args,
         expr->op == OP__CASE ? generate_predicate(g, sight, depth - 1)
                              : generate_expr(g, sight, 0));
    PUSH(g->arena, expr, args, generate_expr(g, sight, depth - 1));
  } while (chance(g, ANOTHER_WHEN));
  if (expr->op == OP__CASE_OF && chance(g, CASE_OF_A_ROW)) {
    for (size_t i = 0; i < expr->n_args; i += i ? 2 : 1)
      expr->args[i] = with_second_field(g, sight, expr->args[i]);
  }
  if (chance(g, CASE_WITH_ELSE))
    PUSH(g->arena, expr, args, generate_expr(g, sight, depth - 1));
  return expr;
}

static Expr *generate_constant(Generator *g, const Sight *sight) {
  if (chance(g, BOOLEAN_CONSTANT))
    return expr_of(g->arena, chance(g, BOOLEAN_IS_TRUE) ? OP__TRUE : OP__FALSE);
  if (!sight->is_schema && chance(g, CLOCK_CONSTANT))
    return expr_of(g->arena, (Op)choose_value(g, WHICH_CLOCK));
  return generate_value(g, AFFINITY_NONE);
}

static Expr *generate_compound_expr(Generator *g, const Sight *sight, int depth) {
  Expr *new_call = generate_new_call(g, sight, false);
  if (new_call)
    return new_call;
  switch (choose(g, WHICH_EXPRESSION)) {
  case EXPRESSION_OPERATOR: return generate_arithmetic(g, sight, depth);
  case EXPRESSION_CALL: return generate_some_call(g, sight, depth);
  case EXPRESSION_DISGUISE: return disguised(g, generate_expr(g, sight, depth - 1));
  case EXPRESSION_CASE: return generate_case_expr(g, sight, depth);
  case EXPRESSION_PREDICATE: return generate_predicate(g, sight, depth - 1);
  default:
    if (sight->is_schema || g->subqueries_left <= 0)
      return generate_operand(g, sight);
    return expr_select(g->arena, OP__SUBQUERY, generate_select(g, sight, 1, USE_SCALAR));
  }
}

Expr *generate_expr(Generator *g, const Sight *sight, int depth) {
  if (depth <= 0)
    return chance(g, CONSTANT_OPERAND) ? generate_constant(g, sight) : generate_operand(g, sight);
  Expr *expr = generate_compound_expr(g, sight, chance(g, DEEPER_EXPRESSION) ? depth + 1 : depth);
  if (!sight->is_grouped)
    PUSH(g->arena, &sight->seen->values, items, expr);
  return expr;
}
