// What the files that implement contexts.h share.
#ifndef PLANFUZZ_GRAMMAR_MUTATE_CONTEXT_PARTS_H
#define PLANFUZZ_GRAMMAR_MUTATE_CONTEXT_PARTS_H

#include "grammar/mutate/contexts.h"
#include "grammar/mutate/mutator.h"

// The part that a context is given. The typed tree says what it means and sees, and its origin in
// `statement` is what the context changes.
struct Part {
  Generator *g;
  Statement *statement;
  const Bound *bound;
  // Set for TAKES_WHOLE_QUERY, TAKES_QUERY and the arms.
  const Query *query;
  // Set for the arms and the expressions.
  const Scope *arm;
  const Typed *expr;
  // Set for TAKES_TABLE_EXPRESSION.
  const Object *table;
};

typedef bool Apply(const Part *part);

// ---- contexts.c ----

// SELECT * FROM (the query) AS alias, for a context to build on.
typedef struct {
  Select *select;
  Core *core;
  Source *source;
  // It sees those of the source's columns that have names.
  Sight sight;
  // Whether all have, and so the results are spelt out and not a star.
  bool lists_columns;
} Wrapper;

// It shares the query's nodes, and may give its results aliases.
Wrapper wrapper_around(const Part *part);
// Puts the select in the place of the part's query, and returns true.
bool replace_query(const Part *part, const Select *select);
// Makes the part's statement the other, and returns true.
bool replace_statement(const Part *part, const Statement *statement);
// Replaces the stars of the arm's origin by the columns that they stand for.
void spell_out_results(Generator *g, const Scope *arm);
// The same, and it qualifies the arm's columns, so that they mean the same beside another source.
void prepare_for_new_source(const Part *part, const Scope *arm);
// One that no source of the statement has.
char *unused_alias(const Part *part);
// Emits it, and returns the object that it has made, or NULL.
const Object *emit_creation(Generator *g, Statement *create);
// An empty table whose columns have no types, or NULL.
const Object *emit_plain_table(Generator *g, size_t width);
// INSERT INTO table VALUES (the literal), and a few rows that are like it.
Statement *insert_around(Generator *g, const Object *table, const Expr *literal);
// A literal of the part's statement that any expression could stand for, or NULL.
const Typed *some_literal(const Part *part);
// Gives an UPDATE one more assignment.
void assign(Generator *g, Statement *update, char *column, Expr *value);
// A random column of the table that can be written, or NULL.
char *some_written_column(Generator *g, const Object *table);
void add_filter(Generator *g, Expr **where, Op op, const Expr *test);
// An aggregate that has one right answer whatever the order of its rows.
Expr *aggregate_of(Generator *g, const Expr *argument);

// ---- statement_contexts.c ----

Apply in_exists, in_in, in_scalar_subquery, in_subquery_of_aggregate, in_filter_of_write;
Apply under_count, with_unused_columns, in_insert, in_create_table, in_trigger;

// ---- query_contexts.c ----

Apply in_from, under_filter, under_distinct, under_grouping, under_window;
Apply as_first_arm, as_later_arm, right_of_outer_join, left_of_outer_join, in_inner_loop;
Apply in_view, in_cte, in_cte_used_twice, starting_recursion, in_recursive_step;
Apply ordered_in_from, out_of_view, by_itself;

Apply with_order, with_limit, with_offset, with_distinct, with_grouping, with_aggregate;
Apply with_window, with_outer_join, with_in_subquery, with_exists, with_or, with_constant_condition;

// ---- expression_contexts.c ----

Apply as_result, as_filter, as_lookup_key, as_join_condition, as_group_key, as_order_key;
Apply as_aggregate_argument, as_function_argument, as_subquery, in_logic, in_case, as_stored_value;
Apply in_index_key, in_index_condition, in_generated_column, in_check, in_assignment;

#endif
