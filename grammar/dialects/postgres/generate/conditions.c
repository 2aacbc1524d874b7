// Conditions: tests, the logic between them, and what ties one source to another.
#include "grammar/dialects/postgres/generate/productions.h"
#include "grammar/tree/operators.h"

// A value under test.
typedef struct {
  Expr *expr;
  DataType type;
} Tested;

static Op some_comparison(Generator *g) {
  return (Op)choose_value(g, PG_WHICH_COMPARISON);
}

// One that can be compared with it.
static DataType type_beside(Generator *g, DataType type) {
  if (!chance(g, PG_OTHER_NUMBER))
    return type;
  return is_number_type(type)     ? DATA_INTEGER + below(g, 3)
         : type == DATA_DATE      ? DATA_TIMESTAMP
         : type == DATA_TIMESTAMP ? DATA_DATE
                                  : type;
}

static const Visible *source_of_column(const Sight *sight, const Expr *column) {
  FOR_EACH(source, sight->sources, column->op == OP__COLUMN ? sight->n_sources : 0) {
    if (source->table && same_name(source->qualifier, column->table))
      return source;
  }
  return NULL;
}

static Expr *constant_for(Generator *g, const Sight *sight, Tested left) {
  const Visible *source = source_of_column(sight, left.expr);
  Expr *stored = source && chance(g, PG_STORED_CONSTANT)
                     ? sample_of(g, source->table->name, left.expr->name, source->pivot)
                     : NULL;
  return stored ? pg_typed(g, stored, left.type) : pg_constant(g, type_beside(g, left.type));
}

static Expr *compared(Generator *g, Op op, Tested left, Expr *right) {
  Expr *collated = pg_perhaps_collated(g, left.expr, left.type);
  return chance(g, PG_COMMUTED) ? expr_binary(g->arena, commuted_comparison(op), right, collated)
                                : expr_binary(g->arena, op, collated, right);
}

static Tested some_tested(Generator *g, const Sight *sight) {
  Expr *expr = pg_term(g, sight, DATA_UNKNOWN);
  DataType type = pg_type_in(sight, expr);
  return type ? (Tested){expr, type} : (Tested){pg_operand(g, sight, DATA_INTEGER), DATA_INTEGER};
}

// ---- Keys ----

static void add_terms(Generator *g, ExprList *key, Ordering *const *terms, size_t count) {
  FOR_EACH(term, terms, count) {
    PUSH(g->arena, key, items, (*term)->expr);
  }
}

// The terms of its partitioning, of one of its indexes or of a unique column. There may be none.
static ExprList some_key(Generator *g, const Visible *source, const Expr **condition) {
  const TableDef *table = source->table ? source->table->definition->table : NULL;
  ExprList key = {0};
  size_t seen = 0;
  if (!table)
    return key;
  if (table->partitioning && below(g, 4))
    return (ExprList){table->partitioning->key, table->partitioning->n_key};
  FOR_EACH_OBJECT(index, &g->catalog) {
    if (!belongs_to(index, OBJECT_INDEX, source->table) || below(g, ++seen))
      continue;
    key.n_items = 0;
    add_terms(g, &key, index->definition->index->key, index->definition->index->n_key);
    *condition = index->definition->index->where;
  }
  PlacedConstraints all = all_constraints(g->arena, table);
  FOR_EACH(one, all.items, all.n_items) {
    if (!constraint_traits(one->constraint->kind)->is_key || below(g, ++seen))
      continue;
    key = (ExprList){0};
    add_terms(g, &key, one->constraint->key, one->constraint->n_key);
    if (one->column)
      PUSH(g->arena, &key, items, expr_column(g->arena, "", one->column->name));
  }
  return key;
}

static Tested term_of_key(Generator *g, const Sight *sight, const Visible *source,
                          const Expr *term) {
  Expr *expr = expr_qualified(g->arena, term, source->qualifier);
  DataType type = pg_type_in(sight, expr);
  return (Tested){expr, type ? type : DATA_INTEGER};
}

static Expr *test_of(Generator *g, const Sight *sight, Tested left, Alternative kind);

// Such as an index can answer. The planner merges several of one value, or finds one redundant.
static Expr *tests_with_constants(Generator *g, const Sight *sight, Tested left, bool is_several) {
  static const Alternative kinds[] = {PG_WITH_CONSTANT, PG_WITH_CONSTANT,   PG_WITH_CONSTANT,
                                      PG_WITH_CONSTANT, PG_IN_LIST,         PG_NULL_TEST,
                                      PG_ANY_OF_ARRAY,  PG_TEST_OF_ITS_TYPE};
  Expr *test = test_of(g, sight, left, kinds[below(g, COUNT_OF(kinds))]);
  if (!is_several)
    return test;
  Op op = below(g, 2) ? OP__AND : OP__OR;
  left.expr = reused(g, left.expr);
  return expr_binary(g->arena, op, test,
                     tests_with_constants(g, sight, left, chance(g, PG_TESTED_AGAIN)));
}

// NULL if the source that it tries has no key.
static Expr *tests_of_a_key(Generator *g, const Sight *sight) {
  if (!sight->n_sources || sight->is_grouped)
    return NULL;
  const Visible *source = &sight->sources[below(g, sight->n_sources)];
  const Expr *condition = NULL;
  ExprList key = some_key(g, source, &condition);
  Expr *all =
      condition && below(g, 4) ? expr_qualified(g->arena, condition, source->qualifier) : NULL;
  FOR_EACH(term, key.items, key.n_items) {
    // A scan may skip over a term that is not tested.
    if (below(g, 6) || (!all && term == &key.items[key.n_items - 1])) {
      Tested left = term_of_key(g, sight, source, *term);
      all = expr_joined(g->arena, OP__AND, all,
                        tests_with_constants(g, sight, left, chance(g, PG_TESTED_AGAIN)));
    }
  }
  return all;
}

// NULL if nothing else is of its type.
static Expr *link_to(Generator *g, const Sight *others, Tested own) {
  Field other = pg_some_field(g, others, type_beside(g, own.type));
  return other.column ? compared(g, OP__EQ, own, pg_column(g, other)) : NULL;
}

Expr *pg_link(Generator *g, const Sight *sight) {
  enum { ATTEMPTS = 4 };
  if (!sight->n_sources)
    return NULL;
  Visible *newest = &sight->sources[sight->n_sources - 1];
  Sight alone = {.sources = newest, .n_sources = 1};
  Sight others = {sight->n_sources > 1 ? NULL : sight->outer, sight->sources, sight->n_sources - 1};
  ExprList key =
      chance(g, PG_JOIN_ON_A_KEY) ? some_key(g, newest, &(const Expr *){NULL}) : (ExprList){0};
  Expr *link = NULL;
  FOR_EACH(term, key.items, key.n_items) {
    link = expr_joined(g->arena, OP__AND, link,
                       link_to(g, &others, term_of_key(g, sight, newest, *term)));
  }
  for (int i = 0; !link && i < ATTEMPTS; i++) {
    Field own = pg_some_field(g, &alone, DATA_UNKNOWN);
    link = own.column ? link_to(g, &others, (Tested){pg_column(g, own), own.column->type.data_type})
                      : NULL;
  }
  return link;
}

// ---- Tests ----

static Expr *named_test(Generator *g, Op op, const char *name, Expr *left, Expr *right) {
  Expr *test = right ? expr_binary(g->arena, op, left, right) : expr_unary(g->arena, op, left);
  test->name = (char *)name;
  return test;
}

static Expr *truth_test(Generator *g, Expr *condition) {
  static const Op truths[] = {OP__TRUE, OP__FALSE, OP__NULL};
  return expr_binary(g->arena, below(g, 2) ? OP__IS : OP__IS_NOT, condition,
                     expr_of(g->arena, truths[below(g, COUNT_OF(truths))]));
}

static Expr *test_of_its_type(Generator *g, const Sight *sight, Tested left) {
  static const char *const overlaps[] = {"@>", "<@", "&&"}, *const patterns[] = {"a%", "%", "_",
                                                                                 "a", "A%"};
  if (left.type == DATA_BOOLEAN)
    return below(g, 3) ? truth_test(g, left.expr) : left.expr;
  if (left.type == DATA_ARRAY)
    return named_test(g, OP__OTHER_OPERATOR, overlaps[below(g, COUNT_OF(overlaps))], left.expr,
                      constant_for(g, sight, left));
  if (left.type == DATA_TEXT && !pg_has_collation(g))
    return expr_binary(g->arena, OP__LIKE, left.expr,
                       expr_text(g->arena, patterns[below(g, COUNT_OF(patterns))]));
  return compared(g, some_comparison(g), left, constant_for(g, sight, left));
}

static Expr *test_of_array(Generator *g, const Sight *sight, Tested left) {
  const char *name = operator_of(some_comparison(g))->spelling;
  Op op = chance(g, PG_NEGATED) ? OP__ALL_OF : OP__ANY_OF;
  if (left.type == DATA_ARRAY)
    return named_test(g, op, name, pg_operand(g, sight, DATA_INTEGER), left.expr);
  return named_test(g, op, name, left.expr, pg_array_of(g, left.type));
}

static Expr *test_of_subquery(Generator *g, const Sight *sight, Tested left, bool is_in) {
  DataType types[2] = {type_beside(g, left.type)};
  Op op = is_in ? OP__IN_SELECT : chance(g, PG_NEGATED) ? OP__ALL_SELECT : OP__ANY_SELECT;
  Expr *test = named_test(g, op, is_in ? "" : operator_of(some_comparison(g))->spelling,
                          pg_perhaps_collated(g, left.expr, left.type), NULL);
  test->negated = is_in && chance(g, PG_NEGATED);
  if (is_in && chance(g, PG_ROW_IN_SUBQUERY)) {
    Tested second = some_tested(g, sight);
    types[1] = second.type;
    test->args[0] = expr_binary(g->arena, OP__ROW, test->args[0], second.expr);
  }
  test->select = pg_select(g, sight, (DataTypes){types, types[1] ? 2 : 1}, USE_IN);
  return test;
}

static Expr *test_of_members(Generator *g, const Sight *sight, Tested left, Op op) {
  enum { MEMBERS_THAT_ARE_HASHED = 9 };
  Expr *test = expr_unary(g->arena, op, left.expr);
  for (size_t count = op == OP__BETWEEN ? 2 : 1 + below(g, 3); count; count--)
    APPEND(g->arena, test, args, pg_constant(g, left.type));
  // So many different ones would match every row.
  bool is_long = op == OP__IN_LIST && chance(g, PG_LONG_LIST);
  while (is_long && test->n_args <= MEMBERS_THAT_ARE_HASHED)
    APPEND(g->arena, test, args, reused(g, test->args[test->n_args - 1]));
  test->args[1] = constant_for(g, sight, left);
  test->negated = chance(g, PG_NEGATED);
  return test;
}

static Expr *test_of_rows(Generator *g, const Sight *sight, Tested first) {
  Tested second = some_tested(g, sight);
  return expr_binary(g->arena, some_comparison(g),
                     expr_binary(g->arena, OP__ROW, first.expr, second.expr),
                     expr_binary(g->arena, OP__ROW, constant_for(g, sight, first),
                                 constant_for(g, sight, second)));
}

static Expr *test_of(Generator *g, const Sight *sight, Tested left, Alternative kind) {
  switch (kind) {
  case PG_WITH_OPERAND:
    return compared(g, some_comparison(g), left, pg_term(g, sight, type_beside(g, left.type)));
  case PG_NULL_TEST: return expr_unary(g->arena, below(g, 2) ? OP__ISNULL : OP__NOTNULL, left.expr);
  case PG_DISTINCT_TEST:
    return compared(g, below(g, 2) ? OP__IS_DISTINCT : OP__IS_NOT_DISTINCT, left,
                    pg_term(g, sight, left.type));
  case PG_BETWEEN: return test_of_members(g, sight, left, OP__BETWEEN);
  case PG_IN_LIST: return test_of_members(g, sight, left, OP__IN_LIST);
  case PG_ANY_OF_ARRAY: return test_of_array(g, sight, left);
  case PG_SEVERAL_TESTS: return tests_with_constants(g, sight, left, true);
  case PG_ROW_TEST: return test_of_rows(g, sight, left);
  case PG_TEST_OF_ITS_TYPE: return test_of_its_type(g, sight, left);
  case PG_IN_SUBQUERY:
  case PG_ANY_OF_SUBQUERY: return test_of_subquery(g, sight, left, kind == PG_IN_SUBQUERY);
  default: return compared(g, some_comparison(g), left, constant_for(g, sight, left));
  }
}

static Expr *some_test(Generator *g, const Sight *sight) {
  Alternative kind = choose(g, PG_WHICH_TEST);
  bool has_subquery = kind == PG_IN_SUBQUERY || kind == PG_ANY_OF_SUBQUERY || kind == PG_EXISTS;
  if (has_subquery && (sight->is_schema || g->subqueries_left <= 0))
    kind = PG_WITH_CONSTANT;
  if (kind == PG_CONSTANT_TEST)
    return pg_constant(g, DATA_BOOLEAN);
  if (kind == PG_EXISTS) {
    Expr *test =
        expr_select(g->arena, OP__EXISTS, pg_select(g, sight, pg_any_types(g, 1), USE_EXISTS));
    return chance(g, PG_NEGATED) ? expr_unary(g->arena, OP__NOT, test) : test;
  }
  Expr *test = kind == PG_TESTS_OF_A_KEY ? tests_of_a_key(g, sight) : NULL;
  return test ? test : test_of(g, sight, some_tested(g, sight), kind);
}

// (shared AND x) OR (shared AND y), or the same with the two operators exchanged.
static Expr *with_shared_factor(Generator *g, const Sight *sight, Expr *shared) {
  Op inner = below(g, 4) ? OP__AND : OP__OR;
  Expr *first = expr_binary(g->arena, inner, shared, some_test(g, sight));
  Expr *second = reused(g, shared);
  if (below(g, 4))
    second = expr_binary(g->arena, inner, some_test(g, sight), second);
  return expr_binary(g->arena, inner == OP__AND ? OP__OR : OP__AND, first, second);
}

Expr *pg_condition(Generator *g, const Sight *sight, int depth) {
  Alternative kind = depth > 0 ? choose(g, PG_WHICH_LOGIC) : PG_ONE_TEST;
  if (kind == PG_ONE_TEST)
    return some_test(g, sight);
  Expr *first = pg_condition(g, sight, depth - 1);
  if (kind == PG_NOT)
    return expr_unary(g->arena, OP__NOT, first);
  if (kind == PG_SHARED_FACTOR)
    return with_shared_factor(g, sight, first);
  if (kind == PG_TRUTH_TEST)
    return below(g, 2) ? truth_test(g, first)
                       : expr_unary(g->arena, below(g, 2) ? OP__ISNULL : OP__NOTNULL, first);
  return expr_binary(g->arena, kind == PG_AND ? OP__AND : OP__OR, first,
                     pg_condition(g, sight, depth - 1));
}
