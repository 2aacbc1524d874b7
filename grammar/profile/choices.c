#include "grammar/profile/choices.h"

#include "grammar/tree/functions.h"

#define FIRST_OF(first, ...) first

const ChoiceRow CHOICES[CHOICE_COUNT] = {
#define CHOICE(name, scaling, ...)                                                                 \
  {#name, scaling, FIRST_OF(__VA_ARGS__),                                                          \
   sizeof((Alternative[]){__VA_ARGS__}) / sizeof(Alternative)},
#define OPTION(name, ...) name,
#include "grammar/profile/choices.def"
};

const AlternativeRow ALTERNATIVES[ALTERNATIVE_COUNT] = {
#define CHOICE(name, scaling, ...) __VA_ARGS__
#define OPTION(name, ...) {#name, __VA_ARGS__},
#define LIKE(other) .follows = true, .leader = (other)
#include "grammar/profile/choices.def"
};

const Profile DEFAULT_PROFILE = {{
#define CHOICE(name, scaling, ...) __VA_ARGS__
#define OPTION(name, ...) (FIRST_OF(__VA_ARGS__, 0)) * UNSCALED,
#include "grammar/profile/choices.def"
}};
