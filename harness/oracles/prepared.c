#include "harness/oracles/prepared.h"

#include "grammar/syntax/print.h"
#include "harness/subject/derive.h"

enum { MOST_PARAMETERS = 8 };

// Older shells' .parameter turns text that looks like a number into one, and the finding could not
// be shown.
static bool suits_parameter(const Typed *node) {
  const Expr *expr = &node->expr;
  if (node->literal_is_syntax || node->place.clause == CLAUSE_COUNT)
    return false;
  return expr->op == OP__TEXT
             ? expr->data.len && expr->data.data[0] >= 'A'
             : expr->op == OP__INTEGER || expr->op == OP__REAL || expr->op == OP__BLOB;
}

bool has_literal(const Subject *subject, Site site) {
  bool found = false;
  for (size_t i = 0; i < subject->bound->n_exprs; i++) {
    if (subject->bound->exprs[i]->expr.op == OP__PARAMETER)
      return false;
    found = found || suits_parameter(subject->bound->exprs[i]);
  }
  return found;
}

typedef struct {
  const Subject *subject;
  Value *values;
  size_t n_values;
} Parameters;

// NULL in SQL's sense if it has to stay. How digits are rounded is the engine's affair.
static Value bound_value(const Subject *subject, const Expr *literal) {
  if (literal->op == OP__INTEGER)
    return (Value){VALUE_INTEGER, .integer = literal->integer};
  Rows value = run_aside(subject, arena_format(subject->arena, "SELECT %s",
                                               print_expr(subject->arena, literal)))
                   .rows;
  return value.count ? value.values[0] : (Value){VALUE_NULL};
}

static void *bind_literal(const void *node, void *context) {
  Parameters *parameters = context;
  Arena *arena = parameters->subject->arena;
  const Expr *literal = node;
  if (!IS_NODE(node, expr) || !suits_parameter(node) || parameters->n_values == MOST_PARAMETERS)
    return NULL;
  Value value = bound_value(parameters->subject, literal);
  if (value.type == VALUE_NULL)
    return NULL;
  PUSH(arena, parameters, values, value);
  Expr *parameter = expr_of(arena, OP__PARAMETER);
  parameter->name = arena_format(arena, "?%zu", parameters->n_values);
  return parameter;
}

const Select *with_parameters_for_literals(const Subject *subject, RunOptions *options) {
  Parameters parameters = {.subject = subject};
  const Select *select =
      rewritten_statement(subject->arena, subject->bound, bind_literal, &parameters);
  options->parameters = parameters.values;
  options->n_parameters = parameters.n_values;
  return select;
}

void add_bindings_to_repro(const Subject *subject, const RunOptions *options) {
  for (uint32_t i = 0; i < options->n_parameters; i++) {
    const Expr *literal = value_to_expr(subject->arena, &options->parameters[i]);
    add_to_repro(subject, (ReproLine){REPRO_PARAMETER, print_expr(subject->arena, literal), i + 1});
  }
}

void keep_prepared(const Subject *subject, const char *sql, RunOptions options) {
  add_bindings_to_repro(subject, &options);
  size_t length = repro_length(subject);
  ask_sql(subject, REPRO_KEEP, sql, &options);
  truncate_repro(subject, length);
  add_to_repro(subject, (ReproLine){REPRO_KEEP, sql, options.keeping});
}

Side resume_kept(const Subject *subject, const char *sql, const Select *select,
                 RunOptions options) {
  options.keeping = RESUME_KEPT;
  add_bindings_to_repro(subject, &options);
  Side side = ask_sql(subject, REPRO_SECOND_QUERY, sql, &options);
  side.select = select;
  return side;
}
