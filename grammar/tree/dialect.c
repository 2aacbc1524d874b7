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

const char *feature_name(Arena *arena, Feature feature) {
  static const char *const names[] = {
#define NAMED_FEATURE(identifier, name) name,
#include "grammar/tree/features.def"
  };
  static const struct {
    Feature first;
    const char *noun;
    const ProtobufCEnumDescriptor *values;
  } ranges[] = {{FEATURE_JOIN, "join", &join__descriptor},
                {FEATURE_MODULE, "module", &module__descriptor},
                {FEATURE_PRAGMA, "pragma", &pragma_id__descriptor},
                {FEATURE_FUNCTION, "function", &fn__descriptor},
                {FEATURE_OPERATOR, "operator", &op__descriptor},
                {FEATURE_VERB, "statement", &verb__descriptor}};
  FOR_EACH(range, ranges, COUNT_OF(ranges)) {
    if (feature < range->first)
      continue;
    const char *name = tree_enum_name(range->values, (int)(feature - range->first));
    return name ? arena_format(arena, "%s %s", range->noun, name) : NULL;
  }
  return names[feature];
}
