// The table in choices.def, as enums and rows. Only generators and the mutator name its entries.
#ifndef PLANFUZZ_GRAMMAR_PROFILE_CHOICES_H
#define PLANFUZZ_GRAMMAR_PROFILE_CHOICES_H

#include "grammar/profile/profile.h"

typedef enum {
#define CHOICE(name, scaling, ...) name,
#define OPTION(...)
#include "grammar/profile/choices.def"
  CHOICE_COUNT
} Choice;

typedef enum {
#define CHOICE(name, scaling, ...) __VA_ARGS__
#define OPTION(name, ...) name,
#include "grammar/profile/choices.def"
} Alternative;

// How a choice differs from one drawn profile to the next.
typedef enum {
  STEADY,
  // Each alternative but the first, which is the plain one, is scaled by a factor of its own.
  VARIED,
  // The first alternative is scaled, and the second has what that leaves.
  VARIED_CHANCE,
} Scaling;

typedef struct {
  const char *name;
  Scaling scaling;
  // Its alternatives are consecutive.
  Alternative first;
  size_t count;
} ChoiceRow;

typedef struct {
  const char *name;
  unsigned weight;
  // What it stands for, where the generator has no code of its own for it.
  int value;
  int setting;
  const char *text;
  // Whether it is scaled by another alternative's factor, and whose.
  bool follows;
  Alternative leader;
} AlternativeRow;

extern const ChoiceRow CHOICES[CHOICE_COUNT];
extern const AlternativeRow ALTERNATIVES[ALTERNATIVE_COUNT];

// NOT_X, for the X of a CHANCE or a SCALED.
static inline Alternative opposite_of(Alternative yes) {
  return (Alternative)(yes + 1);
}

// Factors are counted in quarters, so a profile's weights are four times the table's.
enum { UNSCALED = 4 };

// What one seed decides, as arguments of random_stream.
enum { STREAM_OF_FRESHNESS, STREAM_OF_SET_UPS, STREAM_OF_PROFILE, STREAM_OF_DRAWS };

#endif
