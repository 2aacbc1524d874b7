#include "grammar/generate/profile.h"

#include "grammar/base/arena.h"
#include "grammar/base/random.h"
#include "grammar/generate/themes.h"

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
  Profile profile = DEFAULT_PROFILE;
  for (const ChoiceRow *choice = CHOICES; choice < CHOICES + CHOICE_COUNT; choice++) {
    if (choice->taste == VARIED_CHANCE)
      scale_chance(&profile, factors, choice->first);
    for (size_t i = 1; choice->taste == VARIED && i < choice->count; i++)
      profile.weights[choice->first + i] = scaled_weight(factors, choice->first + i);
  }
  return profile;
}

static const Theme *some_theme(Random *random) {
  size_t total = 0;
  for (size_t i = 0; i < THEME_COUNT; i++)
    total += THEMES[i]->share;
  const Theme *const *theme = THEMES;
  for (size_t ticket = random_below(random, total); ticket >= (*theme)->share; theme++)
    ticket -= (*theme)->share;
  return *theme;
}

Profile profile_from_seed(uint64_t seed) {
  // They average 1.
  static const uint8_t quarters[] = {0, 1, 2, 3, 4, 4, 6, 12};
  enum { DRAWS_PER_NUMBER = 21 };
  Random random = random_stream(seed, STREAM_OF_PROFILE);
  Factors factors;
  uint64_t bits = 0;
  for (size_t i = 0; i < ALTERNATIVE_COUNT; i++) {
    bits = i % DRAWS_PER_NUMBER ? bits / COUNT_OF(quarters) : random_next(&random);
    factors.quarters[i] = quarters[bits % COUNT_OF(quarters)];
  }
  return scaled_profile(&factors, some_theme(&random));
}

size_t theme_count(void) {
  return THEME_COUNT;
}

const char *theme_name(size_t theme) {
  return THEMES[theme]->name;
}

Profile theme_profile(size_t theme) {
  Factors factors;
  memset(&factors, UNSCALED, sizeof factors);
  return scaled_profile(&factors, THEMES[theme]);
}
