// What the catalog, the binder and repair ask of the dialect.
#ifndef PLANFUZZ_GRAMMAR_BIND_BIND_RULES_H
#define PLANFUZZ_GRAMMAR_BIND_BIND_RULES_H

#include "grammar/bind/bind.h"
#include "grammar/tree/dialect_kind.h"

typedef struct BindRules {
  // As types.h describes them.
  Affinity (*affinity_of_declared_type)(const char *type);
  const char *(*declared_type_of)(Affinity affinity);
  // Of an operator or a call, whose operands have their types.
  Type (*type_of_operator)(const Typed *node);
  // Optional: the data type of a literal.
  uint8_t (*type_of_literal)(const Expr *literal);
  // Optional: whether its values compare the same after any conversion that the engine may choose.
  bool (*is_exact_type)(uint8_t data_type);
  Column (*describe_column)(const TableDef *table, const ColumnDef *definition);

  // For virtual tables of a listed module: whether the columns are possible, and what they make.
  bool (*suits_its_module)(const Statement *create);
  void (*describe_virtual_table)(Arena *arena, Object *object);
  // Whether the engine keeps data of the virtual table `owner` in a table of that name.
  bool (*is_internal_table)(const char *name, const char *owner);

  // The table-valued functions that every database has.
  const Object *table_functions;
  size_t n_table_functions;
  // The table that the first ANALYZE makes (or NULL), and the name of the one that lists the
  // schema.
  const Object *statistics;
  const char *schema_table;
  // Names that start like this are the engine's own.
  const char *reserved_prefix;

  // Takes out of a statement the options that the engine lacks. Returns whether a fuzzer may send
  // it.
  bool (*adapt_statement)(Statement *statement, const Dialect *dialect);
} BindRules;

#endif
