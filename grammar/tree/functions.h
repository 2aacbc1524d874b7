// What is known of each SQL function in sql.proto.
#ifndef PLANFUZZ_GRAMMAR_TREE_FUNCTIONS_H
#define PLANFUZZ_GRAMMAR_TREE_FUNCTIONS_H

#include "grammar/tree/dialect.h"
#include "grammar/tree/tree.h"

typedef enum {
  FAMILY_CORE,
  FAMILY_MATH,
  FAMILY_DATE,
  FAMILY_JSON,
  // min and max are in FAMILY_CORE, and aggregate when they have one argument.
  FAMILY_AGGREGATE,
  FAMILY_WINDOW,
  // The answer depends on more than the arguments. Never generated.
  FAMILY_VOLATILE,
  // Only the harness defines these.
  FAMILY_PROBE,
} Family;

// What an argument is for, as a letter of Function.roles.
typedef enum {
  ROLE_ANY = 'a',
  ROLE_SMALL_INTEGER = 'i',
  ROLE_PATTERN = 'p',
  ROLE_FORMAT = 'f',
  ROLE_PROBABILITY = 'L',
  ROLE_DATE = 'd',
  ROLE_DATE_MODIFIER = 'm',
  ROLE_JSON = 'j',
  ROLE_JSON_PATH = 'P',
  ROLE_JSON_LABEL = 'k',
  // Counts as JSON, and not as a string, if it comes straight from a JSON function.
  ROLE_JSON_VALUE = 'v',
} Role;

typedef struct {
  Family family;
  unsigned min_args;
  unsigned max_args;
  // The release that brought it, as in Dialect, or 0.
  int since;
  // A letter for each argument. Further arguments repeat the last, or the last two if they
  // come in pairs.
  const char *roles;
} Function;

const Function *function_of(Fn fn);
Role argument_role(Fn fn, size_t index);
bool takes_pairs(Fn fn);
bool function_exists_in(Fn fn, Dialect dialect);

bool is_volatile_call(const Expr *expr);
bool is_window_call(const Expr *expr);
// A call of an aggregate function, with or without OVER.
bool calls_aggregate_function(const Expr *expr);
// Whether the value of `expr` may be marked as JSON: a JSON function, or the -> operator.
bool yields_json(const Expr *expr);

#endif
