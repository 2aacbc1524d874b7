#include "grammar/tree/functions.h"

#include "grammar/tree/operators.h"

#include <string.h>

Fn function_named(const char *name) {
  int fn = enum_value_named(&fn__descriptor, name);
  return fn < 0 || !dialect_kind_has_function(fn) || function_of(fn)->family == FAMILY_PROBE ||
                 function_has(fn, FN_IS_UNLISTED)
             ? FN__unlisted_function
             : fn;
}

bool function_can_be_fuzzed(Fn fn) {
  return dialect_kind_has_function(fn) && function_of(fn)->family != FAMILY_VOLATILE &&
         function_of(fn)->family != FAMILY_PROBE;
}

bool takes_pairs(Fn fn) {
  const char *roles = function_of(fn)->roles;
  return function_of(fn)->family == FAMILY_JSON && strlen(roles) > 1 &&
         strchr(roles, ROLE_JSON_VALUE);
}

Role argument_role(Fn fn, size_t index) {
  const char *roles = function_of(fn)->roles;
  size_t count = strlen(roles);
  size_t period = takes_pairs(fn) ? 2 : 1;
  return (Role)roles[index < count ? index : count - period + (index - count) % period];
}

bool is_json_function(Fn fn) {
  return function_of(fn)->family == FAMILY_JSON || function_has(fn, FN_IS_JSON);
}

const char *called_name(const Expr *call) {
  return function_has(call->fn, FN_IS_UNLISTED) ? call->name : ENUM_NAME(fn, call->fn);
}

static bool spells(const Expr *expr, const char *word) {
  return (expr->op == OP__TEXT || expr->op == OP__BLOB) && expr->data.len == strlen(word) &&
         strncasecmp((const char *)expr->data.data, word, strlen(word)) == 0;
}

bool spells_now(const Expr *expr) {
  return spells(expr, "now");
}

static bool is_word_now(const void *node) {
  return IS_NODE(node, expr) && spells_now(node);
}

bool reads_clock(const Expr *expr) {
  if (expr->op != OP__CALL || function_of(expr->fn)->family != FAMILY_DATE)
    return operator_has(expr->op, OP_READS_CLOCK);
  size_t time = argument_role(expr->fn, 0) == ROLE_FORMAT;
  if (expr->n_args <= time || spells(expr->args[time], "subsec") ||
      spells(expr->args[time], "subsecond"))
    return true;
  for (size_t i = time; i < expr->n_args; i++) {
    if (tree_any(expr->args[i], is_word_now))
      return true;
  }
  return false;
}

static bool clock_runs;

void let_clock_run(void) {
  clock_runs = true;
}

bool is_volatile_call(const Expr *expr) {
  return (expr->op == OP__CALL && function_of(expr->fn)->family == FAMILY_VOLATILE) ||
         (clock_runs && reads_clock(expr));
}

bool is_window_call(const Expr *expr) {
  return expr->call && expr->call->over;
}

bool calls_aggregate_function(const Expr *expr) {
  if (expr->op != OP__CALL)
    return false;
  if (expr->fn == FN__min || expr->fn == FN__max)
    return expr->n_args == 1;
  return function_of(expr->fn)->family == FAMILY_AGGREGATE;
}

bool is_min_or_max(const Expr *call) {
  return call->fn == FN__min || call->fn == FN__max;
}

bool is_sum(const Expr *call) {
  return call->fn == FN__sum || call->fn == FN__total || call->fn == FN__avg;
}

bool is_concatenation(const Expr *call) {
  return calls_aggregate_function(call) && function_has(call->fn, FN_HEEDS_ROW_ORDER);
}

bool depends_on_row_order(const Expr *call) {
  const Frame *frame = call->call->over->frame;
  if (!calls_aggregate_function(call))
    return function_has(call->fn, FN_HEEDS_ROW_ORDER);
  bool whole = frame && frame->start == FRAME__BOUND__UNBOUNDED_PRECEDING &&
               frame->end == FRAME__BOUND__UNBOUNDED_FOLLOWING;
  return is_concatenation(call) || (frame && frame->unit == FRAME__UNIT__ROWS && !whole);
}

bool yields_json(const Expr *expr) {
  return expr->op == OP__JSON_ARROW || (expr->op == OP__CALL && is_json_function(expr->fn));
}

static bool returns_set(const void *node) {
  const Expr *call = node;
  return IS_NODE(node, expr) && call->op == OP__CALL && function_has(call->fn, FN_RETURNS_SET);
}

bool calls_set_function(const void *node) {
  return tree_any(node, returns_set);
}
