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
#include "grammar/model/answers.h"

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

// `exploration` may be NULL.
ModelAnswer model_answer(Arena *arena, const ModelHost *host, const Bound *bound,
                         Exploration *exploration);

// Without an exploration, it takes rows by their rowids. With one, its rows may hold open values.
Prediction model_predict(Arena *arena, const ModelHost *host, const Statement *statement,
                         const Bound *bound, Exploration *exploration);

// `engine_steps` is what the write has taken, or 0 if that is not known.
WriteBounds model_bound_write(Arena *arena, const ModelHost *host, const Bound *bound,
                              uint64_t engine_steps);

// An ordinary table, an R-tree or a full-text table that holds its own text.
bool is_modelled_table(const Object *table);
// In a row: the place of the column that is another name for it, or else its own.
size_t place_of_rowid(const Object *table);
bool has_autoincrement(const Object *table);

#endif
