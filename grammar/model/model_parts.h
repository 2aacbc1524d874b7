// What the files of the model share. Nothing outside this folder includes it.
#ifndef PLANFUZZ_GRAMMAR_MODEL_MODEL_PARTS_H
#define PLANFUZZ_GRAMMAR_MODEL_MODEL_PARTS_H

#include "grammar/base/text.h"
#include "grammar/model/model.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/nodes.h"
#include "grammar/tree/operators.h"

#include <setjmp.h>

typedef struct Context Context;

typedef struct {
  Context **items;
  size_t n_items;
} Contexts;

// One row of a FROM clause, or one group of them, on which an expression can be evaluated.
struct Context {
  const Context *outer;
  const Scope *scope;
  // The current row of each of the scope's ranges. NULL stands for a row of NULLs.
  const Value **rows;
  Contexts group;
  // Of each of the scope's window calls.
  Value *window_values;
};

typedef struct Recursion Recursion;
// A recursive query, and the one row that its own name stands for at present.
struct Recursion {
  const Recursion *outer;
  const Query *query;
  Rows row;
};

// A table as the statement has left it so far.
typedef struct {
  const Object *table;
  const Contents *before;
  Contents now;
  // By the model's clock. It is 0 until the first change.
  uint64_t changed_at;
  size_t n_changes;
  bool is_target;
} OpenTable;

typedef struct Writer Writer;

typedef struct {
  Arena *arena;
  const ModelHost *host;
  jmp_buf escape;
  ModelAnswer answer;
  const Recursion *recursion;
  // It has read a recursive query's own row, whose affinities are not certain.
  bool doubts_affinities;
  OpenTable **tables;
  size_t n_tables;
  // It counts changes to rows. What a statement reads of those since its own start is open.
  uint64_t clock;
  uint64_t statement_began;
  // NULL for a query.
  Writer *writer;
} Model;

// ---- model.c ----

Model *new_model(Arena *arena, const ModelHost *host);
_Noreturn void model_stop(Model *model, ModelEnd end);
void spend(Model *model, size_t steps);
void allow(Model *model, Reason reason);
void require_cover(Model *model, bool is_covered);
// Stops unless it covers all of the statement.
void require_cover_of(Model *model, const Bound *bound);
// An extension has replaced a built-in function, so the documentation no longer says what any does.
bool has_own_functions(const Model *model);
OpenTable *open_table(Model *model, const Object *table);
// Those that a statement reads. It may be a view.
Contents contents_to_read(Model *model, const Object *table);

// Adds the value to `parameters`, and returns the ?N that stands for it.
Expr *parameter_for(Model *model, Rows *parameters, Value value);
Rows borrow_rows(Model *model, const Select *select, Rows parameters);
Value borrow(Model *model, const Expr *expr, Rows parameters);
Value borrow_cast(Model *model, Value value, const char *type);
// The operator or call `expr`, with these values for its arguments.
Value borrow_with(Model *model, const Expr *expr, const Value *values);

// ---- convert.c: datatype3.html, and CAST in lang_expr.html ----

#define NULL_VALUE ((Value){VALUE_NULL})
Value integer_value(int64_t integer);
// NULL for what is not a number.
Value real_value(double real);
// It copies the bytes.
Value bytes_value(Model *model, ValueType type, const char *bytes, size_t length);
Value text_value(Model *model, const char *text);
bool is_null(Value value);
bool is_number(Value value);
// The same type and bytes.
bool are_identical(const Value *left, const Value *right, size_t count);
// These note that the documentation promises nothing of invalid Unicode, and little of a NUL.
Value noting_invalid_text(Model *model, Value value);
Value noting_nul(Model *model, Value value);

// Each of these leaves NULL as it is.
Value as_text(Model *model, Value value);
// As an operand of arithmetic.
Value as_number(Model *model, Value value);
// Only text that is wholly a number is converted.
Value with_numeric_affinity(Model *model, Value value);
// As a column stores it.
Value with_affinity(Model *model, Value value, Affinity affinity);
Value cast_value(Model *model, Value value, Affinity affinity);
// These take NULL for 0.
int64_t as_integer(Model *model, Value value);
double as_real(Model *model, Value value);
// 1, 0 or NULL.
Value as_truth(Model *model, Value value);
bool is_true(Model *model, Value value);
bool is_false(Model *model, Value value);
// For LIMIT and the like, which fail on a value that does not convert without loss.
int64_t as_exact_integer(Model *model, Value value);

// ---- encodings.c ----

// In UTF-8.
size_t character_size(const char *at, const char *end);
uint32_t take_character(const char **at, const char *end);
// The text's bytes in the database's encoding, and back.
Value encoded(Model *model, Value text);
Value decoded(Model *model, Value blob);

// ---- arithmetic.c ----

// For the operators from OP__MULTIPLY to OP__SHIFT_RIGHT in lang_expr.html.
Value arithmetic(Model *model, Op op, Value left, Value right);

// ---- compare.c ----

int order_of_values(Model *model, Value left, Value right, Collation collation);

// A value with the type of the expression that gave it.
typedef struct {
  Value value;
  Type type;
} Operand;

// 1, 0 or NULL. A row value has several operands on each side.
Value compare_operands(Model *model, Op op, const Operand *left, const Operand *right,
                       size_t width);
Value logical_not(Value truth);
Value logical_and(Value left, Value right);
Value logical_or(Value left, Value right);

// ---- records.c: sorting, and telling duplicates ----

typedef struct {
  Collation collation;
  bool descending;
  Ordering__Nulls nulls;
} SortKey;

typedef struct {
  SortKey *items;
  size_t n_items;
} SortKeys;

// A row on its way through a query, with what it is being sorted or grouped by.
typedef struct {
  const Value *keys;
  const Value *values;
  Context *context;
} Record;

typedef struct {
  Record *items;
  size_t n_items;
} Records;

void add_record(Model *model, Records *records, Record record);
SortKey key_of_ordering(const Ordering *ordering, Collation collation);
// Keys under the terms' own collations, and a record of each context with the terms' values.
SortKeys keys_of_terms(Model *model, Ordering *const *terms, size_t count);
Records records_by_terms(Model *model, Contexts contexts, Ordering *const *terms, size_t count);
Ordering **as_terms(Model *model, Expr *const *exprs, size_t count);
int order_by_keys(Model *model, SortKeys keys, const Value *left, const Value *right);
// Stable.
Records sorted(Model *model, Records records, SortKeys keys);
// If either of two equal records could be the one that is kept, and they differ, that is leeway.
typedef enum { KEEPS_EITHER, KEEPS_NEITHER } Keeping;
bool has_equal_record(Model *model, Records records, SortKeys keys, const Value *values,
                      Keeping keeping);
// The first of each set with equal keys, in their old order.
Records without_duplicates(Model *model, Records records, SortKeys keys, Keeping keeping);
// Whether records that tie with both the one at `index` and the one before it differ in their
// first `width` values. They must be sorted.
bool tie_matters_at(Model *model, Records records, SortKeys keys, size_t width, size_t index);
bool has_tie_that_matters(Model *model, Records records, SortKeys keys, size_t width);

typedef struct {
  Contexts *items;
  size_t n_items;
} Groups;

// None is empty.
Groups grouped_by(Model *model, Contexts contexts, Expr *const *exprs, size_t count);

// ---- Evaluating ----

Value evaluate(Model *model, const Expr *expr, const Context *context);
Value *evaluate_all(Model *model, Expr *const *exprs, size_t count, const Context *context);
// Of a row value, or of a plain one. A subquery gives its first row, or NULLs.
const Value *fields_of(Model *model, const Expr *expr, const Context *context);
// A NULL filter keeps every row.
bool keeps(Model *model, const Expr *filter, const Context *context);
Value column_value(const Range *range, const Column *column, const Context *context);
const Context *context_of(const Scope *scope, const Context *context);

Value call_function(Model *model, const Expr *call, const Context *context);
// Notes that a JSON function may take the value for JSON, or for a string.
void note_json_argument(Model *model, const Expr *call, size_t index, Value value);
// LIKE and GLOB. `escape` may be NULL. Returns false if the documentation does not say.
bool match_pattern(Model *model, bool is_glob, Value pattern, Value text, const Value *escape,
                   Value *result);
// Returns false if it is not one that the model has, or not for such arguments.
bool call_text_function(Model *model, Fn fn, const Value *args, size_t count, Value *result);

Value aggregate_over(Model *model, const Expr *call, Contexts rows);
// Notes whether the order of adding these, or taking some away again, may show in a sum.
void note_sliding_sum(Model *model, const Expr *call, Contexts rows);
// The rows that a group's bare columns may be read from.
Contexts representatives(Model *model, Contexts group);
void compute_windows(Model *model, const Scope *scope, Contexts contexts);

// With NULLs for every range.
Context *empty_context(Model *model, const Scope *scope, const Context *outer);
size_t index_of_range(const Range *range);
Contexts filtered(Model *model, Contexts contexts, const Expr *filter);
// Whether its arguments read the sources before it, or the target of an UPDATE.
bool is_lateral(const Scope *scope, const Source *source);
// `left` is a row of the sources before it.
Contexts rows_of_source(Model *model, const Source *source, const Context *left);
Contexts joined_rows(Model *model, const Scope *scope, const Context *outer);
// A column that FULL JOIN has merged, as far as the first `terms` of the scope's USING terms go.
Value merged_value(const char *name, size_t terms, const Context *context);
Rows rows_of_query(Model *model, const Query *query, const Context *outer);
// The same, and whether SQL fixes their order.
Rows ordered_rows_of_query(Model *model, const Query *query, const Context *outer, bool *is_fixed);

// search.c. It is a MATCH or a highlight() on an FTS5 table whose tokenizer the model has.
bool is_modelled_search(const Expr *expr);
Value search_row(Model *model, const Expr *match, const Context *context);
Value highlighted(Model *model, const Expr *call, const Context *context);

// writes/triggers.c: evaluates RAISE.
_Noreturn void raise_from_trigger(Model *model, const Expr *raise);

#endif
