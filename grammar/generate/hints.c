#include "grammar/generate/hints.h"

#include "grammar/base/text.h"
#include "grammar/tree/functions.h"

#include <math.h>

// If two processes add at once, one constant may be lost.
static void add_constant(Constants *constants, const Constant *added) {
  size_t count = __atomic_load_n(&constants->count, __ATOMIC_ACQUIRE);
  FOR_EACH(old, constants->items, count) {
    if (old->kind == added->kind && old->integer == added->integer && old->real == added->real &&
        strcmp(old->text, added->text) == 0)
      return;
  }
  if (count == MOST_CONSTANTS)
    return;
  constants->items[count] = *added;
  __atomic_store_n(&constants->count, count + 1, __ATOMIC_RELEASE);
}

void constants_add_integer(Constants *constants, uint64_t integer) {
  add_constant(constants, &(Constant){CONSTANT_IS_INTEGER, .integer = integer});
}

void constants_add_real(Constants *constants, double real) {
  if (isfinite(real))
    add_constant(constants, &(Constant){CONSTANT_IS_REAL, .real = real});
}

void constants_add_text(Constants *constants, const char *text, size_t length) {
  if (!length || length > LONGEST_CONSTANT || memchr(text, 0, length) ||
      !is_valid_utf8(text, length))
    return;
  Constant constant = {CONSTANT_IS_TEXT};
  memcpy(constant.text, text, length);
  add_constant(constants, &constant);
}

static bool knows(const Vocabulary *vocabulary, const UnlistedFunction *function) {
  FOR_EACH(other, vocabulary->functions, vocabulary->count) {
    if (other->n_args == function->n_args && same_name(other->name, function->name))
      return true;
  }
  return false;
}

static bool is_scalar(Fn fn) {
  Family family = function_of(fn)->family;
  return family == FAMILY_CORE || family == FAMILY_MATH || family == FAMILY_DATE ||
         family == FAMILY_JSON;
}

NewFunctions new_functions_of(Arena *arena, Dialect engine, Dialect base) {
  NewFunctions functions = {0};
  FOR_EACH(listed, fn__descriptor.values, fn__descriptor.n_values) {
    Fn fn = (Fn)listed->value;
    if (is_scalar(fn) && dialect_has(&engine, FEATURE_FUNCTION + fn) &&
        !dialect_has(&base, FEATURE_FUNCTION + fn))
      PUSH(arena, &functions, items, ((NewFunction){fn}));
  }
  for (size_t i = 0; engine.vocabulary && base.vocabulary && i < engine.vocabulary->count; i++) {
    const UnlistedFunction *function = &engine.vocabulary->functions[i];
    if (function->is_worth_calling && !knows(base.vocabulary, function))
      PUSH(arena, &functions, items, ((NewFunction){function->fn, function}));
  }
  return functions;
}
