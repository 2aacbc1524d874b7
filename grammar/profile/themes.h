// Themes: profiles that favour a set of features together, written as their changes to the default.
//
// A bug about collations needs text columns, collations, twin values and a comparison of them, all
// at once. Drawn one by one, these seldom meet.
#ifndef PLANFUZZ_GRAMMAR_PROFILE_THEMES_H
#define PLANFUZZ_GRAMMAR_PROFILE_THEMES_H

#include "grammar/profile/choices.h"

// The chance of a FEATURE is scaled, and the weight of any other alternative.
typedef struct {
  Alternative alternative;
  uint8_t quarters;
} Liking;

enum { QUARTER = 1, HALF = 2, AS_USUAL = 4, TWICE = 8, THRICE = 12, OFTEN = 20, MOSTLY = 40 };
enum { NEARLY_ALWAYS = 100, UTMOST = 250 };

enum { MOST_LIKINGS = 32 };

typedef struct {
  const char *name;
  // Its weight among the themes of its list.
  unsigned share;
  Liking likings[MOST_LIKINGS];
  // AREA_PLANNER, unless it is given.
  Area area;
} Theme;

typedef struct {
  const Theme *const *items;
  size_t n_items;
} Themes;

// themes.c. Each adds its features to all the others.
extern const Themes BROAD_THEMES;
// narrow_themes.c. Each meets the conditions of one family of optimisations.
extern const Themes NARROW_THEMES;
// What a narrow theme makes rare, unless it has a liking for it. These mostly keep an optimisation
// from applying, or hide what it got wrong.
extern const Alternative DISTRACTIONS[];
extern const size_t DISTRACTION_COUNT;

const Theme *theme_at(size_t theme);

#endif
