// Themes: profiles that favour some choices together, written as their changes to the default.
//
// A bug about collations needs text columns, collations, equal values and a comparison of them, all
// at once. Drawn one by one, these seldom meet.
#ifndef PLANFUZZ_GRAMMAR_PROFILE_THEMES_H
#define PLANFUZZ_GRAMMAR_PROFILE_THEMES_H

#include "grammar/profile/choices.h"

// A factor, in quarters, for an alternative's weight, or for the chance of a SCALED choice.
typedef struct {
  Alternative alternative;
  uint8_t quarters;
} Bias;

enum { QUARTER = 1, HALF = 2, AS_USUAL = 4, TWICE = 8, THRICE = 12, OFTEN = 20, MOSTLY = 40 };
enum { NEARLY_ALWAYS = 100, UTMOST = 250 };

enum { MOST_BIASES = 32 };

typedef struct {
  const char *name;
  // Its weight among the themes of its list.
  unsigned share;
  Bias biases[MOST_BIASES];
  // AREA_PLANNER, unless it is given.
  Area area;
} Theme;

typedef struct {
  const Theme *items;
  size_t n_items;
} ThemeList;

// The dialect has these. Every case has one theme, and most have a narrow one.
typedef struct Themes {
  // Each favours all that one family of bugs needs, on top of everything else.
  ThemeList broad;
  // Each meets the conditions of one family of optimisations, or is for one area but the planner.
  ThemeList narrow;
  // What a narrow theme makes rare, unless it has a factor for it. These mostly keep an
  // optimisation from applying, or hide what it got wrong.
  const Alternative *distractions;
  size_t n_distractions;
} Themes;

// The default profile with the theme's factors.
Profile theme_profile(const Theme *theme);

#endif
