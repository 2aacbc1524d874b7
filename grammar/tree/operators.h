// How each operator of sql.proto is written and what kind of thing it does: one table for all.
#ifndef PLANFUZZ_GRAMMAR_TREE_OPERATORS_H
#define PLANFUZZ_GRAMMAR_TREE_OPERATORS_H

#include "grammar/tree/dialect.h"
#include "grammar/tree/tree.h"

// SQLite's levels, loosest first. A dialect with others reads and writes operators by itself.
// Binary operators associate to the left.
typedef enum {
  PRECEDENCE_OR = 1,
  PRECEDENCE_AND,
  PRECEDENCE_NOT,
  PRECEDENCE_EQUALITY,
  PRECEDENCE_ORDER,
  PRECEDENCE_BITS,
  PRECEDENCE_SUM,
  PRECEDENCE_PRODUCT,
  PRECEDENCE_CONCAT,
  PRECEDENCE_COLLATE,
  PRECEDENCE_PREFIX,
  PRECEDENCE_ATOM,
} Precedence;

typedef enum {
  FORM_OWN, // has a production of its own
  FORM_KEYWORD,
  FORM_PREFIX,
  FORM_POSTFIX,
  FORM_INFIX,
} OperatorForm;

enum { ANY_NUMBER = 1 << 30 };

typedef enum {
  // NULL, a number, a string or a blob.
  OP_IS_LITERAL = 1 << 0,
  // A literal, TRUE or FALSE.
  OP_IS_CONSTANT = 1 << 1,
  OP_READS_CLOCK = 1 << 2,
  // Its value is true, false or NULL.
  OP_IS_TEST = 1 << 3,
  // <, <=, >, >=, =, <> and the four kinds of IS.
  OP_IS_COMPARISON = 1 << 4,
  // <, <=, > and >=.
  OP_COMPARES_ORDER = 1 << 5,
  // The four kinds of IS.
  OP_IS_NULL_SAFE = 1 << 6,
  // It compares its first operand with the others, so all may be row values.
  OP_COMPARES_OPERANDS = 1 << 7,
  // It can have `negated` set.
  OP_IS_NEGATABLE = 1 << 8,
  // It calls a function of (pattern, text), which is its operands in reverse.
  OP_MATCHES_PATTERN = 1 << 9,
  // Its value may be an operand's, unchanged.
  OP_PASSES_VALUES_ON = 1 << 10,
  // The affinity or collation of something below it may matter to it, or rise through it.
  OP_HEEDS_TYPES = 1 << 11,
  OP_READS_JSON = 1 << 12,
  // Its `name` is the spelling of an operator.
  OP_NAMES_OPERATOR = 1 << 13,
  // It is no value, but sets of keys for GROUP BY.
  OP_LISTS_KEYS = 1 << 14,
} OperatorTrait;

typedef struct {
  const char *spelling;
  OperatorForm form;
  Precedence precedence;
  size_t min_args;
  size_t max_args;
  unsigned traits;
} Operator;

// Read it through the functions below, which are inline since every pass asks at every node.
extern const Operator OPERATORS[];

static inline const Operator *operator_of(Op op) {
  return &OPERATORS[op];
}

// Whether it has any of the OperatorTraits.
static inline bool operator_has(Op op, unsigned traits) {
  return OPERATORS[op].traits & traits;
}

static inline bool is_comparison(Op op) {
  return operator_has(op, OP_IS_COMPARISON);
}

static inline bool is_test(Op op) {
  return operator_has(op, OP_IS_TEST);
}

static inline bool is_literal(Op op) {
  return operator_has(op, OP_IS_LITERAL);
}

static inline bool is_negatable(Op op) {
  return operator_has(op, OP_IS_NEGATABLE);
}

// The comparison that gives the same answer with its operands swapped.
Op commuted_comparison(Op op);
// The comparison that gives the opposite answer.
Op opposite_comparison(Op op);

#endif
