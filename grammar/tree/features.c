#include "grammar/tree/features.h"

#include "grammar/base/text.h"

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
