// Conditions. Most are of the shapes that the planner can use, and true of some stored row.
#include "grammar/dialects/sqlite/generate/terms.h"
#include "grammar/tree/operators.h"

static Term index_term(Generator *g, const Sight *sight, Walk walk, size_t position) {
  Expr *key = walked_term(g, walk, position);
  return term_of(sight, chance(g, INDEX_TERM_WITHOUT_COLLATE) ? (Expr *)without_collate(key) : key);
}

// A test after which the planner can go on to the index's next term.
static Expr *test_to_pin(Generator *g, const Sight *sight, Term term) {
  switch (choose(g, WHICH_PIN)) {
  case PIN_BY_EQUALS: return compare(g, OP__EQ, term.expr, counterpart(g, sight, term));
  case PIN_BY_IS: return compare(g, OP__IS, term.expr, counterpart(g, sight, term));
  case PIN_BY_NULL: return expr_unary(g->arena, OP__ISNULL, term.expr);
  case PIN_BY_LIST: {
    Expr *test = test_in_list(g, sight, term);
    test->negated = false;
    return test;
  }
  default: return test_term(g, sight, term);
  }
}

// Pins some of the walk's next terms, and makes any test of the one after, as the planner wants
// them. There must be a next term.
static Expr *test_next_terms(Generator *g, const Sight *sight, Walk walk) {
  Term terms[WIDEST_ROW];
  size_t count = 0;
  do
    terms[count++] = index_term(g, sight, walk, walk.next++);
  while (walk.next < walk.index->n_key && count < WIDEST_ROW && chance(g, ANOTHER_INDEX_TERM));
  sight->seen->walk = walk;
  if (count > 1 && chance(g, ROW_TEST_FOR_AN_INDEX)) {
    Term moved = terms[0];
    size_t other = chance(g, SWAPPED_INDEX_TERMS);
    terms[0] = terms[other];
    terms[other] = moved;
    return test_row(g, sight, terms, count);
  }
  Expr *all = NULL;
  for (size_t i = 0; i < count; i++) {
    bool pins = i + 1 < count || chance(g, PIN_THE_LAST_TERM);
    all = expr_joined(g->arena, OP__AND, all,
                      pins ? test_to_pin(g, sight, terms[i]) : test_term(g, sight, terms[i]));
  }
  return all;
}

// The condition of a partial index, and tests of the terms. Leaving out the first invites a
// skip-scan.
static Expr *test_index(Generator *g, const Sight *sight, Walk walk) {
  const Expr *where = walk.index->where;
  Expr *condition =
      where && chance(g, PARTIAL_INDEX_CONDITION) ? borrowed(g, walk.source, where) : NULL;
  if (condition && chance(g, NEAR_MISS))
    condition = near_miss(g, sight, condition);
  if (condition && chance(g, PARTIAL_CONDITION_ALONE))
    return condition;
  walk.next = walk.index->n_key > 1 && chance(g, SKIP_FIRST_INDEX_TERM);
  return expr_joined(g->arena, OP__AND, condition, test_next_terms(g, sight, walk));
}

// x = y AND a test of y: what constant propagation and transitive constraints feed on.
static Expr *test_chain(Generator *g, const Sight *sight) {
  Term shared = some_term(g, sight, 0);
  Expr *other =
      chance(g, CHAIN_TO_OPERAND) ? partner_of(g, sight, shared) : constant_for(g, sight, shared);
  Expr *link =
      compare(g, chance(g, CHAIN_BY_EQUALS) ? OP__EQ : OP__IS, reused(g, shared.expr), other);
  shared.expr = chance(g, DISGUISED_CHAIN) ? disguised(g, shared.expr) : shared.expr;
  return expr_binary(g->arena, OP__AND, link, test_term(g, sight, shared));
}

// Tests of one term, which the planner may turn into IN or into one range.
static Expr *test_alternatives(Generator *g, const Sight *sight) {
  Term term = some_term(g, sight, 0);
  bool are_equalities = chance(g, ALTERNATIVES_ARE_EQUALITIES);
  Expr *any = NULL;
  for (size_t left = 2 + chance(g, THIRD_ALTERNATIVE); left; left--) {
    Term copy = {maybe_disguised(g, reused(g, term.expr)), term.field};
    Expr *test = are_equalities
                     ? compare(g, OP__EQ, copy.expr,
                               chance(g, ALTERNATIVE_IS_OPERAND) ? partner_of(g, sight, copy)
                                                                 : value_in_any_row(g, copy))
                 : chance(g, ALTERNATIVE_IS_COMPARISON) ? test_comparison(g, sight, copy)
                                                        : test_term(g, sight, copy);
    any = expr_joined(g->arena, OP__OR, any, test);
  }
  return any;
}

// Tests of one source, each of which the planner may serve from a different index.
static Expr *test_branches(Generator *g, const Sight *sight, const Visible *source) {
  Expr *any = NULL;
  for (size_t left = 2 + chance(g, THIRD_ALTERNATIVE); left; left--) {
    Walk walk = {source, chance(g, BRANCH_HAS_AN_INDEX) ? some_index(g, source) : NULL};
    Field field = {source, &source->columns.items[below(g, source->columns.n_items)]};
    any = expr_joined(g->arena, OP__OR, any,
                      walk.index ? test_index(g, sight, walk)
                                 : test_to_pin(g, sight, (Term){field_expr(g, field), field}));
  }
  return any;
}

static Expr *generate_test(Generator *g, const Sight *sight, int depth) {
  const Visible *source =
      sight->is_grouped || sight->is_schema ? NULL : some_field(g, sight).source;
  const IndexDef *index = chance(g, TEST_FOR_AN_INDEX) ? some_index(g, source) : NULL;
  if (index)
    return test_index(g, sight, (Walk){source, index});
  if (source && source->table && holds_polygons(source->columns.items) && chance(g, POLYGON_TEST))
    return test_polygon(g, source);
  if (source && source->table && is_searched(source->table) && chance(g, FULL_TEXT_SEARCH))
    return test_full_text(g, sight, source);
  switch (choose(g, WHICH_CONDITION)) {
  case CONDITION_ROW: return test_some_row(g, sight);
  case CONDITION_CHAIN: return test_chain(g, sight);
  case CONDITION_ALTERNATIVES: return test_alternatives(g, sight);
  case CONDITION_BRANCHES:
    if (source)
      return test_branches(g, sight, source);
    break;
  case CONDITION_EXISTS:
    if (can_have_subquery(g, sight)) {
      Expr *exists = expr_select(g->arena, OP__EXISTS, generate_select(g, sight, 1, USE_EXISTS));
      return chance(g, NEGATED_EXISTS) ? expr_unary(g->arena, OP__NOT, exists) : exists;
    }
    break;
  case CONDITION_CONSTANT:
    return chance(g, BARE_CONSTANT_CONDITION)
               ? generate_value(g, AFFINITY_INTEGER)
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
  if (earlier->n_items && chance(g, REPEATED_TEST)) {
    Expr *again = reused(g, earlier->items[below(g, earlier->n_items)]);
    return chance(g, REPEATED_AS_NEAR_MISS) ? near_miss(g, sight, again) : again;
  }
  Expr *test = generate_test(g, sight, depth);
  PUSH(g->arena, earlier, items, test);
  return test;
}

Expr *generate_predicate(Generator *g, const Sight *sight, int depth) {
  Alternative kind = depth > 0 ? choose(g, WHICH_LOGIC) : LOGIC_TEST;
  if (kind == LOGIC_TEST)
    return new_or_repeated_test(g, sight, depth + 1);
  Expr *first = generate_predicate(g, sight, depth - 1);
  if (kind == LOGIC_NOT)
    return expr_unary(g->arena, OP__NOT, first);
  if (kind == LOGIC_TRUTH)
    return chance(g, TRUTH_OF_PREDICATE) ? test_truth(g, first) : test_null(g, (Term){first, {0}});
  if (kind == LOGIC_HINT)
    return expr_call(g->arena, chance(g, PREDICATE_IS_LIKELY) ? FN__likely : FN__unlikely, first);
  return expr_binary(g->arena, kind == LOGIC_AND ? OP__AND : OP__OR, first,
                     generate_predicate(g, sight, depth - 1));
}

static Expr *link_terms(Generator *g, Term left, Term right) {
  Alternative kind = choose(g, WHICH_LINK);
  if (kind != LINK_BY_IN)
    return compare(g, kind == LINK_BY_EQUALS ? OP__EQ : some_comparison(g), left.expr, right.expr);
  Expr *link = expr_binary(g->arena, OP__IN_LIST, left.expr, right.expr);
  if (chance(g, LINKED_LIST_HAS_CONSTANT))
    APPEND(g->arena, link, args, value_in_any_row(g, left));
  return link;
}

// Compares the newest source with the others. On a key, the join can be a seek, or be left out.
static Expr *generate_link(Generator *g, const Sight *sight) {
  Sight newest = *sight;
  Sight others = sight->n_sources > 1 || !sight->outer ? *sight : *sight->outer;
  newest.outer = NULL;
  newest.sources += sight->n_sources - 1;
  newest.n_sources = 1;
  others.n_sources -= sight->n_sources > 1;
  const Visible *joined = sight->n_sources && !sight->is_grouped ? newest.sources : NULL;
  Walk walk = {joined, chance(g, JOIN_ON_A_KEY) ? some_index(g, joined) : NULL, 1};
  Term left, right;
  int tries = 0;
  do {
    left = walk.index ? term_of(sight, walked_term(g, walk, 0)) : some_term(g, &newest, 0);
    right = some_term(g, &others, 0);
  } while (tries++ < 4 && !may_meet(g, left, right));
  Expr *link = link_terms(g, left, right);
  if (!walk.index)
    return link;
  sight->seen->walk = walk;
  return walk.index->n_key > 1 && chance(g, LINK_GOES_ON_IN_THE_INDEX)
             ? expr_binary(g->arena, OP__AND, link, test_next_terms(g, sight, walk))
             : link;
}

Expr *generate_join_condition(Generator *g, const Sight *sight) {
  Alternative kind = choose(g, WHICH_JOIN_CONDITION);
  if (kind == ON_ANYTHING)
    return generate_predicate(g, sight, 1);
  if (kind == ON_CONSTANT)
    return chance(g, ON_NULL) ? expr_of(g->arena, OP__NULL)
                              : expr_integer(g->arena, chance(g, ON_TRUE));
  Expr *link = generate_link(g, sight);
  if (kind == ON_LINK)
    return link;
  Op op = chance(g, MORE_BY_AND) ? OP__AND : OP__OR;
  return expr_binary(g->arena, op, link, generate_predicate(g, sight, 0));
}
