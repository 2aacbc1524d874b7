// Themes: profiles that favour a set of features together, written as their changes to the default.
//
// A bug about collations needs text columns, collations, twin values and a comparison of them, all
// at once. Drawn one by one, these seldom meet.
#ifndef PLANFUZZ_GRAMMAR_GENERATE_THEMES_H
#define PLANFUZZ_GRAMMAR_GENERATE_THEMES_H

#include "grammar/generate/choices.h"

// Only a FEATURE, or an alternative of a VARIED choice other than its first, can be scaled.
typedef struct {
  Alternative alternative;
  uint8_t quarters;
} Liking;

enum { MOST_LIKINGS = 20 };

typedef struct {
  const char *name;
  // Its weight among the themes.
  unsigned share;
  Liking likings[MOST_LIKINGS];
} Theme;

extern const Theme *const THEMES[];
extern const size_t THEME_COUNT;

#endif
