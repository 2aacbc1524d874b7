// Profiles: what steers the generator and the mutator.
//
// Each decision that they make is a choice among named alternatives (choices.def), and a profile
// gives every alternative a weight. Alternatives are numbered from 0. Their numbers change when the
// table does, so whatever is saved must use their names.
#ifndef PLANFUZZ_GRAMMAR_PROFILE_PROFILE_H
#define PLANFUZZ_GRAMMAR_PROFILE_PROFILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  ALTERNATIVE_COUNT = sizeof((char[]){
#define CHOICE(name, scaling, ...) __VA_ARGS__
#define OPTION(...) 0,
#include "grammar/profile/choices.def"
  })
};

// An alternative's chance is its share of its choice's weights. Any weights are safe: a choice
// whose weights are all 0 takes a fixed alternative, and a statement that has made 2,000 draws is
// finished under the default profile.
typedef struct {
  uint16_t weights[ALTERNATIVE_COUNT];
} Profile;

extern const Profile DEFAULT_PROFILE;

// A case's own profile. It scales each SCALED choice and each VARIED option by a factor from 0 to
// 3, and then puts a theme's factors (themes.h) in the place of some. So each case favours some
// parts of SQL and leaves others out, and those which are rare on average come up often enough to
// meet.
Profile profile_from_seed(uint64_t seed);

// The part of an engine that a theme is for.
typedef enum {
  AREA_ANY,
  AREA_PLANNER,
  AREA_VALUES,
  AREA_WRITES,
  AREA_VIRTUAL_TABLES,
  AREA_SCHEMAS,
  AREA_STORAGE,
  AREA_COUNT
} Area;

// As --focus spells it.
const char *area_name(Area area);
// Whether the dialect has a theme of that area.
bool has_area(Area area);
// A seed whose profile has a theme of that area, which the dialect must have: this one if it has.
uint64_t seed_in_area(uint64_t seed, Area area);

typedef struct {
  uint64_t words[(ALTERNATIVE_COUNT + 63) / 64];
} AlternativeSet;

static inline bool was_taken(const AlternativeSet *set, size_t alternative) {
  return set->words[alternative / 64] >> alternative % 64 & 1;
}

// For each statement of a case, the alternatives taken since the statement before. That includes
// parts that were drawn and then thrown away, and choices about the case's outline. Of a mutant's
// statement it tells what the mutation did, and not what made the parent.
typedef struct {
  AlternativeSet *items;
  size_t n_items;
} Trail;

#endif
