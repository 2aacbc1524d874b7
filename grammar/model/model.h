// An evaluator of bound queries that does not depend on SQLite: nested loops over rows in memory.
//
// It is written from SQLite's documentation, and each rule names its page. Where that allows
// several answers, it gives one of them. It leaves the tables' rows, and whatever it does not
// implement, to its host.
#ifndef PLANFUZZ_GRAMMAR_MODEL_MODEL_H
#define PLANFUZZ_GRAMMAR_MODEL_MODEL_H

#include "grammar/bind/bind.h"
#include "grammar/model/rows.h"

typedef enum { ENCODING_UTF8, ENCODING_UTF16LE, ENCODING_UTF16BE } Encoding;

// The functions return false if they cannot answer.
typedef struct {
  // A value for each of the table's columns, hidden ones too, and then its rowid if it has one.
  bool (*read_table)(void *context, const Object *table, Rows *rows);
  // The value of an expression without columns. `parameters` is one row, for ?1, ?2 and so on.
  bool (*evaluate)(void *context, const Expr *expr, const Rows *parameters, Value *value);
  void *context;
  Encoding encoding;
  // The statement's own, as one row.
  Rows parameters;
  // A built-in function has been replaced, so the documentation no longer says what any does.
  bool has_own_functions;
  // Of the evaluator's own steps, each of which takes a few dozen bytes.
  uint64_t most_steps;
} ModelHost;

// Why another answer may be right too. Ties, twins and bare columns are not tracked here.
typedef enum {
  LEEWAY_NONE,
  LEEWAY_INEXACT_SUM,
  LEEWAY_MIXED_AFFINITY,
  LEEWAY_JSON_SUBTYPE,
  LEEWAY_MALFORMED_TEXT,
  LEEWAY_UNDOCUMENTED,
} Leeway;

typedef enum { MODEL_ANSWERS, MODEL_MEETS_ERROR, MODEL_OVER_BUDGET } ModelEnd;

typedef struct {
  ModelEnd end;
  Rows rows;
  Leeway leeway;
  // How often it has called `evaluate`.
  size_t borrowed;
} ModelAnswer;

// False if the query talks to a virtual table, reads a column that FULL JOIN has merged, or has a
// function or a collation whose results cannot be asked for.
bool model_covers(const Bound *bound);
ModelAnswer model_answer(Arena *arena, const ModelHost *host, const Bound *bound);

#endif
