// An evaluator of bound statements that does not depend on SQLite: nested loops over rows in
// memory.
//
// It is written from SQLite's documentation, and each rule names its page. Where that allows
// several answers, it gives one of them and says so. With an Exploration it gives a legal answer
// instead, which covers them all. Its host keeps the tables' rows for it, and evaluates whatever it
// does not implement.
#ifndef PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_MODEL_MODEL_H
#define PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_MODEL_MODEL_H

#include "grammar/bind/bind.h"
#include "grammar/dialects/sqlite/model/freedom/choice_path.h"
#include "grammar/dialects/sqlite/model/freedom/legal_rows.h"
#include "grammar/dialects/sqlite/model/store.h"
#include "grammar/tree/error_kinds.h"
#include "grammar/values/reason.h"

typedef enum { ENCODING_UTF8, ENCODING_UTF16LE, ENCODING_UTF16BE } Encoding;

// What the pragmas are set to.
typedef struct {
  Encoding encoding;
  bool like_has_case;
  bool has_foreign_keys;
  bool defers_foreign_keys;
  bool has_recursive_triggers;
  bool ignores_checks;
} Settings;

typedef struct {
  // NULL if it cannot say.
  const Contents *(*contents_of)(void *context, const Object *table);
  // The rows of a query that reads no table, or false. `parameters` is one row, for ?1 and so on.
  bool (*run)(void *context, const Select *select, const Rows *parameters, Rows *rows);
  void *context;
  const Catalog *catalog;
  Dialect dialect;
  Settings settings;
  // The statement's own, as one row.
  Rows parameters;
  // The open transaction has itself brought about every violation of a foreign key that there is.
  bool owns_violations;
  // Of the evaluator's own steps, each of which takes a few dozen bytes.
  uint64_t most_steps;
} ModelHost;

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
  // does.
  enum { TAKE_FIRST, TAKE_LAST, TAKE_ANY, WAYS_TO_TAKE } other_choices;
  bool has_other_choices;
} Exploration;

enum { ORDER_BY_COLUMN = 1 << 16 };

typedef enum {
  MODEL_ANSWERS,
  // An expression fails, and SQLite need not evaluate it.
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
} Loan;

typedef struct {
  ModelEnd end;
  // Of a query, or of RETURNING.
  Rows rows;
  // Of a query, in their place, if it has explored.
  LegalRows legal;
  // Those that the expressions which it evaluated raise, or may.
  ErrorKinds possible_errors;
  // It rests on a loan that it has no means to check.
  bool is_borrowed;
  // Why another answer may be right too.
  Reasons reasons;
  Loan *loans;
  size_t n_loans;
  // What it took, as ModelHost counts them.
  uint64_t steps;
} ModelAnswer;

// `exploration` may be NULL.
ModelAnswer model_answer(Arena *arena, const ModelHost *host, const Bound *bound,
                         Exploration *exploration);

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
  // As in ModelHost, afterwards.
  bool owns_violations;
} Prediction;

// Without an exploration, it takes rows by their rowids. With one, its rows may hold open values.
Prediction model_predict(Arena *arena, const ModelHost *host, const Statement *statement,
                         const Bound *bound, Exploration *exploration);

// All of it but its loans, without the memory that it took to work out.
Prediction copy_of_prediction(Arena *arena, const Prediction *prediction);

// An ordinary table, an R-tree or a full-text table that holds its own text.
bool is_modelled_table(const Object *table);
// In a row: the place of the column that is another name for it, or else its own.
size_t place_of_rowid(const Object *table);
bool has_autoincrement(const Object *table);

#endif
