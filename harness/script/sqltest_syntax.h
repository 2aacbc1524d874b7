// The parts of a .sqltest file, as they are written.
#ifndef PLANFUZZ_HARNESS_SCRIPT_SQLTEST_SYNTAX_H
#define PLANFUZZ_HARNESS_SCRIPT_SQLTEST_SYNTAX_H

#include "harness/script/sqltest.h"
#include "harness/script/sqltest_tokens.h"

typedef enum { ITEM_SETUP, ITEM_TEST, ITEM_MATRIX, ITEM_SNAPSHOT } ItemKind;

// A matrix runs its SQL with each value in the place of $NAME.
typedef struct {
  const char *name;
  Strings values;
} MatrixVariable;

typedef struct {
  ItemKind kind;
  SqltestToken name;
  SqltestToken sql;
  // The names of the set-ups that run before it.
  SqltestToken *setups;
  size_t n_setups;
  MatrixVariable *variables;
  size_t n_variables;
  OutputDemand demand;
  const char *expected;
  // Why it is not to be run, or NULL.
  const char *why_skipped;
} SqltestItem;

typedef struct {
  SqltestItem *items;
  size_t n_items;
  // The name of the database that its tests only read, or NULL if each gets a new one.
  const char *database;
  // Why none of it is to be run, or NULL.
  const char *why_skipped;
  // The first place that is no part of the format. Its text is NULL if there is none.
  Note error;
} SqltestFile;

// `engine_name` decides the conditions of @skip-if.
SqltestFile sqltest_parse(Arena *arena, const char *engine_name, const char *text);

#endif
