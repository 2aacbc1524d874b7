#include "grammar/tree/dialect.h"

#include <ctype.h>
#include <stdlib.h>

bool version_parse(const char *text, int absent_patch, int *version) {
  enum { PARTS = 3, BASE = 1000 };
  long parts[PARTS] = {-1, -1, absent_patch};
  char *end = NULL;
  for (int i = 0; i < PARTS && isdigit((unsigned char)*text); i++) {
    parts[i] = strtol(text, &end, 10);
    text = end + (*end == '.');
  }
  if (parts[1] < 0 || *end || parts[0] >= BASE || parts[1] >= BASE || parts[2] >= BASE)
    return false;
  *version = (int)((parts[0] * BASE + parts[1]) * BASE + parts[2]);
  return true;
}

const UnlistedFunction *unlisted_function_for(Dialect dialect, const Expr *call) {
  const UnlistedFunction *variadic = NULL;
  for (size_t i = 0; dialect.vocabulary && i < dialect.vocabulary->count; i++) {
    const UnlistedFunction *function = &dialect.vocabulary->functions[i];
    if (!same_name(function->name, call->name))
      continue;
    if (function->n_args == (int)call->n_args)
      return function;
    variadic = function->n_args == ANY_ARGUMENTS ? function : variadic;
  }
  return variadic;
}
