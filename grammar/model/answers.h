// What a model gives for a query or a write, whatever its dialect. A model is an evaluator of bound
// statements that is written from an engine's documentation.
#ifndef PLANFUZZ_GRAMMAR_MODEL_ANSWERS_H
#define PLANFUZZ_GRAMMAR_MODEL_ANSWERS_H

#include "grammar/model/choice_path.h"
#include "grammar/model/legal_rows.h"
#include "grammar/model/store.h"
#include "grammar/tree/error_kinds.h"
#include "grammar/values/reason.h"

// Most choices leave an open value or an optional row behind. Those that cannot, such as the order
// of a write, follow `path`, and only the results of all paths together cover every answer.
typedef struct {
  // For the path, which outlasts each run.
  Arena *arena;
  ChoicePath path;
  // Which rows a subquery's LIMIT keeps, and the order of a window's ties, follow the path too.
  // That is more exact, but takes more runs.
  bool tries_ties;
  // Every filter may keep every row and every branch is evaluated, as under some plan they might.
  bool takes_any_row;
  // If not 0, choices are drawn from this seed, and the path is not used. A write takes its rows
  // backwards under 1. ORDER_BY_COLUMN + 2 * N sorts them by column N, and the next number
  // downwards.
  unsigned sample;
  // In a sample, orders are always drawn. This is how any other choice is made, and whether there
  // has been one. An engine tends to make a choice the same way each time, which a draw seldom
  // does. The middle is for truth, which has three values.
  enum { TAKE_FIRST, TAKE_MIDDLE, TAKE_LAST, TAKE_ANY, WAYS_TO_TAKE } other_choices;
  bool has_other_choices;
} Exploration;

enum { ORDER_BY_COLUMN = 1 << 16 };

typedef enum {
  MODEL_ANSWERS,
  // An expression fails, and the engine need not evaluate it.
  MODEL_MEETS_ERROR,
  MODEL_OVER_BUDGET,
  // It needs a virtual table's behaviour, an unlisted collation, aggregate or volatile function,
  // or SQL that the tree does not hold.
  MODEL_DOES_NOT_COVER,
  // While exploring, it has met a choice whose reach it cannot follow.
  MODEL_CANNOT_BOUND,
} ModelEnd;

// What the host has evaluated.
typedef struct {
  const Select *select;
  Rows parameters;
  Rows rows;
} BorrowedCall;

typedef struct {
  ModelEnd end;
  // Of a query, or of RETURNING.
  Rows rows;
  // Of a query, in their place, if it has explored.
  LegalRows legal;
  // Those that the expressions which it evaluated raise, or may.
  ErrorKinds possible_errors;
  // It rests on a borrowed call that it has no means to check.
  bool is_borrowed;
  // Why another answer may be right too.
  Reasons reasons;
  BorrowedCall *borrowed_calls;
  size_t n_borrowed_calls;
  // What it took, in the model's own steps.
  uint64_t steps;
} ModelAnswer;

// Why the answer may rightly differ from the engine's, or REASON_NONE.
Reason reason_of_model(const ModelAnswer *answer);

// What a statement other than a query does. It holds only if the answer's end is MODEL_ANSWERS.
typedef struct {
  ModelAnswer answer;
  // Why it must fail, for people, or NULL.
  const char *failure;
  // It may fail for a reason that the model does not know, such as a virtual table's.
  bool may_fail_otherwise;
  // Its failure takes the whole transaction back.
  bool rolls_back;
  // Each table that it writes, or tries to, as it leaves it.
  const Contents **tables;
  size_t n_tables;
  // What changes() then gives, or -1 if that is not predicted.
  int64_t changes;
  // The order in which it takes rows and fires triggers, which is open, may show in the above.
  bool depends_on_order;
  // It may give rows other rowids than these, whatever the order.
  bool has_open_rowids;
  // The length of the longest list of those that it has put in some order.
  size_t most_ordered;
  // The number of columns in the widest.
  size_t widest_ordered;
  // Afterwards, the open transaction has itself caused every violation of a foreign key.
  bool owns_violations;
  // It is of a sample, and has made all choices other than those of order the same way.
  bool is_one_sided;
} Prediction;

// All of it but its borrowed calls, without the memory that it took to work out.
Prediction copy_of_prediction(Arena *arena, const Prediction *prediction);

typedef struct {
  // One row, of open values that admit all that each column may hold.
  Contents values;
  Bounds count;
} TableBounds;

// What holds of a write however its choices are made, even those that cannot be listed.
typedef struct {
  // All that the triggers which it can fire, and the constraints which it can break, may raise.
  ErrorKinds errors;
  // Those that it can write. There are none if the model cannot tell.
  TableBounds *tables;
  size_t n_tables;
} WriteBounds;

#endif
