#include "harness/script/patterns.h"

#include <stddef.h>

bool matches_regex(const char *pattern, int flags, const char *text) {
  regex_t regex;
  if (regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB | flags) != 0)
    return false;
  bool matches = regexec(&regex, text, 0, NULL, 0) == 0;
  regfree(&regex);
  return matches;
}
