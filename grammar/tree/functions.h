// What is known of each SQL function in sql.proto. The table is the dialect's.
#ifndef PLANFUZZ_GRAMMAR_TREE_FUNCTIONS_H
#define PLANFUZZ_GRAMMAR_TREE_FUNCTIONS_H

#include "grammar/tree/dialect_kind.h"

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
  // Only an engine's Dialect knows of these.
  FAMILY_UNLISTED,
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

typedef enum {
  // An aggregate or window function whose answer depends on the order of rows that tie.
  FN_HEEDS_ROW_ORDER = 1 << 0,
  // A window function that returns its argument at one row of the frame.
  FN_PICKS_FROM_FRAME = 1 << 1,
  // It returns its first argument, and tells the planner how often that is true.
  FN_IS_HINT = 1 << 2,
  // It is part of the JSON extension, though of another family.
  FN_IS_JSON = 1 << 3,
  // It stands for any function of its kind, and the call has the name.
  FN_IS_UNLISTED = 1 << 4,
  // As a result, it makes any number of rows of one.
  FN_RETURNS_SET = 1 << 5,
} FunctionTrait;

typedef struct Function {
  // A letter for each argument. Further arguments repeat the last, or the last two if they
  // come in pairs.
  const char *roles;
  Family family;
  unsigned min_args;
  unsigned max_args;
  unsigned traits;
} Function;

static inline const Function *function_of(Fn fn) {
  return &DIALECT_KIND->functions[fn];
}

static inline bool dialect_kind_has_function(Fn fn) {
  return function_of(fn)->roles;
}

// Whether it has any of the FunctionTraits.
static inline bool function_has(Fn fn, unsigned traits) {
  return function_of(fn)->traits & traits;
}

// FN__unlisted_function if sql.proto does not list it for this dialect.
Fn function_named(const char *name);
// Neither volatile nor a probe.
bool function_can_be_fuzzed(Fn fn);
Role argument_role(Fn fn, size_t index);
bool takes_pairs(Fn fn);
bool is_json_function(Fn fn);

const char *called_name(const Expr *call);
// CURRENT_TIME and its kin, or a date function whose time is absent or is spelt as "now".
bool reads_clock(const Expr *expr);
bool spells_now(const Expr *expr);
// For a process that tests an engine whose clock it cannot stop: what reads that is volatile too.
void let_clock_run(void);
bool is_volatile_call(const Expr *expr);
bool is_window_call(const Expr *expr);
// A call of an aggregate function, with or without OVER.
bool calls_aggregate_function(const Expr *expr);
// These three sort calls of aggregate functions.
bool is_min_or_max(const Expr *call);
bool is_sum(const Expr *call);
bool is_concatenation(const Expr *call);
// Whether a window call's value depends on the order of rows that tie.
bool depends_on_row_order(const Expr *call);
// Of any part of a tree.
bool calls_set_function(const void *node);
// Whether the value of `expr` may be marked as JSON: a JSON function, or the -> operator.
bool yields_json(const Expr *expr);

#endif
