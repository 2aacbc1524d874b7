#include "grammar/dialects/postgres/types.h"

#include "grammar/tree/functions.h"
#include "grammar/tree/nodes.h"
#include "grammar/tree/operators.h"

#include <string.h>

// The first for each type is its usual name.
static const struct {
  const char *name;
  DataType type;
} NAMES[] = {
    {"int", DATA_INTEGER},
    {"text", DATA_TEXT},
    {"numeric", DATA_NUMERIC},
    {"bool", DATA_BOOLEAN},
    {"float8", DATA_FLOAT},
    {"date", DATA_DATE},
    {"timestamp", DATA_TIMESTAMP},
    {"int[]", DATA_ARRAY},
    {"smallint", DATA_INTEGER},
    {"bigint", DATA_INTEGER},
    {"integer", DATA_INTEGER},
    {"int2", DATA_INTEGER},
    {"int4", DATA_INTEGER},
    {"int8", DATA_INTEGER},
    {"varchar", DATA_TEXT},
    {"character varying", DATA_TEXT},
    {"decimal", DATA_NUMERIC},
    {"boolean", DATA_BOOLEAN},
    {"float4", DATA_FLOAT},
    {"real", DATA_FLOAT},
    {"double precision", DATA_FLOAT},
    {"timestamp without time zone", DATA_TIMESTAMP},
    {"timestamptz", DATA_TIMESTAMP},
    {"integer[]", DATA_ARRAY},
};

DataType data_type_named(const char *declared) {
  size_t length = strcspn(declared, "(");
  if (declared[length] && strchr(declared, '['))
    return DATA_UNKNOWN;
  FOR_EACH(row, NAMES, COUNT_OF(NAMES)) {
    if (strncmp(row->name, declared, length) == 0 && !row->name[length])
      return row->type;
  }
  return DATA_UNKNOWN;
}

const char *name_of_data_type(DataType type) {
  size_t i = 0;
  while (NAMES[i].type != type)
    i++;
  return NAMES[i].name;
}

// ---- Expressions ----

typedef struct {
  const Expr *expr;
  OperandType *of_operand;
  const void *context;
} Node;

static DataType of_argument(Node node, size_t index) {
  return index < node.expr->n_args ? node.of_operand(node.expr->args[index], node.context)
                                   : DATA_UNKNOWN;
}

// That to which the arguments from `first` on, `step` apart, and the last one are converted.
static DataType common_type(Node node, size_t first, size_t step) {
  DataType common = DATA_UNKNOWN;
  for (size_t i = first; i < node.expr->n_args; i++) {
    if ((i - first) % step && i + 1 < node.expr->n_args)
      continue;
    DataType type = of_argument(node, i);
    if (!type && node.expr->args[i]->op != OP__NULL)
      return DATA_UNKNOWN;
    common = !common || common == DATA_TEXT || (type > common && type != DATA_TEXT)
                 ? (type ? type : common)
                 : common;
  }
  return common;
}

static DataType of_call(Node node) {
  switch (node.expr->fn) {
  case FN__cardinality:
  case FN__count:
  case FN__dense_rank:
  case FN__length:
  case FN__ntile:
  case FN__rank:
  case FN__row_number:
  case FN__scale: return DATA_INTEGER;
  case FN__cume_dist:
  case FN__percent_rank: return DATA_FLOAT;
  case FN__date_trunc: return DATA_TIMESTAMP;
  case FN__avg: return of_argument(node, 0) == DATA_INTEGER ? DATA_NUMERIC : of_argument(node, 0);
  case FN__floor:
  case FN__round:
  case FN__sign: return of_argument(node, 0) == DATA_INTEGER ? DATA_FLOAT : of_argument(node, 0);
  case FN__array_agg: return of_argument(node, 0) == DATA_INTEGER ? DATA_ARRAY : DATA_UNKNOWN;
  case FN__unnest: return of_argument(node, 0) == DATA_ARRAY ? DATA_INTEGER : DATA_UNKNOWN;
  case FN__coalesce:
  case FN__generate_series:
  case FN__greatest:
  case FN__least:
  case FN__nullif: return common_type(node, 0, 1);
  default: return function_has(node.expr->fn, FN_IS_UNLISTED) ? DATA_UNKNOWN : of_argument(node, 0);
  }
}

static DataType of_arithmetic(Node node) {
  DataType left = of_argument(node, 0), right = of_argument(node, node.expr->n_args - 1);
  if (left == DATA_DATE && (right == DATA_DATE || right == DATA_INTEGER))
    return right == DATA_DATE ? DATA_INTEGER : DATA_DATE;
  if (left == DATA_TIMESTAMP && right != DATA_TIMESTAMP)
    return DATA_TIMESTAMP;
  return is_number_type(left) && is_number_type(right) ? common_type(node, 0, 1) : DATA_UNKNOWN;
}

static uint8_t type_of_literal(const Expr *literal) {
  return literal->op == OP__INTEGER ? DATA_INTEGER
         : literal->op == OP__REAL  ? DATA_NUMERIC
         : literal->op == OP__TEXT  ? DATA_TEXT
                                    : DATA_UNKNOWN;
}

DataType data_type_of(const Expr *expr, OperandType *of_operand, const void *context) {
  Node node = {expr, of_operand, context};
  if (is_test(expr->op) || expr->op == OP__TRUE || expr->op == OP__FALSE)
    return DATA_BOOLEAN;
  switch (expr->op) {
  case OP__CAST: return data_type_named(expr->name);
  case OP__CALL: return of_call(node);
  case OP__CASE: return common_type(node, 1, 2);
  case OP__CASE_OF: return common_type(node, 2, 2);
  case OP__PLUS:
  case OP__COLLATE: return of_argument(node, 0);
  case OP__CONCAT: return common_type(node, 0, 1);
  case OP__NEGATE:
  case OP__ADD:
  case OP__SUBTRACT:
  case OP__MULTIPLY:
  case OP__DIVIDE:
  case OP__REMAINDER: return of_arithmetic(node);
  case OP__GROUPING: return DATA_INTEGER;
  case OP__ARRAY: return common_type(node, 0, 1) == DATA_INTEGER ? DATA_ARRAY : DATA_UNKNOWN;
  case OP__SUBSCRIPT: return of_argument(node, 0) == DATA_ARRAY ? DATA_INTEGER : DATA_UNKNOWN;
  default: return type_of_literal(expr);
  }
}

// ---- What the binder asks ----

static DataType of_typed(const Expr *operand, const void *unused) {
  return typed(operand)->type.data_type;
}

static Type type_of_operator(const Typed *node) {
  const Expr *expr = &node->expr;
  if (expr->op == OP__SUBQUERY)
    return (Type){.data_type = node->query->columns.items[0].type.data_type};
  Collation collation = expr->op == OP__COLLATE ? collation_of_expr(expr) : COLLATION__UNCOLLATED;
  return (Type){AFFINITY_NONE, collation, expr->op == OP__COLLATE,
                data_type_of(expr, of_typed, NULL)};
}

static bool is_exact_type(uint8_t type) {
  return type && type != DATA_FLOAT && type != DATA_TIMESTAMP && type != DATA_ARRAY;
}

static Column describe_column(const TableDef *table, const ColumnDef *definition) {
  return (Column){definition->name,
                  {.data_type = data_type_named(definition->type)},
                  .is_generated = column_constraint(definition, CONSTRAINT__KIND__GENERATED)};
}

static Affinity no_affinity(const char *type) {
  return AFFINITY_NONE;
}

static const char *no_declared_type(Affinity affinity) {
  return "";
}

static bool may_be_fuzzed(Statement *statement, const Dialect *dialect) {
  return statement->verb != VERB__RAW;
}

const BindRules POSTGRES_RULES = {
    .affinity_of_declared_type = no_affinity,
    .declared_type_of = no_declared_type,
    .type_of_operator = type_of_operator,
    .type_of_literal = type_of_literal,
    .is_exact_type = is_exact_type,
    .describe_column = describe_column,
    .schema_table = "pg_class",
    .reserved_prefix = "pg_",
    .adapt_statement = may_be_fuzzed,
};
