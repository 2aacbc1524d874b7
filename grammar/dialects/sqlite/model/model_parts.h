// What the files of the model share. Nothing outside this folder includes it.
#ifndef PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_MODEL_MODEL_PARTS_H
#define PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_MODEL_MODEL_PARTS_H

#include "grammar/base/random.h"
#include "grammar/base/text.h"
#include "grammar/dialects/sqlite/model/model.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/nodes.h"
#include "grammar/tree/operators.h"

#include <setjmp.h>

typedef struct Context Context;

typedef struct {
  Context **items;
  size_t n_items;
} Contexts;

// What an expression has been found to give.
typedef struct {
  const Expr *expr;
  Value value;
} Known;

// One row of a FROM clause, or one group of them, on which an expression can be evaluated.
struct Context {
  const Context *outer;
  const Scope *scope;
  // The current row of each of the scope's ranges. NULL stands for a row of NULLs.
  const Value **rows;
  Contexts group;
  // Of each of the scope's window calls.
  Value *window_values;
  // Only while exploring. It may or may not be there; and a group's keys and bare columns.
  bool is_optional;
  Known *group_reads;
  size_t n_group_reads;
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
  // While exploring: every row that it has lost.
  StoredRow *former_rows;
  size_t n_former_rows;
} OpenTable;

typedef struct Writer Writer;
typedef struct Trial Trial;

typedef struct {
  Arena *arena;
  const ModelHost *host;
  jmp_buf escape;
  ModelAnswer answer;
  const Recursion *recursion;
  // It has read a recursive query's own row, whose affinities are not certain.
  bool has_uncertain_affinities;
  OpenTable **tables;
  size_t n_tables;
  // It counts changes to rows. What a statement reads of those since its own start is open.
  uint64_t clock;
  uint64_t statement_began;
  // NULL for a query.
  Writer *writer;
  // NULL if it gives one answer.
  Exploration *exploration;
  Random random;
  // The innermost one under way, or NULL.
  Trial *trial;
  // No trial may start and no row may stay optional, since evaluating has effects.
  bool settles_at_once;
} Model;

// ---- model.c ----

Model *new_model(Arena *arena, const ModelHost *host, Exploration *exploration);
_Noreturn void model_stop(Model *model, ModelEnd end);

static inline void spend(Model *model, size_t steps) {
  if ((model->answer.steps += steps) > model->host->most_steps)
    model_stop(model, MODEL_OVER_BUDGET);
}

void require_cover(Model *model, bool is_covered);
// Stops unless it covers all of the statement.
void require_cover_of(Model *model, const Bound *bound);
// An extension has replaced a built-in function, so the documentation no longer says what any does.
bool has_own_functions(const Model *model);
OpenTable *open_table(Model *model, const Object *table);
// Those that a statement reads. It may be a view.
LegalRows rows_to_read(Model *model, const Object *table);

// Adds the value to `parameters`, and returns the ?N that stands for it.
Expr *parameter_for(Model *model, Rows *parameters, Value value);
Rows borrow_rows(Model *model, const Select *select, Rows parameters);
Value borrow(Model *model, const Expr *expr, Rows parameters);
Value borrow_cast(Model *model, Value value, const char *type);
// The same for a caller that checks the result, so that the answer does not count as borrowed.
Value borrow_checked_cast(Model *model, Value value, const char *type);
// The operator or call `expr`, with these values for its arguments.
Value borrow_with(Model *model, const Expr *expr, const Value *values);

// ---- Choices: freedom/choices.c ----
//
// A choice belongs to the innermost trial, which runs its computation once for each way of choosing
// and gives an open value. Outside any trial it belongs to the exploration's path. So code that
// chooses, and that settles what it reads, is right without knowing of either. With no exploration,
// each choice is the first, and only its reason is noted.

typedef Value Computation(Model *model, const void *subject, const Context *context);

struct Trial {
  Computation *compute;
  const void *subject;
  const Context *context;
  // It fails if a value that it reads does.
  bool passes_failure_on;
  // So the ends of a range stand for all of it.
  bool is_monotonic;
  bool reads_only_types;

  ChoicePath path;
  Known *operands;
  size_t n_operands;
  bool has_taken_ends;
  bool has_failed;
  bool is_unknown;
};

// False if its choices are too many, or cannot be listed.
bool try_each_choice(Model *model, Trial *trial, Value *outcome);
// The same, with any value at all in that case.
Value outcome_of(Model *model, Computation *compute, const void *subject, const Context *context);

void note_reason(Model *model, Reason reason);
// A number below `count`.
size_t make_choice(Model *model, Reason reason, size_t count);
Value chosen_value(Model *model, Reason reason, Value usual, Value other);
// A choice whose alternatives cannot be listed. What is being computed may be anything.
void leave_open(Model *model, Reason reason);
// Chooses among the candidates of an open value.
Value settled(Model *model, Value value);
bool is_chosen_to_stay(Model *model, bool is_optional);

// In a trial it returns, and what is being computed has no value.
void raise_error(Model *model, ErrorKinds kinds);
void note_possible_error(Model *model, ErrorKinds kinds);

typedef enum { ABSENT, OPTIONAL, CERTAIN } Presence;
// `is_kept` gives 1 or 0.
Presence presence_by(Model *model, Computation *is_kept, const void *subject,
                     const Context *context);

static inline bool takes_any_row(const Model *model) {
  return model->exploration && model->exploration->takes_any_row;
}

static inline bool tries_ties(const Model *model) {
  return model->exploration && model->exploration->tries_ties && !model->trial;
}

// ---- convert.c: datatype3.html, and CAST in lang_expr.html ----

#define NULL_VALUE ((Value){VALUE_NULL})

static inline Value integer_value(int64_t integer) {
  return (Value){VALUE_INTEGER, .integer = integer};
}

// NULL for what is not a number.
Value real_value(double real);
// A real zero whose sign the documentation does not give.
Value zero_of_either_sign(Model *model, Value zero);
// It copies the bytes.
Value bytes_value(Model *model, ValueType type, const char *bytes, size_t length);
Value text_value(Model *model, const char *text);

static inline bool is_null(Value value) {
  return value.type == VALUE_NULL;
}

static inline bool is_number(Value value) {
  return value.type == VALUE_INTEGER || value.type == VALUE_REAL;
}

// The same type and bytes.
bool are_identical(const Value *left, const Value *right, size_t count);
// These note that the documentation promises nothing of invalid Unicode, and little of a NUL.
Value noting_invalid_text(Model *model, Value value);
// The same for a value that is only passed on, which in UTF-8 keeps its bytes.
Value passing_invalid_text(Model *model, Value value);
Value noting_nul(Model *model, Value value);

// Each of these leaves NULL as it is.
Value as_text(Model *model, Value value);
// As an operand of arithmetic.
Value as_number(Model *model, Value value);
// Only text that is wholly a number is converted.
Value with_numeric_affinity(Model *model, Value value);
// As a column stores it.
Value with_affinity(Model *model, Value value, Affinity affinity);
// The value as it is, or under any affinity whose bit is set.
enum { ANY_AFFINITY = 1 << AFFINITY_UNKNOWN };
Value with_some_affinity(Model *model, Value value, unsigned affinities);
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
  // If its type is unknown: the column of a table that it is a copy of, as NEW is. Or NULL.
  const Column *origin;
} Operand;

// 1, 0 or NULL. A row value has several operands on each side.
Value compare_operands(Model *model, Op op, const Operand *left, const Operand *right,
                       size_t width);

static inline Value logical_not(Value truth) {
  return is_null(truth) ? truth : integer_value(!truth.integer);
}

static inline Value logical_and(Value left, Value right) {
  if ((!is_null(left) && !left.integer) || (!is_null(right) && !right.integer))
    return integer_value(0);
  return is_null(left) ? left : right;
}

static inline Value logical_or(Value left, Value right) {
  return logical_not(logical_and(logical_not(left), logical_not(right)));
}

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
  bool is_optional;
  // While exploring: the contexts of the duplicates that it stands for.
  Contexts duplicates;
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
// These replace an open key by a plain one that sorts alike, and return false if there is none.
bool close_keys(Model *model, Record *record, SortKeys keys);
bool close_all_keys(Model *model, Records records, SortKeys keys);
bool holds_open_value(const Value *values, size_t count);
bool are_all_certain(Records records);
// Whether it matters which of two equal records that differ is kept.
typedef enum { KEEPS_EITHER, KEEPS_NEITHER } Keeping;
// Makes each value of `kept` either its own or the other's.
void merge_equal_records(Model *model, Record *kept, const Record *other, size_t width);
// The first of each set with equal values, in their old order.
Records without_duplicates(Model *model, Records records, SortKeys keys, Keeping keeping);

// Whether records that tie with both the one at `index` and the one before it differ in their
// first `width` values. They must be sorted.
bool tie_matters_at(Model *model, Records records, SortKeys keys, size_t width, size_t index);
bool has_tie_that_matters(Model *model, Records records, SortKeys keys, size_t width);

typedef struct {
  Contexts *items;
  size_t n_items;
} Groups;

// None is empty. Rows whose group is open are left out, and put in `unplaced`.
Groups grouped_by(Model *model, Contexts contexts, Expr *const *exprs, size_t count,
                  Contexts *unplaced);

// ---- freedom/ranks.c. Only the first takes records that are not sorted, certain and closed. ----

typedef struct {
  uint64_t first;
  uint64_t end;
} Span;

// The records that may fall within the span, each with the positions that it may have there.
LegalRows ranked(Model *model, Records records, SortKeys keys, Span span, size_t width);
// Chooses the order of records that tie, unless their first `width` values, if any, are the same.
Records in_some_order(Model *model, Records records, SortKeys keys, size_t width, Reason reason);
double count_orders(Model *model, Records records, SortKeys keys);
// Chooses which of those that tie fall within the span.
Records some_within(Model *model, Records records, SortKeys keys, Span span, size_t width);

// ---- Evaluating ----

// freedom/open_expr.c. The first two settle what the next two may leave open.
Value evaluate(Model *model, const Expr *expr, const Context *context);
Value *evaluate_all(Model *model, Expr *const *exprs, size_t count, const Context *context);
Value evaluate_open(Model *model, const Expr *expr, const Context *context);
Value *evaluate_all_open(Model *model, Expr *const *exprs, size_t count, const Context *context);
// A NULL filter keeps every row.
bool keeps(Model *model, const Expr *filter, const Context *context);
Presence presence_under(Model *model, const Expr *filter, const Context *context);
Contexts filtered(Model *model, Contexts contexts, const Expr *filter);

// From here on, a result may be open wherever it is passed on from a row or an operand.
Value evaluate_node(Model *model, const Expr *expr, const Context *context);
// Of a row value, or of a plain one. A subquery gives its first row, or NULLs.
const Value *fields_of(Model *model, const Expr *expr, const Context *context);
// An aggregate or a window function, whose arguments are evaluated on other rows.
bool is_summary_call(const Expr *expr);
Value column_value(const Range *range, const Column *column, const Context *context);
const Context *context_of(const Scope *scope, const Context *context);

Value call_function(Model *model, const Expr *call, const Context *context);
// Whether a JSON function may take that argument for JSON, or for a string.
bool may_count_as_json(const Expr *call, size_t index, Value value);
// Whether a JSON function could have given it. Only an exploration asks its host.
bool may_be_json(Model *model, Value value);
// LIKE and GLOB. `escape` may be NULL. Returns false if the documentation does not say.
bool match_pattern(Model *model, bool is_glob, Value pattern, Value text, const Value *escape,
                   Value *result);
// Returns false if it is not one that the model has, or not for such arguments.
bool call_text_function(Model *model, Fn fn, const Value *args, size_t count, Value *result);

typedef struct {
  const Expr *call;
  Contexts rows;
  // Of a window whose frame slides: every row that may have passed through it.
  Contexts partition;
  // Of a window: the rows are not known to come in this order, or to be there at all.
  bool has_no_order;
  bool are_all_optional;
} Aggregation;

Value aggregate_over(Model *model, const Aggregation *aggregation);
// sums.c. `passed` is empty unless the frame slides.
Value summed(Model *model, const Expr *call, Records terms, Records passed);
// Some value that a sum of any of these open terms may have.
Value any_sum_of(Model *model, const Expr *call, Records terms);
// The rows that a group's bare columns may be read from.
Contexts representatives(Model *model, Contexts group);
// groups.c. One context for each group of a grouped arm.
Contexts groups_of_rows(Model *model, const Scope *scope, const Context *outer, Contexts rows);
void compute_windows(Model *model, const Scope *scope, Contexts contexts);

// With NULLs for every range.
Context *empty_context(Model *model, const Scope *scope, const Context *outer);
size_t index_of_range(const Range *range);
// Whether its arguments read the sources before it, or the target of an UPDATE.
bool is_lateral(const Scope *scope, const Source *source);
// `left` is a row of the sources before it.
Contexts rows_of_source(Model *model, const Source *source, const Context *left);
Contexts joined_rows(Model *model, const Scope *scope, const Context *outer);
// A column that FULL JOIN has merged, as far as the first `terms` of the scope's USING terms go.
Value merged_value(Model *model, const char *name, size_t terms, const Context *context);
// Their order means nothing.
LegalRows rows_of_query(Model *model, const Query *query, const Context *outer);
// The same with each optional row settled, and whether SQL fixes their order.
Rows ordered_rows_of_query(Model *model, const Query *query, const Context *outer, bool *is_fixed);
// compounds.c
Records rows_of_arm(Model *model, const Scope *scope, const Context *outer);
// The first `count` arms, from left to right.
Records rows_of_arms(Model *model, const Query *query, size_t count, const Context *outer);
// Under which the operator after the first `count` - 1 arms compares rows.
SortKeys keys_of_results(Model *model, const Query *query, size_t count);
// As a FROM clause may see them.
LegalRows with_any_affinity(Model *model, const Query *query, LegalRows rows);

// search.c. It is a MATCH or a highlight() on an FTS5 table whose tokenizer the model has.
bool is_modelled_search(const Expr *expr);
Value search_row(Model *model, const Expr *match, const Context *context);
Value highlighted(Model *model, const Expr *call, const Context *context);

// writes/triggers.c: evaluates RAISE.
_Noreturn void raise_from_trigger(Model *model, const Expr *raise);

#endif
