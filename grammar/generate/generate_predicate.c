// Conditions. Most are of the shapes that the planner can use, and true of some stored row.
#include "grammar/generate/generator.h"
#include "grammar/tree/operators.h"

static Op some_comparison(Generator *g) {
  static const Op operators[] = {OP__EQ,         OP__IS,     OP__GE,
                                 OP__LE,         OP__GT,     OP__LT,
                                 OP__NE,         OP__IS_NOT, OP__IS_NOT_DISTINCT,
                                 OP__IS_DISTINCT};
  return operators[CHOOSE(g, "comparison", 36, 10, 13, 13, 6, 6, 7, 5, 1, 1)];
}

static Expr *maybe_disguised(Generator *g, Expr *expr) {
  return sometimes(g, "disguised operand", 8) ? disguised(g, expr) : expr;
}

static Expr *compare(Generator *g, Op op, Expr *left, Expr *right) {
  // Any other comparison with NULL keeps no row.
  op = right->op == OP__NULL && percent(g, 85) ? OP__IS : op;
  if (percent(g, 20))
    return expr_binary(g->arena, commuted_comparison(op), right, left);
  return expr_binary(g->arena, op, left, right);
}

static Expr *maybe_negated(Generator *g, Expr *expr) {
  expr->negated = sometimes(g, "negated", 18);
  return expr;
}

// An operand, and where to look for values to compare it with.
typedef struct {
  Expr *expr;
  Field field;
} Term;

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

static Term term_of(const Sight *sight, Expr *expr) {
  return (Term){expr, field_named_by(sight, expr)};
}

static Term some_term(Generator *g, const Sight *sight, int depth) {
  Expr *expr = sometimes(g, "computed term", 12) ? generate_expr(g, sight, depth > 0)
                                                 : generate_operand(g, sight);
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

// A computed term rarely equals a stored value, but does equal itself computed from stored values.
static Expr *constant_for(Generator *g, const Sight *sight, Term term) {
  bool is_computed = without_collate(term.expr)->n_args && !sight->is_grouped;
  return is_computed && percent(g, 60)
             ? tree_rewrite(g->arena, term.expr, stored_value, &(Substitution){g, sight})
             : value_of(g, term);
}

static bool may_meet(Generator *g, Term a, Term b) {
  return !a.field.column || !b.field.column || share_a_value(g, a.field, b.field);
}

// An operand that holds some value of the term's, if a few draws find one.
static Expr *partner_of(Generator *g, const Sight *sight, Term term) {
  Expr *other = generate_operand(g, sight);
  for (int tries = 0; tries < 3 && !may_meet(g, term, term_of(sight, other)); tries++)
    other = generate_operand(g, sight);
  return other;
}

// What the term is compared with: mostly a constant, and otherwise another operand.
static Expr *counterpart(Generator *g, const Sight *sight, Term term) {
  return maybe_disguised(g, percent(g, sight->n_sources > 1 || sight->outer ? 25 : 10)
                                ? partner_of(g, sight, term)
                                : constant_for(g, sight, term));
}

static bool can_have_subquery(const Generator *g, const Sight *sight) {
  return !sight->is_schema && g->subqueries_left > 0;
}

// ---- Tests of one term ----

static Expr *test_comparison(Generator *g, const Sight *sight, Term term) {
  Expr *other = counterpart(g, sight, term);
  return compare(g, some_comparison(g), term.expr, other);
}

static Expr *test_in_list(Generator *g, const Sight *sight, Term term) {
  static const size_t lengths[] = {2, 1, 3, 0, 40};
  Expr *test = expr_unary(g->arena, OP__IN_LIST, term.expr);
  for (size_t left = lengths[CHOOSE(g, "list length", 40, 25, 25, 8, 1)]; left; left--) {
    APPEND(g->arena, test, args,
           test->n_args == 1 || percent(g, 40) ? counterpart(g, sight, term)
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
  Op op = percent(g, 60) ? OP__LIKE : OP__GLOB;
  Expr *pattern =
      percent(g, 10) ? generate_operand(g, sight) : pattern_for(g, value_of(g, term), op);
  Expr *test = expr_binary(g->arena, op, term.expr, pattern);
  if (op == OP__LIKE && percent(g, 10))
    APPEND(g->arena, test, args, expr_text(g->arena, percent(g, 70) ? "/" : "_"));
  return maybe_negated(g, test);
}

static Expr *test_null(Generator *g, Term term) {
  bool is_null =
      term.field.column && percent(g, 60) ? value_of(g, term)->op == OP__NULL : percent(g, 45);
  if (percent(g, 50))
    return expr_unary(g->arena, is_null ? OP__ISNULL : OP__NOTNULL, term.expr);
  return expr_binary(g->arena, is_null ? OP__IS : OP__IS_NOT, term.expr,
                     expr_of(g->arena, OP__NULL));
}

static Expr *test_truth(Generator *g, Expr *expr) {
  Op op = percent(g, 50) ? OP__IS : OP__IS_NOT;
  return expr_binary(g->arena, op, expr, expr_of(g->arena, percent(g, 50) ? OP__TRUE : OP__FALSE));
}

// Often over the very columns on its left, so that there are matches, and indexes to serve them.
static Expr *test_in_subquery(Generator *g, const Sight *sight, const Term *terms, Expr *left,
                              size_t width) {
  Expr *test = expr_unary(g->arena, OP__IN_SELECT, left);
  const Visible *source = terms[0].field.source;
  if (terms[0].field.column && source->table && source->table->kind <= OBJECT_VIEW &&
      percent(g, width > 1 ? 55 : 30)) {
    Core *core = core_from(g->arena, source_named(g->arena, source->table->name, ""));
    for (size_t i = 0; i < width; i++) {
      const Column *column = terms[i].field.column ? terms[i].field.column : terms[0].field.column;
      core_add_result(g->arena, core,
                      maybe_disguised(g, expr_column(g->arena, source->table->name, column->name)),
                      "");
    }
    test->select = select_of(g->arena, core);
  } else {
    test->select = generate_select(g, sight, width, USE_IN);
  }
  return maybe_negated(g, test);
}

static Expr *test_term(Generator *g, const Sight *sight, Term term) {
  switch (CHOOSE(g, "test", 50, 10, 5, 6, 11, 4, 2, 9, 3)) {
  case 0: break;
  case 1: return test_in_list(g, sight, term);
  case 2: return test_between(g, sight, term);
  case 3: return test_pattern(g, sight, term);
  case 4: return test_null(g, term);
  case 5: return term.expr;
  case 6: return test_truth(g, term.expr);
  case 7:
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

static Expr *test_row(Generator *g, const Sight *sight, const Term *terms, size_t width) {
  Expr *row = expr_of(g->arena, OP__ROW);
  bool constant = percent(g, 18);
  for (size_t i = 0; i < width; i++)
    PUSH(g->arena, row, args, constant ? value_of(g, terms[i]) : terms[i].expr);
  size_t kind = CHOOSE(g, "row test", 50, 30, 8, 6, 6);
  if (kind == 1 && can_have_subquery(g, sight))
    return test_in_subquery(g, sight, terms, row, width);
  Op op = some_comparison(g);
  if (kind == 2 && can_have_subquery(g, sight))
    return compare(
        g, op, row,
        expr_select(g->arena, OP__SUBQUERY, generate_select(g, sight, width, USE_SCALAR)));
  if (kind < 3)
    return compare(g, percent(g, 40) ? (Op)(OP__LT + below(g, 4)) : op, row,
                   counterpart_row(g, sight, terms, width));
  Expr *test = expr_unary(g->arena, kind == 3 ? OP__BETWEEN : OP__IN_LIST, row);
  for (size_t left = kind == 3 ? 2 : below(g, 3); left; left--)
    APPEND(g->arena, test, args, counterpart_row(g, sight, terms, width));
  return maybe_negated(g, test);
}

enum { WIDEST_ROW = 3 };

static Expr *test_some_row(Generator *g, const Sight *sight) {
  Term terms[WIDEST_ROW];
  size_t width = percent(g, 85) ? 2 : WIDEST_ROW;
  for (size_t i = 0; i < width; i++)
    terms[i] = some_term(g, sight, 0);
  return test_row(g, sight, terms, width);
}

// A condition that looks as if it implied the given one, and may not.
static Expr *near_miss(Generator *g, Expr *test) {
  if (!test->n_args || percent(g, 15))
    return test_truth(g, test);
  if (is_comparison(test->op) && percent(g, 50))
    return expr_binary(g->arena, commuted_comparison(test->op), test->args[1], test->args[0]);
  Expr **operand = &test->args[below(g, test->n_args)];
  if ((*operand)->op != OP__ROW && (*operand)->op != OP__SUBQUERY)
    *operand = is_literal((*operand)->op) ? near_twin(g, *operand) : disguised(g, *operand);
  return test;
}

// Equalities on the first terms of an index and any test of the next, as the planner wants them;
// or the same without the first, for a skip-scan; and the condition of a partial index.
static Expr *test_index(Generator *g, const Sight *sight, const Visible *source,
                        const IndexDef *index) {
  Term terms[WIDEST_ROW];
  size_t first = index->n_key > 1 && percent(g, 20);
  size_t count = 0;
  for (size_t i = first; i < index->n_key && count < WIDEST_ROW && (!count || percent(g, 70));
       i++) {
    const Expr *key = index->key[i]->expr;
    terms[count++] =
        term_of(sight, borrowed(g, source, percent(g, 30) ? without_collate(key) : key));
  }
  Expr *all = index->where && percent(g, 85) ? borrowed(g, source, index->where) : NULL;
  if (all && sometimes(g, "near miss", 20))
    all = near_miss(g, all);
  if (all && (!count || percent(g, 45)))
    return all;
  if (count > 1 && sometimes(g, "row test for an index", 35)) {
    Term moved = terms[0];
    size_t other = percent(g, 35);
    terms[0] = terms[other];
    terms[other] = moved;
    return expr_joined(g->arena, OP__AND, all, test_row(g, sight, terms, count));
  }
  for (size_t i = 0; i < count; i++) {
    Expr *test = i + 1 == count || percent(g, 25)
                     ? test_term(g, sight, terms[i])
                     : compare(g, OP__EQ, terms[i].expr, counterpart(g, sight, terms[i]));
    all = expr_joined(g->arena, OP__AND, all, test);
  }
  return all;
}

// x = y AND a test of y: what constant propagation and transitive constraints feed on.
static Expr *test_chain(Generator *g, const Sight *sight) {
  Term shared = some_term(g, sight, 0);
  Expr *other = percent(g, 60) ? partner_of(g, sight, shared) : constant_for(g, sight, shared);
  Expr *link =
      compare(g, percent(g, 80) ? OP__EQ : OP__IS, tree_clone(g->arena, shared.expr), other);
  shared.expr = percent(g, 20) ? disguised(g, shared.expr) : shared.expr;
  return expr_binary(g->arena, OP__AND, link, test_term(g, sight, shared));
}

// Tests of one term, which the planner may turn into IN or into one range.
static Expr *test_alternatives(Generator *g, const Sight *sight) {
  Term term = some_term(g, sight, 0);
  Expr *any = NULL;
  for (size_t left = 2 + percent(g, 20); left; left--) {
    Term copy = {maybe_disguised(g, tree_clone(g->arena, term.expr)), term.field};
    any = expr_joined(g->arena, OP__OR, any,
                      percent(g, 75) ? test_comparison(g, sight, copy) : test_term(g, sight, copy));
  }
  return any;
}

static Expr *test_full_text(Generator *g, const Visible *source) {
  static const char *const queries[] = {"a", "b", "a OR b", "a*", "1", "a NOT b"};
  return expr_binary(g->arena, OP__MATCH,
                     expr_column(g->arena, source->qualifier, source->table->name),
                     expr_text(g->arena, ONE_OF(g, queries)));
}

static Expr *generate_test(Generator *g, const Sight *sight, int depth) {
  const Visible *source =
      sight->is_grouped || sight->is_schema ? NULL : some_field(g, sight).source;
  const IndexDef *index = sometimes(g, "test for an index", 35) ? some_index(g, source) : NULL;
  if (index)
    return test_index(g, sight, source, index);
  if (source && source->table && source->table->kind == OBJECT_FTS5 && percent(g, 25))
    return test_full_text(g, source);
  switch (CHOOSE(g, "condition", 68, 7, 8, 5, 8, 4)) {
  case 1: return test_some_row(g, sight);
  case 2: return test_chain(g, sight);
  case 3: return test_alternatives(g, sight);
  case 4:
    if (can_have_subquery(g, sight)) {
      Expr *exists = expr_select(g->arena, OP__EXISTS, generate_select(g, sight, 1, USE_EXISTS));
      return percent(g, 20) ? expr_unary(g->arena, OP__NOT, exists) : exists;
    }
    break;
  case 5:
    return percent(g, 50) ? generate_value(g, AFFINITY_INTEGER)
                          : test_term(g, sight, (Term){generate_value(g, AFFINITY_NONE), {0}});
  default: break;
  }
  return test_term(g, sight, some_term(g, sight, depth));
}

// A test that one query makes twice, in two ONs or in an ON and the WHERE, may seem redundant.
static Expr *new_or_repeated_test(Generator *g, const Sight *sight, int depth) {
  ExprList *earlier = &sight->seen->tests;
  if (sight->is_grouped)
    return generate_test(g, sight, depth);
  if (earlier->n_items && sometimes(g, "repeated test", 7)) {
    Expr *again = tree_clone(g->arena, earlier->items[below(g, earlier->n_items)]);
    return percent(g, 30) ? near_miss(g, again) : again;
  }
  Expr *test = generate_test(g, sight, depth);
  PUSH(g->arena, earlier, items, test);
  return test;
}

Expr *generate_predicate(Generator *g, const Sight *sight, int depth) {
  enum { TEST, AND, OR, NOT, TRUTH, HINT };
  size_t kind = depth > 0 ? CHOOSE(g, "logic", 55, 17, 20, 4, 3, 1) : TEST;
  if (kind == TEST)
    return new_or_repeated_test(g, sight, depth + 1);
  Expr *first = generate_predicate(g, sight, depth - 1);
  if (kind == NOT)
    return expr_unary(g->arena, OP__NOT, first);
  if (kind == TRUTH)
    return percent(g, 50) ? test_truth(g, first) : test_null(g, (Term){first, {0}});
  if (kind == HINT)
    return expr_call(g->arena, percent(g, 50) ? FN__likely : FN__unlikely, first);
  return expr_binary(g->arena, kind == AND ? OP__AND : OP__OR, first,
                     generate_predicate(g, sight, depth - 1));
}

Expr *generate_join_condition(Generator *g, const Sight *sight) {
  enum { EQUALITY, EQUALITY_AND_MORE, ANYTHING, CONSTANT };
  size_t kind = CHOOSE(g, "join condition", 45, 12, 31, 12);
  if (kind == ANYTHING)
    return generate_predicate(g, sight, 1);
  if (kind == CONSTANT)
    return percent(g, 15) ? expr_of(g->arena, OP__NULL) : expr_integer(g->arena, percent(g, 60));
  Sight newest = *sight;
  Sight others = sight->n_sources > 1 || !sight->outer ? *sight : *sight->outer;
  newest.outer = NULL;
  newest.sources += sight->n_sources - 1;
  newest.n_sources = 1;
  others.n_sources -= sight->n_sources > 1;
  // A join on a key can be a seek, or be left out.
  const Visible *joined = sight->n_sources && !sight->is_grouped ? newest.sources : NULL;
  const IndexDef *index = sometimes(g, "join on a key", 20) ? some_index(g, joined) : NULL;
  Term left, right;
  int tries = 0;
  do {
    left =
        index ? term_of(sight, borrowed(g, joined, index->key[0]->expr)) : some_term(g, &newest, 0);
    right = some_term(g, &others, 0);
  } while (tries++ < 4 && !may_meet(g, left, right));
  Expr *link = compare(g, percent(g, 65) ? OP__EQ : some_comparison(g), left.expr, right.expr);
  if (kind == EQUALITY)
    return link;
  Op op = percent(g, 65) ? OP__AND : OP__OR;
  return expr_binary(g->arena, op, link, generate_predicate(g, sight, 0));
}
