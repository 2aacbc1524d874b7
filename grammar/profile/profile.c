#include "grammar/profile/profile.h"

#include "grammar/base/arena.h"
#include "grammar/base/random.h"
#include "grammar/profile/themes.h"

// By how many quarters each alternative is scaled, where its choice's taste allows it.
typedef struct {
  uint8_t quarters[ALTERNATIVE_COUNT];
} Factors;

const char *alternative_name(size_t alternative) {
  return ALTERNATIVES[alternative].name;
}

Rivals rivals_of(size_t alternative) {
  const ChoiceRow *choice = CHOICES;
  while (alternative >= choice->first + choice->count)
    choice++;
  return (Rivals){choice->first, choice->count};
}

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
  for (size_t i = 0; i < MOST_LIKINGS && theme->likings[i].quarters; i++)
    factors->quarters[theme->likings[i].alternative] = theme->likings[i].quarters;
  Profile profile;
  FOR_EACH(choice, CHOICES, CHOICE_COUNT) {
    for (size_t i = choice->first; i < choice->first + choice->count; i++)
      profile.weights[i] = scaled_weight(factors, i);
    if (choice->taste == VARIED_CHANCE)
      scale_chance(&profile, factors, choice->first);
  }
  return profile;
}

static const Theme *some_theme(Random *random, Themes themes) {
  size_t total = 0;
  FOR_EACH(theme, themes.items, themes.n_items) {
    total += (*theme)->share;
  }
  const Theme *const *theme = themes.items;
  for (size_t ticket = random_below(random, total); ticket >= (*theme)->share; theme++)
    ticket -= (*theme)->share;
  return *theme;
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
    if (choice->taste != VARIED_CHANCE)
      memset(&factors.quarters[choice->first], UNSCALED,
             choice->taste == STEADY ? choice->count : 1);
  }
  return factors;
}

static bool draws_narrow_theme(Random *random) {
  enum { NARROW_PERCENT = 58 };
  return random_percent(random, NARROW_PERCENT);
}

Profile profile_from_seed(uint64_t seed) {
  enum { NARROWING = 6 };
  Random random = random_stream(seed, STREAM_OF_PROFILE);
  bool is_narrow = draws_narrow_theme(&random);
  const Theme *theme = some_theme(&random, is_narrow ? NARROW_THEMES : BROAD_THEMES);
  Factors factors = drawn_factors(&random);
  for (size_t i = 0; is_narrow && i < DISTRACTION_COUNT; i++)
    factors.quarters[DISTRACTIONS[i]] /= NARROWING;
  return scaled_profile(&factors, theme);
}

const char *area_name(Area area) {
  static const char *const names[AREA_COUNT] = {
      "all", "planner", "values", "writes", "virtual-tables", "schemas", "storage"};
  return names[area];
}

uint64_t seed_in_area(uint64_t seed, Area area) {
  while (area != AREA_ANY) {
    Random random = random_stream(seed, STREAM_OF_PROFILE);
    Themes themes = draws_narrow_theme(&random) ? NARROW_THEMES : BROAD_THEMES;
    Area own = some_theme(&random, themes)->area;
    if (area == (own ? own : AREA_PLANNER))
      break;
    seed = random_next(&random);
  }
  return seed;
}

size_t theme_count(void) {
  return BROAD_THEMES.n_items + NARROW_THEMES.n_items;
}

const Theme *theme_at(size_t theme) {
  return theme < BROAD_THEMES.n_items ? BROAD_THEMES.items[theme]
                                      : NARROW_THEMES.items[theme - BROAD_THEMES.n_items];
}

const char *theme_name(size_t theme) {
  return theme_at(theme)->name;
}

Profile theme_profile(size_t theme) {
  Factors factors;
  memset(&factors, UNSCALED, sizeof factors);
  return scaled_profile(&factors, theme_at(theme));
}
