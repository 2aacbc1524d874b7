#include "grammar/dialects/sqlite/generate/terms.h"

#include "grammar/tree/operators.h"

Op some_comparison(Generator *g) {
  return (Op)choose_value(g, WHICH_COMPARISON);
}

Expr *maybe_disguised(Generator *g, Expr *expr) {
  return chance(g, DISGUISED_OPERAND) ? disguised(g, expr) : expr;
}

Expr *compare(Generator *g, Op op, Expr *left, Expr *right) {
  // Any other comparison with NULL keeps no row.
  op = right->op == OP__NULL && chance(g, IS_AGAINST_NULL) ? OP__IS : op;
  if (chance(g, COMMUTED_COMPARISON))
    return expr_binary(g->arena, commuted_comparison(op), right, left);
  return expr_binary(g->arena, op, left, right);
}

static Expr *maybe_negated(Generator *g, Expr *expr) {
  expr->negated = chance(g, NEGATED_TEST);
  return expr;
}

static Field field_named_by(const Sight *sight, const Expr *expr) {
  while (expr->n_args && expr->op != OP__COLUMN)
    expr = expr->args[0];
  for (; sight; sight = sight->outer) {
    FOR_EACH(source, sight->sources, sight->n_sources) {
      const Column *column = same_name(source->qualifier, expr->table)
                                 ? find_column(source->columns, expr->name)
                                 : NULL;
      if (column)
        return (Field){source, column};
    }
  }
  return (Field){0};
}

Term term_of(const Sight *sight, Expr *expr) {
  return (Term){expr, field_named_by(sight, expr)};
}

Term some_term(Generator *g, const Sight *sight, int depth) {
  Expr *expr =
      chance(g, COMPUTED_TERM) ? generate_expr(g, sight, depth > 0) : generate_operand(g, sight);
  return term_of(sight, maybe_disguised(g, expr));
}

static Expr *value_of(Generator *g, Term term) {
  return value_for(g, term.field.source, term.field.column);
}

typedef struct {
  Generator *g;
  const Sight *sight;
} Substitution;

static void *stored_value(const void *node, void *context) {
  const Substitution *in = context;
  const Expr *expr = node;
  if (IS_NODE(node, select))
    return tree_clone(in->g->arena, node);
  Field field =
      IS_NODE(node, expr) && expr->op == OP__COLUMN ? field_named_by(in->sight, expr) : (Field){0};
  return field.column ? value_for(in->g, field.source, field.column) : NULL;
}

Expr *constant_for(Generator *g, const Sight *sight, Term term) {
  bool is_computed = without_collate(term.expr)->n_args && !sight->is_grouped;
  return is_computed && chance(g, TERM_ON_STORED_VALUES)
             ? tree_rewrite(g->arena, affordable(g, term.expr), stored_value,
                            &(Substitution){g, sight})
             : value_of(g, term);
}

bool may_meet(Generator *g, Term a, Term b) {
  return !a.field.column || !b.field.column || share_a_value(g, a.field, b.field);
}

Expr *partner_of(Generator *g, const Sight *sight, Term term) {
  Expr *other = generate_operand(g, sight);
  for (int tries = 0; tries < 3 && !may_meet(g, term, term_of(sight, other)); tries++)
    other = generate_operand(g, sight);
  return other;
}

Expr *counterpart(Generator *g, const Sight *sight, Term term) {
  return maybe_disguised(g,
                         chance(g, sight->n_sources > 1 || sight->outer ? COUNTERPART_AMONG_SOURCES
                                                                        : COUNTERPART_IN_ONE_SOURCE)
                             ? partner_of(g, sight, term)
                             : constant_for(g, sight, term));
}

bool can_have_subquery(const Generator *g, const Sight *sight) {
  return !sight->is_schema && g->subqueries_left > 0;
}

// ---- Tests of one term ----

Expr *test_comparison(Generator *g, const Sight *sight, Term term) {
  Expr *other = counterpart(g, sight, term);
  return compare(g, some_comparison(g), term.expr, other);
}

Expr *value_in_any_row(Generator *g, Term term) {
  if (!term.field.source)
    return value_of(g, term);
  Visible elsewhere = *term.field.source;
  elsewhere.pivot = some_pivot(g);
  return value_for(g, &elsewhere, term.field.column);
}

Expr *test_in_list(Generator *g, const Sight *sight, Term term) {
  Expr *test = expr_unary(g->arena, OP__IN_LIST, term.expr);
  for (size_t left = choose_count(g, HOW_MANY_IN_LIST); left; left--) {
    Alternative kind = test->n_args == 1 ? LISTED_COUNTERPART : choose(g, WHICH_LISTED);
    APPEND(g->arena, test, args,
           kind == LISTED_COUNTERPART    ? counterpart(g, sight, term)
           : kind == LISTED_STORED_VALUE ? value_in_any_row(g, term)
                                         : generate_value(g, AFFINITY_NONE));
  }
  return maybe_negated(g, test);
}

static Expr *test_between(Generator *g, const Sight *sight, Term term) {
  Expr *args[] = {term.expr, counterpart(g, sight, term), NULL};
  args[2] = counterpart(g, sight, term);
  return maybe_negated(g, expr_list(g->arena, OP__BETWEEN, args, 3));
}

static Expr *test_pattern(Generator *g, const Sight *sight, Term term) {
  Op op = chance(g, PATTERN_IS_LIKE) ? OP__LIKE : OP__GLOB;
  Expr *pattern = chance(g, PATTERN_FROM_OPERAND) ? generate_operand(g, sight)
                                                  : pattern_for(g, value_of(g, term), op);
  Expr *test = expr_binary(g->arena, op, term.expr, pattern);
  bool has_slash = pattern->data.len && memchr(pattern->data.data, '/', pattern->data.len);
  if (op == OP__LIKE && (has_slash || chance(g, LIKE_WITH_ESCAPE)))
    APPEND(g->arena, test, args, expr_text(g->arena, chance(g, ESCAPE_IS_SLASH) ? "/" : "_"));
  return maybe_negated(g, test);
}

Expr *test_null(Generator *g, Term term) {
  bool is_null = term.field.column && chance(g, NULL_TEST_FITS_PIVOT)
                     ? value_of(g, term)->op == OP__NULL
                     : chance(g, TEST_FOR_NULL);
  if (chance(g, POSTFIX_NULL_TEST))
    return expr_unary(g->arena, is_null ? OP__ISNULL : OP__NOTNULL, term.expr);
  return expr_binary(g->arena, is_null ? OP__IS : OP__IS_NOT, term.expr,
                     expr_of(g->arena, OP__NULL));
}

Expr *test_truth(Generator *g, Expr *expr) {
  Op op = chance(g, TRUTH_TEST_IS_POSITIVE) ? OP__IS : OP__IS_NOT;
  return expr_binary(g->arena, op, expr,
                     expr_of(g->arena, chance(g, TRUTH_TEST_OF_TRUE) ? OP__TRUE : OP__FALSE));
}

// The very columns on the left of an IN, so that there are matches, and indexes to serve them.
static Select *select_own_columns(Generator *g, const Term *terms, size_t width) {
  const Visible *source = terms[0].field.source;
  if (!terms[0].field.column || !source->table || !is_table_or_view(source->table) ||
      !chance(g, width > 1 ? ROW_IN_OWN_COLUMNS : IN_OWN_COLUMN))
    return NULL;
  Core *core = core_from(g->arena, source_named(g->arena, source->table->name, ""));
  for (size_t i = 0; i < width; i++) {
    const Column *column = terms[i].field.column ? terms[i].field.column : terms[0].field.column;
    core_add_result(g->arena, core,
                    maybe_disguised(g, expr_column(g->arena, source->table->name, column->name)),
                    "");
  }
  return select_of(g->arena, core);
}

// The first terms of any table's index, which IN then searches in place.
static Select *select_indexed_terms(Generator *g, size_t width) {
  const Object *table = chance(g, IN_INDEXED_TERMS) ? some_table(g) : NULL;
  const Visible source = {table ? table->name : "", table};
  Walk walk = {&source, some_index(g, &source)};
  if (!table || !walk.index || walk.index->n_key < width)
    return NULL;
  Core *core = core_from(g->arena, source_named(g->arena, table->name, ""));
  for (size_t i = 0; i < width; i++)
    core_add_result(g->arena, core, walked_term(g, walk, i), "");
  return select_of(g->arena, core);
}

static Expr *test_in_subquery(Generator *g, const Sight *sight, const Term *terms, Expr *left,
                              size_t width) {
  Expr *test = expr_unary(g->arena, OP__IN_SELECT, left);
  test->select = select_own_columns(g, terms, width);
  test->select = test->select ? test->select : select_indexed_terms(g, width);
  test->select = test->select ? test->select : generate_select(g, sight, width, USE_IN);
  test->negated = chance(g, NOT_IN_A_SUBQUERY);
  return test;
}

Expr *test_term(Generator *g, const Sight *sight, Term term) {
  switch (choose(g, WHICH_TEST)) {
  case TEST_COMPARISON: break;
  case TEST_IN_LIST: return test_in_list(g, sight, term);
  case TEST_BETWEEN: return test_between(g, sight, term);
  case TEST_PATTERN: return test_pattern(g, sight, term);
  case TEST_NULL: return test_null(g, term);
  case TEST_BARE_OPERAND: return term.expr;
  case TEST_TRUTH: return test_truth(g, term.expr);
  case TEST_IN_SUBQUERY:
    if (can_have_subquery(g, sight))
      return test_in_subquery(g, sight, &term, term.expr, 1);
    break;
  default:
    if (!can_have_subquery(g, sight))
      break;
    Op op = some_comparison(g);
    return compare(g, op, term.expr,
                   expr_select(g->arena, OP__SUBQUERY, generate_select(g, sight, 1, USE_SCALAR)));
  }
  return test_comparison(g, sight, term);
}

// ---- Tests of several terms ----

static Expr *counterpart_row(Generator *g, const Sight *sight, const Term *terms, size_t width) {
  Expr *row = expr_of(g->arena, OP__ROW);
  for (size_t i = 0; i < width; i++)
    PUSH(g->arena, row, args, counterpart(g, sight, terms[i]));
  return row;
}

Expr *test_row(Generator *g, const Sight *sight, const Term *terms, size_t width) {
  Expr *row = expr_of(g->arena, OP__ROW);
  bool constant = chance(g, CONSTANT_ROW);
  for (size_t i = 0; i < width; i++)
    PUSH(g->arena, row, args, constant ? value_of(g, terms[i]) : terms[i].expr);
  Alternative kind = choose(g, WHICH_ROW_TEST);
  if (kind == ROW_IN_SUBQUERY && can_have_subquery(g, sight))
    return test_in_subquery(g, sight, terms, row, width);
  Op op = some_comparison(g);
  if (kind == ROW_AGAINST_SUBQUERY && can_have_subquery(g, sight))
    return compare(
        g, op, row,
        expr_select(g->arena, OP__SUBQUERY, generate_select(g, sight, width, USE_SCALAR)));
  if (kind != ROW_BETWEEN && kind != ROW_IN_LIST)
    return compare(g, chance(g, ROW_RANGE) ? (Op)choose_value(g, WHICH_ROW_RANGE) : op, row,
                   counterpart_row(g, sight, terms, width));
  Expr *test = expr_unary(g->arena, kind == ROW_BETWEEN ? OP__BETWEEN : OP__IN_LIST, row);
  for (size_t left = kind == ROW_BETWEEN ? 2 : choose_count(g, HOW_MANY_LISTED_ROWS); left; left--)
    APPEND(g->arena, test, args, counterpart_row(g, sight, terms, width));
  return maybe_negated(g, test);
}

Expr *test_some_row(Generator *g, const Sight *sight) {
  Term terms[WIDEST_ROW];
  size_t width = chance(g, ROW_OF_TWO) ? 2 : WIDEST_ROW;
  for (size_t i = 0; i < width; i++)
    terms[i] = some_term(g, sight, 0);
  return test_row(g, sight, terms, width);
}

// Some other test, in which the first column of the given one has any place.
static Expr *test_that_mentions(Generator *g, const Sight *sight, Expr *test) {
  Term mentioned = term_of(sight, test->args[0]);
  Expr *other = test_term(g, sight, some_term(g, sight, 0));
  if (other->n_args && mentioned.expr->op != OP__ROW && mentioned.expr->op != OP__SUBQUERY)
    other->args[below(g, other->n_args)] = mentioned.expr;
  return other;
}

Expr *near_miss(Generator *g, const Sight *sight, Expr *test) {
  Alternative kind = test->n_args ? choose(g, WHICH_NEAR_MISS) : MISS_BY_TRUTH_TEST;
  if (kind == MISS_BY_TRUTH_TEST)
    return test_truth(g, test);
  if (kind == MISS_BY_MENTION || test->op == OP__NOTNULL)
    return test_that_mentions(g, sight, test);
  if (kind == MISS_BY_COMMUTING && is_comparison(test->op))
    return expr_binary(g->arena, commuted_comparison(test->op), test->args[1], test->args[0]);
  Expr **operand =
      &test->args[kind == MISS_BY_CONSTANT ? test->n_args - 1 : below(g, test->n_args)];
  if (kind == MISS_BY_CONSTANT && is_literal((*operand)->op))
    *operand = generate_value(g, (*operand)->op == OP__TEXT ? AFFINITY_TEXT : AFFINITY_INTEGER);
  else if ((*operand)->op != OP__ROW && (*operand)->op != OP__SUBQUERY)
    *operand = is_literal((*operand)->op) ? lookalike_of(g, *operand) : disguised(g, *operand);
  return test;
}
