// Changes that mostly leave a statement's plan as it is, and let more of a bug in it be seen.
#include "grammar/mutate/mutator.h"
#include "grammar/tree/operators.h"

static bool is_operation(void *node) {
  return IS_NODE(node, expr) && ((Expr *)node)->n_args;
}

void simplify_statement(Generator *g, Statement *statement) {
  for (int tries = 0; tries < 20; tries++) {
    ProtobufCMessage *node = some_node(g, statement, NULL);
    if (is_operation(node)) {
      Expr *expr = (Expr *)node;
      *expr = *expr->args[below(g, expr->n_args)];
      return;
    }
    const ProtobufCFieldDescriptor *field =
        &node->descriptor->fields[below(g, node->descriptor->n_fields)];
    size_t count = field->type == PROTOBUF_C_TYPE_MESSAGE ? tree_slots(node, field).count : 0;
    if (count && !IS_NODE(node, statement)) {
      tree_remove(g->arena, node, field, below(g, count), 1);
      return;
    }
  }
}

static bool redraw_constant(void *node, void *context) {
  Generator *g = context;
  Expr *expr = node;
  if (IS_NODE(node, ordering))
    return false;
  if (!IS_NODE(node, expr) || !is_literal(expr->op) || !chance(g, REDRAW_THIS_CONSTANT))
    return true;
  if (g->n_samples && chance(g, CONSTANT_BECOMES_STORED))
    *expr = *(Expr *)tree_clone(g->arena, g->samples[below(g, g->n_samples)].literal);
  else
    *expr = *g->make->lookalike(g, expr);
  return false;
}

// Mostly the text of a string gains a change's constants, and any other literal gives way to one.
static bool use_constants(Generator *g, Statement *statement) {
  for (int tries = 0; tries < 12; tries++) {
    Expr *expr = some_node(g, statement, &expr__descriptor);
    if (expr && is_literal(expr->op)) {
      *expr =
          *(expr->op == OP__TEXT && below(g, 4) ? text_with_constants(g, expr) : hinted_value(g));
      return true;
    }
  }
  return false;
}

// An order on all the results decides which rows a LIMIT keeps, and makes their sequence a verdict.
static void complete_order(Generator *g, Select *select, size_t width) {
  enum { WIDEST = 8 };
  if (select->n_order_by >= WIDEST)
    return;
  for (size_t i = 1; i <= width && i <= WIDEST; i++)
    APPEND(g->arena, select, order_by, ordering_of(g->arena, expr_integer(g->arena, (int64_t)i)));
}

static bool redraw_limit(Generator *g, Select *select) {
  if (!select)
    return false;
  if (!select->limit || chance(g, REDRAW_THE_LIMIT))
    select->limit = expr_integer(g->arena, 1 + (int64_t)below(g, 4));
  select->offset =
      chance(g, LIMIT_GAINS_OFFSET) ? expr_integer(g->arena, 1 + (int64_t)below(g, 2)) : NULL;
  return true;
}

static bool vary_query(Generator *g, Statement *query, Alternative variation) {
  Select *select = query->select;
  Core *arm = select->cores[0];
  if (variation == VARY_ORDER) {
    const Bound *bound = bind_next(g, query);
    complete_order(g, select, bound->error.kind ? 0 : bound->query->columns.n_items);
    return true;
  }
  if (select->n_cores > 1 || !arm->n_from)
    return false;
  // A star shows every column, and an aggregate gives a row where there were none.
  if (variation == VARY_RESULTS)
    arm->n_results = 0;
  const Expr *result = variation == VARY_RESULTS ? NULL : expr_call(g->arena, FN__count, NULL);
  APPEND(g->arena, arm, results, result_of(g->arena, result, ""));
  return true;
}

// Returns whether the variation found something to change.
static bool apply(Generator *g, Statement *statement, Alternative variation) {
  const Select *top = statement->verb == VERB__SELECT ? statement->select : NULL;
  switch (variation) {
  case VARY_CONSTANTS:
    tree_walk(top ? (void *)top->cores[below(g, top->n_cores)] : statement, redraw_constant, g);
    return true;
  case VARY_OPERAND: return redraw_operand(g, statement);
  case VARY_BY_ECHO: return echo_test(g, statement);
  case VARY_LIMIT: return redraw_limit(g, some_node(g, statement, &select__descriptor));
  case VARY_RESULTS:
  case VARY_BY_COUNTING:
  case VARY_ORDER: return top && vary_query(g, statement, variation);
  default: return false;
  }
}

void vary_statement(Generator *g, Statement *statement, const Case *donor) {
  if (has_constants(g) && chance(g, VARY_BY_HINT) && use_constants(g, statement))
    return;
  if (tree_any(statement, is_scalar_call) && chance(g, VARY_BY_CALL) && redraw_call(g, statement))
    return;
  if (!apply(g, statement, choose(g, WHICH_VARIATION)))
    mutate_statement(g, statement, donor);
}
