// SQLite's affinities and collations (datatype3.html), and the tables that it has by itself.
#include "grammar/dialects/sqlite/dialect_parts.h"
#include "grammar/tree/operators.h"
#include "grammar/values/rows.h"

// datatype3.html, "Determination Of Column Affinity": the first rule that fits decides.
static Affinity affinity_of_type(const char *type) {
  if (strcasestr(type, "INT"))
    return AFFINITY_INTEGER;
  if (strcasestr(type, "CHAR") || strcasestr(type, "CLOB") || strcasestr(type, "TEXT"))
    return AFFINITY_TEXT;
  if (strcasestr(type, "BLOB") || !*type)
    return AFFINITY_BLOB;
  if (strcasestr(type, "REAL") || strcasestr(type, "FLOA") || strcasestr(type, "DOUB"))
    return AFFINITY_REAL;
  return AFFINITY_NUMERIC;
}

Affinity affinity_of_cast(const char *type) {
  return *type ? affinity_of_type(type) : AFFINITY_NUMERIC;
}

static const char *type_with_affinity(Affinity affinity) {
  switch (affinity) {
  case AFFINITY_TEXT: return "TEXT";
  case AFFINITY_NUMERIC: return "NUM";
  case AFFINITY_INTEGER: return "INT";
  case AFFINITY_REAL: return "REAL";
  default: return "";
  }
}

// An explicit COLLATE rises from the first operand that has one. LIKE, GLOB and MATCH are
// functions of (pattern, text). A list of row values is a subquery, out of which nothing rises.
static Type risen_collation(const Expr *expr) {
  bool reversed = operator_has(expr->op, OP_MATCHES_PATTERN);
  bool is_subquery = expr->op == OP__IN_LIST && typed(expr->args[0])->width > 1;
  for (size_t i = 0; i < (is_subquery ? 1 : expr->n_args); i++) {
    Type type = typed(expr->args[reversed && i < 2 ? 1 - i : i])->type;
    if (type.is_explicit)
      return (Type){AFFINITY_NONE, type.collation, true};
  }
  return (Type){0};
}

static Type type_of_operator(const Typed *node) {
  const Expr *expr = &node->expr;
  Type first = expr->n_args ? typed(expr->args[0])->type : (Type){0};
  Affinity unless_unknown = first.affinity == AFFINITY_UNKNOWN ? AFFINITY_UNKNOWN : AFFINITY_NONE;
  switch (expr->op) {
  case OP__COLLATE: return (Type){first.affinity, collation_of_expr(expr), true};
  case OP__PLUS: return (Type){unless_unknown, first.collation, first.is_explicit};
  case OP__CAST:
    first.affinity = unless_unknown ? unless_unknown : affinity_of_cast(expr->name);
    return first;
  case OP__ROW: return (Type){first.affinity, first.collation, risen_collation(expr).is_explicit};
  case OP__SUBQUERY: return (Type){.affinity = uniform_type(node->query, 0).affinity};
  default: return risen_collation(expr);
  }
}

// INTEGER PRIMARY KEY DESC on the column is, by a documented quirk, an ordinary key.
static bool is_integer_primary_key(const TableDef *table, const ColumnDef *column) {
  if (table->without_rowid || !same_name(column->type, "INTEGER"))
    return false;
  const Constraint *key = column_constraint(column, CONSTRAINT__KIND__PRIMARY_KEY);
  if (key)
    return !key->descending;
  for (size_t i = 0; i < table->n_constraints; i++) {
    key = table->constraints[i];
    if (key->kind == CONSTRAINT__KIND__PRIMARY_KEY && key->n_key == 1)
      return same_name(without_collate(key->key[0]->expr)->name, column->name);
  }
  return false;
}

static Column describe_column(const TableDef *table, const ColumnDef *definition) {
  const Constraint *collate = column_constraint(definition, CONSTRAINT__KIND__COLLATE);
  bool any = table->strict && same_name(definition->type, "ANY");
  Column column = {.name = definition->name};
  column.is_rowid = is_integer_primary_key(table, definition);
  column.is_generated = column_constraint(definition, CONSTRAINT__KIND__GENERATED) != NULL;
  column.type.affinity = any ? AFFINITY_BLOB : affinity_of_type(definition->type);
  if (!column.is_rowid)
    column.type.collation = collate ? collation_of_constraint(collate) : COLLATION__BINARY;
  return column;
}

// ---- Collations ----

static Value trimmed(Value text) {
  while (text.length && text.bytes[text.length - 1] == ' ')
    text.length--;
  return text;
}

// NOCASE ignores what follows a NUL, but not how long that is.
static int compare_nocase(const Value *a, const Value *b) {
  int order = strncasecmp(a->bytes, b->bytes, a->length < b->length ? a->length : b->length);
  return order ? order : (a->length > b->length) - (a->length < b->length);
}

int compare_collated_text(const Value *a, const Value *b, Collation collation) {
  if (collation == COLLATION__NOCASE)
    return compare_nocase(a, b);
  Value left = collation == COLLATION__RTRIM ? trimmed(*a) : *a;
  Value right = collation == COLLATION__RTRIM ? trimmed(*b) : *b;
  return value_compare(&left, &right, COLLATION__BINARY);
}

// ---- Tables of its own ----

static Column JSON_COLUMNS[] = {UNTYPED("key", false),     UNTYPED("value", false),
                                UNTYPED("type", false),    UNTYPED("atom", false),
                                UNTYPED("id", false),      UNTYPED("parent", false),
                                UNTYPED("fullkey", false), UNTYPED("path", false),
                                UNTYPED("json", true),     UNTYPED("root", true)};
static Column STATISTICS_COLUMNS[] = {UNTYPED("tbl", false), UNTYPED("idx", false),
                                      UNTYPED("stat", false)};

static const Object TABLE_FUNCTIONS[] = {
    {.kind = OBJECT_FUNCTION,
     .name = "json_each",
     .columns = {JSON_COLUMNS, COUNT_OF(JSON_COLUMNS)}},
    {.kind = OBJECT_FUNCTION,
     .name = "json_tree",
     .columns = {JSON_COLUMNS, COUNT_OF(JSON_COLUMNS)}},
};

static const Object STATISTICS = {.kind = OBJECT_STATISTICS,
                                  .name = "sqlite_stat1",
                                  .owner = "",
                                  .columns = {STATISTICS_COLUMNS, COUNT_OF(STATISTICS_COLUMNS)}};

const BindRules SQLITE_RULES = {
    .affinity_of_declared_type = affinity_of_type,
    .declared_type_of = type_with_affinity,
    .type_of_operator = type_of_operator,
    .describe_column = describe_column,
    .suits_its_module = suits_its_module,
    .describe_virtual_table = describe_virtual_table,
    .is_internal_table = is_shadow_name,
    .table_functions = TABLE_FUNCTIONS,
    .n_table_functions = COUNT_OF(TABLE_FUNCTIONS),
    .statistics = &STATISTICS,
    .schema_table = "sqlite_master",
    .reserved_prefix = "sqlite_",
    .adapt_statement = adapt_sqlite_statement,
};
