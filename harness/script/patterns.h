// Matches text against the regular expressions that users' files hold.
#ifndef PLANFUZZ_HARNESS_SCRIPT_PATTERNS_H
#define PLANFUZZ_HARNESS_SCRIPT_PATTERNS_H

#include <regex.h>
#include <stdbool.h>

// `pattern` is a POSIX extended one, and matches nothing if it is malformed. `flags` are regcomp's.
bool matches_regex(const char *pattern, int flags, const char *text);

#endif
