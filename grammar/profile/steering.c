#include "grammar/profile/steering.h"

#include "grammar/profile/choices.h"

#include <math.h>

// Each alternative starts with this much reward at its choice's rate, so luck moves it little.
static const double PRIOR_REWARD = 3;
static const double LEAST_LIFT = 0.25;
static const double MOST_LIFT = 8;
// From here on, an alternative comes back into a profile that has left it out.
static const double PROVEN_LIFT = 1.5;

void steering_learn(Steering *steering, const Case *so_far, const Trail *trail, double reward) {
  AlternativeSet taken = trail->items[so_far->n_statements - 1];
  for (size_t i = 0; i < so_far->n_statements; i++) {
    for (size_t j = 0; !so_far->statements[i]->is_checked && j < COUNT_OF(taken.words); j++)
      taken.words[j] |= trail->items[i].words[j];
  }
  for (size_t i = 0; i < ALTERNATIVE_COUNT; i++) {
    steering->statements[i] += was_taken(&taken, i);
    steering->rewards[i] += was_taken(&taken, i) ? reward : 0;
  }
}

static void steer_choice(const Steering *steering, const ChoiceRow *choice, Profile *profile) {
  double statements = 0;
  double rewards = 0;
  for (size_t i = choice->first; i < choice->first + choice->count; i++) {
    statements += steering->statements[i];
    rewards += steering->rewards[i];
  }
  for (size_t i = choice->first; rewards > 0 && i < choice->first + choice->count; i++) {
    double expected = steering->statements[i] * rewards / statements;
    double lift = (steering->rewards[i] + PRIOR_REWARD) / (expected + PRIOR_REWARD);
    double weight = fmax(profile->weights[i], lift < PROVEN_LIFT ? 0 : DEFAULT_PROFILE.weights[i]);
    profile->weights[i] =
        (uint16_t)fmin(ceil(weight * fmin(fmax(lift, LEAST_LIFT), MOST_LIFT)), UINT16_MAX);
  }
}

Profile steered_profile(const Steering *steering, Profile profile) {
  FOR_EACH(choice, CHOICES, CHOICE_COUNT) {
    steer_choice(steering, choice, &profile);
  }
  return profile;
}
