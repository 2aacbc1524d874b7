#include "harness/triage/kind.h"

#include <string.h>

static const char *const NAMES[KIND_COUNT] = {
    [KIND_NONE] = "",
    [KIND_WRONG_RESULT] = "wrong-result",
    [KIND_ERROR] = "error",
    [KIND_SLOWDOWN] = "slowdown",
    [KIND_TIMEOUT] = "timeout",
    [KIND_CRASH] = "crash",
    [KIND_EXPECTATION] = "expectation",
    [KIND_CORRUPTION] = "corruption",
};

const char *kind_name(FindingKind kind) {
  return NAMES[kind];
}

FindingKind kind_named(const char *name) {
  FindingKind kind = KIND_COUNT - 1;
  while (kind != KIND_NONE && strcmp(NAMES[kind], name) != 0)
    kind--;
  return kind;
}
