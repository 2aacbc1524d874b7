// Constructors for the nodes that are built most often, and small questions about them.
// Arguments are shared with the result, not copied.
#ifndef PLANFUZZ_GRAMMAR_TREE_NODES_H
#define PLANFUZZ_GRAMMAR_TREE_NODES_H

#include "grammar/tree/collations.h"
#include "grammar/tree/traits.h"
#include "grammar/tree/tree.h"
#include "grammar/tree/verbs.h"

typedef struct {
  Expr **items;
  size_t n_items;
} ExprList;

Expr *expr_of(Arena *arena, Op op);
Expr *expr_integer(Arena *arena, int64_t integer);
Expr *expr_real(Arena *arena, const char *digits);
// `op` is OP__TEXT or OP__BLOB.
Expr *expr_bytes(Arena *arena, Op op, const void *bytes, size_t length);
Expr *expr_text(Arena *arena, const char *text);
// `table` may be "".
Expr *expr_column(Arena *arena, const char *table, const char *name);
Expr *expr_unary(Arena *arena, Op op, const Expr *operand);
Expr *expr_binary(Arena *arena, Op op, const Expr *left, const Expr *right);
Expr *expr_list(Arena *arena, Op op, Expr *const *args, size_t count);
// `left op right`, or just one of them if the other is NULL.
Expr *expr_joined(Arena *arena, Op op, const Expr *left, const Expr *right);
// `argument` may be NULL.
Expr *expr_call(Arena *arena, Fn fn, const Expr *argument);
Expr *expr_coalesce(Arena *arena, const Expr *first, const Expr *second);
Expr *expr_collate(Arena *arena, const Expr *operand, Collation collation);
Expr *expr_cast(Arena *arena, const Expr *operand, const char *type);
// `op` is OP__SUBQUERY or OP__EXISTS.
Expr *expr_select(Arena *arena, Op op, const Select *select);
// CASE WHEN condition THEN value [ELSE otherwise] END
Expr *expr_if(Arena *arena, const Expr *condition, const Expr *value, const Expr *otherwise);
// CASE WHEN condition THEN 1 ELSE 0 END: a truth test that no name can capture, and that the
// planner cannot use.
Expr *expr_truth(Arena *arena, const Expr *condition);
Expr *expr_boolean(Arena *arena, bool truth);

Ordering *ordering_of(Arena *arena, const Expr *expr);
// A NULL `expr` is a star. `alias` may be "".
Result *result_of(Arena *arena, const Expr *expr, const char *alias);
void core_add_result(Arena *arena, Core *core, const Expr *expr, const char *alias);
// SELECT nothing yet FROM source
Core *core_from(Arena *arena, const Source *source);
Source *source_named(Arena *arena, const char *name, const char *alias);
Source *source_of(Arena *arena, const Select *select, const char *alias);
Select *select_of(Arena *arena, const Core *core);
// SELECT * FROM source
Select *select_all_from(Arena *arena, const Source *source);
// SELECT value AS alias
Select *select_value(Arena *arena, const Expr *value, const char *alias);
Statement *statement_of(Arena *arena, Verb verb, const char *name);
Constraint *constraint_of(Arena *arena, Constraint__Kind kind);
Constraint *constraint_collate(Arena *arena, Collation collation);

// Of a ?N. Any other parameter has 0.
uint32_t parameter_number(const Expr *parameter);
// Puts the literal that is bound to each parameter in its place, or else NULL.
void inline_parameters(Statement *statement);

// The operands of a chain of ANDs. NULL has none.
ExprList conjuncts_of(Arena *arena, const Expr *expr);
// The number of its results, of which a star is one, or of the values in its first row.
size_t core_width(const Core *core);
// The terms of GROUP BY, and those inside its grouping sets.
ExprList group_keys_of(Arena *arena, const Core *core);
bool has_grouping_sets(const Core *core);
const Expr *without_collate(const Expr *expr);
// Whether ORDER BY and GROUP BY would take the term for a column number, and which.
bool is_ordinal(const Expr *term, int64_t *number);
// The column's constraint of that kind, or NULL. The last one counts.
const Constraint *column_constraint(const ColumnDef *column, Constraint__Kind kind);
bool has_foreign_key(const Statement *definition);
// Whether the two are written alike, once `t.a` is read as `a`.
bool same_but_for_qualifiers(Arena *arena, const Expr *a, const Expr *b);
// A copy in which every column has that qualifier.
Expr *expr_qualified(Arena *arena, const Expr *expr, const char *qualifier);

typedef struct {
  const Constraint *constraint;
  // NULL for one on the table.
  const ColumnDef *column;
} PlacedConstraint;

typedef struct {
  PlacedConstraint *items;
  size_t n_items;
} PlacedConstraints;

// Those of each column in turn, and then those of the table.
PlacedConstraints all_constraints(Arena *arena, const TableDef *table);
// The table or view that a statement is about. "" for a query or a setting.
const char *object_name_of(const Statement *statement);

// Of a constraint, a write or a RAISE. Any other node has none.
Conflict conflict_action_of(const void *node);

#endif
