// How each operator of sql.proto is written: one table for the printer, the parser and repair.
#ifndef PLANFUZZ_GRAMMAR_TREE_OPERATORS_H
#define PLANFUZZ_GRAMMAR_TREE_OPERATORS_H

#include "grammar/tree/tree.h"

// SQLite's levels, loosest first. Binary operators associate to the left.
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

typedef struct {
  const char *spelling;
  OperatorForm form;
  Precedence precedence;
  size_t min_args;
  size_t max_args;
} Operator;

const Operator *operator_of(Op op);

// <, <=, >, >=, =, <> and the four kinds of IS.
bool is_comparison(Op op);
// The operators whose value is true, false or NULL.
bool is_test(Op op);
// NULL, a number, a string or a blob.
bool is_literal(Op op);
// The operators that can have `negated` set.
bool is_negatable(Op op);
// The comparison that gives the same answer with its operands swapped.
Op commuted_comparison(Op op);
// The comparison that gives the opposite answer.
Op opposite_comparison(Op op);

#endif
