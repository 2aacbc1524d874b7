// A construct gives the same answer as its definition, or as its value. These are the rewrites of
// one expression. Each keeps its affinity, and its collation with its rank.
#include "grammar/bind/bind_rules.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/operators.h"
#include "harness/oracles/oracle.h"
#include "harness/subject/derive.h"
#include "harness/subject/scratch.h"

// An explicit COLLATE rises out of any operand, even a dead one, so it is always restated.
static Expr *keeping_collation(Arena *arena, const Typed *node, Expr *replacement) {
  return node->type.is_explicit ? expr_collate(arena, replacement, own_collation(node->type))
                                : replacement;
}

static void compare_replaced(const Subject *subject, const Typed *node, Expr *replacement,
                             const char *rule) {
  Arena *arena = subject->arena;
  if (node->expr.negated)
    replacement = expr_unary(arena, OP__NOT, replacement);
  replacement = keeping_collation(arena, node, replacement);
  compare_queries(subject, NULL, statement_with(arena, subject->bound, node, replacement), rule);
}

// Grouping sets make a result NULL where it is spelt as a key that the row's set lacks.
static bool may_spell_key_of_sets(const Typed *node) {
  for (Place place = node->place; place.scope; place = place.scope->outer) {
    if (place.clause != CLAUSE_WHERE && place.clause != CLAUSE_ON && !place.in_aggregate &&
        has_grouping_sets(place.scope->core))
      return true;
  }
  return false;
}

static bool is_movable(const Subject *subject, const Typed *node) {
  return node->place.clause != CLAUSE_COUNT && (node->type.collation || !node->type.is_explicit) &&
         !is_table_argument(subject->bound, &node->expr) && !may_spell_key_of_sets(node);
}

static bool is_truth_word(const Expr *expr) {
  Op op = without_collate(expr)->op;
  return op == OP__TRUE || op == OP__FALSE;
}

static bool has_known_type(const Expr *expr) {
  for (size_t i = 0; i < typed(expr)->width; i++) {
    if (field_type(expr, i).affinity == AFFINITY_UNKNOWN)
      return false;
  }
  return true;
}

// ---- IN, EXISTS and BETWEEN ----

// Where values have static types, a list first gives all of its own one type, which may round them.
static bool compares_as_in_list(const Typed *left, const Typed *member) {
  const BindRules *rules = DIALECT_KIND->rules;
  return !rules->is_exact_type ||
         (rules->is_exact_type(left->type.data_type) &&
          (member->expr.op == OP__NULL || rules->is_exact_type(member->type.data_type)));
}

// A list compares under the left operand's affinity and collation alone.
static bool is_in_list(const Subject *subject, Site site) {
  const Expr *expr = &site.expr->expr;
  if (expr->op != OP__IN_LIST || !is_movable(subject, site.expr))
    return false;
  const Typed *left = typed(expr->args[0]);
  if (left->width > 1)
    return expr->n_args == 1 && left->expr.op == OP__ROW;
  for (size_t i = 1; i < expr->n_args; i++) {
    if (!has_known_type(expr->args[i]) || !compares_as_in_list(left, typed(expr->args[i])) ||
        comparison_collation(left->type, typed(expr->args[i])->type) != own_collation(left->type))
      return false;
  }
  return has_known_type(&left->expr);
}

// False, but only after looking at the operand, which may hold an aggregate.
static Expr *false_after(Arena *arena, Expr *operand) {
  bool is_row = operand->op == OP__ROW;
  Expr *result = expr_integer(arena, 0);
  for (size_t i = 0; i < (is_row ? operand->n_args : 1); i++)
    result = expr_if(arena, is_row ? operand->args[i] : operand, expr_integer(arena, 0), result);
  return result;
}

static void check_in_list(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  const Expr *expr = &site.expr->expr;
  Expr *any = NULL;
  for (size_t i = 1; i < expr->n_args; i++)
    any = expr_joined(
        arena, OP__OR, any,
        expr_binary(arena, OP__EQ, expr->args[0], expr_unary(arena, OP__PLUS, expr->args[i])));
  compare_replaced(subject, site.expr, any ? any : false_after(arena, expr->args[0]),
                   "x IN (a, b) means x = +a OR x = +b.");
}

// An aggregate or a window function would change its meaning inside a new subquery.
static bool can_enter_subquery(const Subject *subject, const Typed *node) {
  return !node->has_aggregate && !node->has_window && is_movable(subject, node) &&
         !node->place.scope->reads_merged_column;
}

static bool is_in_subquery(const Subject *subject, Site site) {
  const Typed *node = site.expr;
  if (node->expr.op != OP__IN_SELECT || !can_enter_subquery(subject, node))
    return false;
  for (size_t i = 0; i < node->query->columns.n_items; i++) {
    if (uniform_type(node->query, i).affinity == AFFINITY_UNKNOWN)
      return false;
  }
  return true;
}

// (SELECT CASE max(coalesce(2 * (x = y), 1)) WHEN 2 THEN 1 WHEN 1 THEN NULL ELSE 0 END FROM ...)
static void check_in_subquery(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  const Query *query = site.expr->query;
  const char *alias = scratch_name(subject, "members");
  ExprList fields = {0};
  for (size_t i = 0; i < query->columns.n_items; i++) {
    Type type = uniform_type(query, i);
    Expr *field = numbered_column(arena, alias, i);
    PUSH(arena, &fields, items,
         type.is_explicit ? expr_collate(arena, field, own_collation(type)) : field);
  }
  Expr *member = fields.n_items == 1 ? fields.items[0]
                                     : expr_list(arena, OP__ROW, fields.items, fields.n_items);
  Expr *one = expr_integer(arena, 1);
  Expr *two = expr_integer(arena, 2);
  Expr *equal = expr_binary(arena, OP__EQ, site.expr->expr.args[0], member);
  Expr *rank = expr_coalesce(arena, expr_binary(arena, OP__MULTIPLY, two, equal), one);
  Expr *arms[] = {expr_call(arena, FN__max, rank), two, one, one, expr_of(arena, OP__NULL),
                  expr_integer(arena, 0)};
  Core *best = core_from(arena, numbered_source(arena, query->select, alias));
  core_add_result(arena, best, expr_list(arena, OP__CASE_OF, arms, COUNT_OF(arms)), "");
  compare_replaced(
      subject, site.expr, expr_select(arena, OP__SUBQUERY, select_of(arena, best)),
      "x IN (SELECT y ...) is true if x = y for some row, else NULL if that is NULL for some row.");
}

static bool is_exists(const Subject *subject, Site site) {
  return site.expr->expr.op == OP__EXISTS && can_enter_subquery(subject, site.expr);
}

static void check_exists(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  Core *count = core_from(arena, source_of(arena, site.expr->expr.select, ""));
  core_add_result(
      arena, count,
      expr_binary(arena, OP__GT, expr_call(arena, FN__count, NULL), expr_integer(arena, 0)), "");
  compare_replaced(subject, site.expr, expr_select(arena, OP__SUBQUERY, select_of(arena, count)),
                   "EXISTS is true if its query has more than 0 rows.");
}

static bool is_between(const Subject *subject, Site site) {
  return site.expr->expr.op == OP__BETWEEN && is_movable(subject, site.expr);
}

static void check_between(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  Expr *const *args = site.expr->expr.args;
  compare_replaced(subject, site.expr,
                   expr_binary(arena, OP__AND, expr_binary(arena, OP__GE, args[0], args[1]),
                               expr_binary(arena, OP__LE, args[0], args[2])),
                   "x BETWEEN a AND b means x >= a AND x <= b.");
}

// ---- CASE and row values ----

static bool is_conditional(const Subject *subject, Site site) {
  const Expr *expr = &site.expr->expr;
  bool is_function = expr->op == OP__CALL &&
                     (expr->fn == FN__coalesce || expr->fn == FN__ifnull || expr->fn == FN__iif);
  return (is_function || expr->op == OP__CASE_OF) && is_movable(subject, site.expr);
}

static void check_conditional(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  const Expr *expr = &site.expr->expr;
  bool simple = expr->op == OP__CASE_OF;
  Expr *searched = expr_of(arena, OP__CASE);
  for (size_t i = simple; i < expr->n_args; i++) {
    bool last = i + 1 == expr->n_args;
    if (!simple && expr->fn != FN__iif && !last)
      PUSH(arena, searched, args, expr_unary(arena, OP__NOTNULL, expr->args[i]));
    PUSH(arena, searched, args,
         simple && i % 2 && !last ? expr_binary(arena, OP__EQ, expr->args[0], expr->args[i])
                                  : expr->args[i]);
  }
  compare_replaced(subject, site.expr, searched,
                   "CASE with an operand, coalesce() and iif() are short for CASE WHEN.");
}

static bool compares_rows(const Subject *subject, Site site) {
  const Expr *expr = &site.expr->expr;
  if (!is_comparison(expr->op) || expr->args[0]->op != OP__ROW || expr->args[1]->op != OP__ROW)
    return false;
  for (size_t i = 0; i < expr->args[1]->n_args; i++) {
    if (is_truth_word(expr->args[1]->args[i]))
      return false;
  }
  return is_movable(subject, site.expr);
}

// The comparison of the fields from `first` on.
static Expr *compare_fields(Arena *arena, const Expr *expr, size_t first) {
  const Expr *left = expr->args[0]->args[first];
  const Expr *right = expr->args[1]->args[first];
  Op op = expr->op;
  if (first + 1 == expr->args[0]->n_args)
    return expr_binary(arena, op, left, right);
  Expr *rest = compare_fields(arena, expr, first + 1);
  if (!operator_has(op, OP_COMPARES_ORDER)) {
    bool all = op == OP__EQ || op == OP__IS || op == OP__IS_NOT_DISTINCT;
    return expr_binary(arena, all ? OP__AND : OP__OR, expr_binary(arena, op, left, right), rest);
  }
  // The first fields that are not equal decide, and a NULL among them makes it NULL.
  return expr_if(arena, expr_binary(arena, OP__EQ, left, right), rest,
                 expr_binary(arena, op, left, right));
}

static void check_row_comparison(const Subject *subject, Site site) {
  compare_replaced(subject, site.expr, compare_fields(subject->arena, &site.expr->expr, 0),
                   "Row values compare field by field, from the left.");
}

// ---- Identities ----

static bool can_commute(const Subject *subject, Site site) {
  const Expr *expr = &site.expr->expr;
  if (!is_comparison(expr->op))
    return (expr->op == OP__AND || expr->op == OP__OR) && is_movable(subject, site.expr);
  for (size_t i = 0; i < typed(expr->args[0])->width; i++) {
    Type left = field_type(expr->args[0], i);
    Type right = field_type(expr->args[1], i);
    if (comparison_collation(left, right) != comparison_collation(right, left))
      return false;
  }
  return !is_truth_word(expr->args[0]) && !is_truth_word(expr->args[1]) &&
         has_known_type(expr->args[0]) && has_known_type(expr->args[1]) &&
         is_movable(subject, site.expr);
}

static void check_commuted(const Subject *subject, Site site) {
  const Expr *expr = &site.expr->expr;
  compare_replaced(
      subject, site.expr,
      expr_binary(subject->arena, commuted_comparison(expr->op), expr->args[1], expr->args[0]),
      "Swapping the operands changes nothing, as long as the collation stays the same.");
}

static bool has_logic_identity(const Subject *subject, Site site) {
  Op op = site.expr->expr.op;
  bool has_typeof = dialect_has(&subject->dialect, FEATURE_FUNCTION + FN__typeof);
  return (is_comparison(op) || op == OP__AND || op == OP__OR ||
          (has_typeof && (op == OP__ISNULL || op == OP__NOTNULL))) &&
         is_movable(subject, site.expr);
}

static void check_logic_identity(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  const Expr *expr = &site.expr->expr;
  Expr *opposite;
  if (is_comparison(expr->op))
    opposite = expr_binary(arena, opposite_comparison(expr->op), expr->args[0], expr->args[1]);
  else if (expr->n_args == 2)
    opposite = expr_binary(arena, expr->op == OP__AND ? OP__OR : OP__AND,
                           expr_unary(arena, OP__NOT, expr->args[0]),
                           expr_unary(arena, OP__NOT, expr->args[1]));
  else
    opposite = expr_binary(arena, expr->op == OP__ISNULL ? OP__NE : OP__EQ,
                           expr_call(arena, FN__typeof, expr->args[0]), expr_text(arena, "null"));
  compare_replaced(subject, site.expr, expr_unary(arena, OP__NOT, opposite),
                   "A test is the negation of its opposite.");
}

// ---- Folding ----

// A value written out is no longer marked as JSON.
static bool gives_json(const void *node) {
  return IS_NODE(node, expr) && yields_json(node);
}

static bool can_fold(const Subject *subject, Site site) {
  const Typed *node = site.expr;
  return !node->reads && node->width == 1 && !node->literal_is_syntax &&
         node->type.affinity != AFFINITY_UNKNOWN && is_movable(subject, node) &&
         !tree_any(node, gives_json);
}

static Answer evaluate(const Subject *subject, const Expr *expr) {
  Core *core = NODE(subject->arena, core);
  core_add_result(subject->arena, core, expr, "");
  return run_select_aside(
      subject, with_ctes(subject->arena, subject->bound, select_of(subject->arena, core)));
}

// NULL where no literal has both the value and the affinity.
static Expr *folded(const Subject *subject, const Typed *node) {
  Arena *arena = subject->arena;
  Rows value = evaluate(subject, &node->expr).rows;
  Expr *literal = value.count == 1 ? value_to_expr(arena, rows_at(&value, 0)) : NULL;
  if (!literal || !is_literal(literal->op))
    return NULL;
  if (node->type.affinity)
    literal = expr_cast(
        arena, literal,
        node->type.affinity == AFFINITY_BLOB ? "BLOB" : declared_type_of(node->type.affinity));
  if (literal->op == OP__NULL || literal->op == OP__INTEGER)
    return literal;
  Rows read_back = evaluate(subject, literal).rows;
  return rows_same_sequence(&value, &read_back) ? literal : NULL;
}

// A constant becomes its value, and a literal a constant that the parser cannot fold.
static void check_folded(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  const Typed *node = site.expr;
  Expr *replacement = operator_has(node->expr.op, OP_IS_CONSTANT)
                          ? expr_coalesce(arena, &node->expr, expr_of(arena, OP__NULL))
                          : folded(subject, node);
  if (!replacement)
    return;
  Side first = ask_first(subject, NULL);
  Side second = ask_second(subject, statement_with(arena, subject->bound, node,
                                                   keeping_collation(arena, node, replacement)));
  // In an arm of a compound, only a NULL that is written as such suits every affinity.
  second.adds_hazards = node->expr.op == OP__NULL;
  judge(subject, &first, &second, "A constant expression acts as its value does.");
}

// ---- Aggregates ----

static bool has_plainer_aggregate(const Subject *subject, Site site) {
  const Expr *expr = &site.expr->expr;
  return site.expr->aggregates == site.expr->place.scope && expr->n_args <= 1 &&
         !yields_json(expr) && is_movable(subject, site.expr);
}

// count(*) becomes count(1) and min(x) min(+x), which no index can answer. FILTER becomes a CASE
// where that loses no collation, since these aggregates skip NULLs.
static void check_plainer_aggregate(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  const Expr *expr = &site.expr->expr;
  Expr *argument =
      expr->n_args ? expr_unary(arena, OP__PLUS, expr->args[0]) : expr_integer(arena, 1);
  Expr *call = expr_call(arena, expr->fn, argument);
  call->call = expr->call;
  const Expr *filter = expr->call ? expr->call->filter : NULL;
  bool binary = !expr->n_args || !equates_unlike_text(typed(expr->args[0])->type.collation);
  if (filter && binary && !typed(filter)->type.is_explicit) {
    call->args[0] = expr_if(arena, filter, argument, NULL);
    call->call = tree_shallow(arena, expr->call);
    call->call->filter = NULL;
  }
  compare_replaced(subject, site.expr, call,
                   "An aggregate sees every row that passes its FILTER, however it is computed.");
}

static const OracleVariant VARIANTS[] = {
    {VARIANT__REWRITE_IN_LIST, 4, AT_EXPR, 1, is_in_list, check_in_list},
    {VARIANT__REWRITE_IN_SUBQUERY, 12, AT_EXPR, 1, is_in_subquery, check_in_subquery},
    {VARIANT__REWRITE_EXISTS, 6, AT_EXPR, 1, is_exists, check_exists},
    {VARIANT__REWRITE_BETWEEN, 3, AT_EXPR, 1, is_between, check_between},
    {VARIANT__REWRITE_CASE, 2, AT_EXPR, 1, is_conditional, check_conditional},
    {VARIANT__REWRITE_ROW_VALUE, 8, AT_EXPR, 1, compares_rows, check_row_comparison},
    {VARIANT__REWRITE_COMMUTE, 1, AT_EXPR, 1, can_commute, check_commuted},
    {VARIANT__REWRITE_LOGIC, 1, AT_EXPR, 1, has_logic_identity, check_logic_identity},
    {VARIANT__REWRITE_FOLD, 2, AT_EXPR, 1, can_fold, check_folded},
    {VARIANT__REWRITE_AGGREGATE, 3, AT_EXPR, 1, has_plainer_aggregate, check_plainer_aggregate},
};

const Oracle REWRITE_ORACLE = {ORACLE_ID__REWRITE, PHASE_AFTER_RUN,      NEEDS_ROWS,
                               .share = 80,        .share_if_empty = 30, VARIANTS_OF(VARIANTS)};
