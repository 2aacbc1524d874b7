// The parts of SQL that an engine may have or lack. Each can be absent by itself.
#ifndef PLANFUZZ_GRAMMAR_TREE_FEATURES_H
#define PLANFUZZ_GRAMMAR_TREE_FEATURES_H

#include "grammar/tree/tree.h"

// After the named ones, each value of six enums is a feature: FEATURE_VERB + VERB__VACUUM.
// traits_test says when an enum has outgrown its range.
typedef enum {
#define NAMED_FEATURE(identifier, name) FEATURE_##identifier,
#include "grammar/tree/features.def"
  FEATURE_VERB,
  FEATURE_OPERATOR = FEATURE_VERB + 48,
  FEATURE_FUNCTION = FEATURE_OPERATOR + 64,
  FEATURE_PRAGMA = FEATURE_FUNCTION + 144,
  FEATURE_MODULE = FEATURE_PRAGMA + 24,
  FEATURE_JOIN = FEATURE_MODULE + 8,
  FEATURE_COUNT = FEATURE_JOIN + 8,
} Feature;

// Such as "RETURNING" or "function concat". NULL for a number that stands for nothing.
const char *feature_name(Arena *arena, Feature feature);

#endif
