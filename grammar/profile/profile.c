#include "grammar/profile/profile.h"

#include "grammar/base/arena.h"
#include "grammar/base/random.h"
#include "grammar/profile/themes.h"
#include "grammar/tree/dialect_kind.h"

// By how many quarters each alternative is scaled, where its choice's scaling allows it.
typedef struct {
  uint8_t quarters[ALTERNATIVE_COUNT];
} Factors;

static uint16_t scaled_weight(const Factors *factors, size_t alternative) {
  const AlternativeRow *row = &ALTERNATIVES[alternative];
  return (uint16_t)(row->weight * factors->quarters[row->follows ? row->leader : alternative]);
}

static void scale_chance(Profile *profile, const Factors *factors, Alternative yes) {
  enum { CERTAIN = 100 * UNSCALED };
  uint16_t weight = scaled_weight(factors, yes);
  profile->weights[yes] = weight < CERTAIN ? weight : CERTAIN;
  profile->weights[opposite_of(yes)] = CERTAIN - profile->weights[yes];
}

// The theme's factors take the place of those given.
static Profile scaled_profile(Factors *factors, const Theme *theme) {
  for (size_t i = 0; i < MOST_BIASES && theme->biases[i].quarters; i++)
    factors->quarters[theme->biases[i].alternative] = theme->biases[i].quarters;
  Profile profile;
  FOR_EACH(choice, CHOICES, CHOICE_COUNT) {
    for (size_t i = choice->first; i < choice->first + choice->count; i++)
      profile.weights[i] = scaled_weight(factors, i);
    if (choice->scaling == VARIED_CHANCE)
      scale_chance(&profile, factors, choice->first);
  }
  return profile;
}

static const Theme *some_theme(Random *random, bool *is_narrow) {
  enum { NARROW_PERCENT = 58 };
  *is_narrow = random_percent(random, NARROW_PERCENT);
  ThemeList themes = *is_narrow ? DIALECT_KIND->themes->narrow : DIALECT_KIND->themes->broad;
  size_t total = 0;
  FOR_EACH(theme, themes.items, themes.n_items) {
    total += theme->share;
  }
  const Theme *theme = themes.items;
  for (size_t ticket = random_below(random, total); ticket >= theme->share; theme++)
    ticket -= theme->share;
  return theme;
}

static Factors drawn_factors(Random *random) {
  // They average 1.
  static const uint8_t quarters[] = {0, 1, 2, 3, 4, 4, 6, 12};
  enum { DRAWS_PER_NUMBER = 21 };
  Factors factors;
  uint64_t bits = 0;
  for (size_t i = 0; i < ALTERNATIVE_COUNT; i++) {
    bits = i % DRAWS_PER_NUMBER ? bits / COUNT_OF(quarters) : random_next(random);
    factors.quarters[i] = quarters[bits % COUNT_OF(quarters)];
  }
  FOR_EACH(choice, CHOICES, CHOICE_COUNT) {
    if (choice->scaling != VARIED_CHANCE)
      memset(&factors.quarters[choice->first], UNSCALED,
             choice->scaling == STEADY ? choice->count : 1);
  }
  return factors;
}

Profile profile_from_seed(uint64_t seed) {
  enum { NARROWING = 6 };
  Random random = random_stream(seed, STREAM_OF_PROFILE);
  bool is_narrow;
  const Theme *theme = some_theme(&random, &is_narrow);
  Factors factors = drawn_factors(&random);
  const Themes *themes = DIALECT_KIND->themes;
  for (size_t i = 0; is_narrow && i < themes->n_distractions; i++)
    factors.quarters[themes->distractions[i]] /= NARROWING;
  return scaled_profile(&factors, theme);
}

const char *area_name(Area area) {
  static const char *const names[AREA_COUNT] = {
      "all", "planner", "values", "writes", "virtual-tables", "schemas", "storage"};
  return names[area];
}

static bool is_in_area(const Theme *theme, Area area) {
  return area == AREA_ANY || area == (theme->area ? theme->area : AREA_PLANNER);
}

bool has_area(Area area) {
  const ThemeList lists[] = {DIALECT_KIND->themes->broad, DIALECT_KIND->themes->narrow};
  FOR_EACH(list, lists, COUNT_OF(lists)) {
    FOR_EACH(theme, list->items, list->n_items) {
      if (is_in_area(theme, area))
        return true;
    }
  }
  return false;
}

uint64_t seed_in_area(uint64_t seed, Area area) {
  while (area != AREA_ANY) {
    Random random = random_stream(seed, STREAM_OF_PROFILE);
    bool is_narrow;
    if (is_in_area(some_theme(&random, &is_narrow), area))
      break;
    seed = random_next(&random);
  }
  return seed;
}

Profile theme_profile(const Theme *theme) {
  Factors factors;
  memset(&factors, UNSCALED, sizeof factors);
  return scaled_profile(&factors, theme);
}
