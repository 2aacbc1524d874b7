// The patterns of an engine's ChangeRules, compiled once since they meet thousands of lines.
#ifndef PLANFUZZ_CLI_CHANGE_PATTERN_H
#define PLANFUZZ_CLI_CHANGE_PATTERN_H

#include "cli/system/messages.h"

#include <regex.h>

static inline void pattern_compile(regex_t *compiled, const char *pattern) {
  if (regcomp(compiled, pattern, REG_EXTENDED | REG_NOSUB) != 0)
    fail("cannot compile the pattern %s", pattern);
}

static inline bool pattern_matches(const regex_t *compiled, const char *text) {
  return regexec(compiled, text, 0, NULL, 0) == 0;
}

#endif
