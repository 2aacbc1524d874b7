// PostgreSQL's types, as far as the generator and the oracles need to tell them apart.
//
// Nothing here checks them: an ill-typed statement is the engine's to reject. No value has an
// affinity, and only a COLLATE has a collation, since the engine derives the others by itself.
#ifndef PLANFUZZ_GRAMMAR_DIALECTS_POSTGRES_TYPES_H
#define PLANFUZZ_GRAMMAR_DIALECTS_POSTGRES_TYPES_H

#include "grammar/bind/bind_rules.h"

// For Type.data_type. Of two kinds of number, the later is what both are converted to.
typedef enum {
  DATA_UNKNOWN,
  DATA_BOOLEAN = BOOLEAN_DATA,
  DATA_INTEGER,
  DATA_NUMERIC,
  DATA_FLOAT,
  DATA_TEXT,
  DATA_DATE,
  DATA_TIMESTAMP,
  // Of integers.
  DATA_ARRAY,
  DATA_TYPE_COUNT
} DataType;

static inline bool is_number_type(DataType type) {
  return type >= DATA_INTEGER && type <= DATA_FLOAT;
}

DataType data_type_named(const char *declared);
// The usual name of one that is known.
const char *name_of_data_type(DataType type);

// Gives the type of an operand, or of a column or a subquery, which only the caller can know.
typedef DataType OperandType(const Expr *operand, const void *context);
DataType data_type_of(const Expr *expr, OperandType *of_operand, const void *context);

extern const BindRules POSTGRES_RULES;

#endif
