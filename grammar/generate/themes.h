// Themes: sets of features that one case favours together.
//
// A bug about collations needs text columns, collations, twin values and a comparison of them, all
// at once. Drawn one by one, these seldom meet. Features are named as in the generator's calls of
// sometimes() and CHOOSE.
#ifndef PLANFUZZ_GRAMMAR_GENERATE_THEMES_H
#define PLANFUZZ_GRAMMAR_GENERATE_THEMES_H

#include "grammar/base/random.h"

typedef struct Theme Theme;

// NULL, for a case without a theme, is one of the choices.
const Theme *theme_pick(Random *random);
// By how many quarters to multiply the chance of that choice, or 0 if the theme has no view.
unsigned theme_liking(const Theme *theme, const char *feature, size_t choice);

#endif
