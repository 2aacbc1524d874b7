// Queries made from parts of a typed tree, for oracles and probes alike.
#ifndef PLANFUZZ_HARNESS_SUBJECT_DERIVE_H
#define PLANFUZZ_HARNESS_SUBJECT_DERIVE_H

#include "grammar/bind/bind.h"
#include "grammar/tree/nodes.h"

// The statement's typed query, with its WITH, and with a node replaced or all of them rewritten.
Select *statement_with(Arena *arena, const Bound *bound, const void *target,
                       const void *replacement);
Select *rewritten_statement(Arena *arena, const Bound *bound, TreeRewriter *rewrite, void *context);
// The range that a node of the typed tree is the source of, or NULL.
const Range *range_of_source(const Bound *bound, const void *node);
bool reads_reflective_table(const Bound *bound);
bool has_volatile_call(const Bound *bound);
// The same for any part of a tree.
bool calls_volatile_function(const void *node);

// The arm's FROM and WHERE, with no results yet.
Core *rows_of(Arena *arena, const Scope *scope);
// The same with its GROUP BY and HAVING.
Core *groups_of(Arena *arena, const Scope *scope);
// One row for each that the arm's filter keeps: with the arm's own results if they are a function
// of one row, and otherwise with the columns that it reads.
Core *row_query(Arena *arena, const Bound *bound, const Scope *scope);
// The columns of the arm's first `sources` sources that the statement reads, each once.
ExprList columns_read(Arena *arena, const Bound *bound, const Scope *scope, size_t sources);

// "column1" for 0, as the columns of VALUES are named.
char *numbered_name(Arena *arena, size_t index);
Expr *numbered_column(Arena *arena, const char *table, size_t index);
// The select as a subquery whose columns have numbered names.
Source *numbered_source(Arena *arena, const Select *select, const char *alias);
// `+expr` if it has an affinity: the same value and collation, and no conversion in a subquery.
Expr *without_affinity(Arena *arena, const Expr *typed_expr);
// A copy of the typed arm with that done to each result.
Core *arm_without_affinity(Arena *arena, const Core *arm);
// The arms, joined by `compound`.
Select *compound_of(Arena *arena, Core *const *arms, size_t count, Compound compound);

// Whether it reads a hidden column or has MATCH. Such a term is an argument to a virtual table
// and not a filter, so it has to stay a conjunct of its WHERE.
bool is_table_argument(const Bound *bound, const Expr *typed_expr);
// Whether `term` is the filter itself, or an operand of its ANDs. The filter may be NULL.
bool is_conjunct(const Expr *filter, const Expr *term);
// Whether the arm is the whole statement, and returns one row for each that its filter keeps.
bool is_plain_statement(const Bound *bound, const Scope *scope);
// Whether the arm is a SELECT that can run by itself.
bool stands_alone(const Scope *scope);

#endif
