// Learns which of the generator's alternatives earn a reward, and steers profiles toward them.
#ifndef PLANFUZZ_GRAMMAR_PROFILE_STEERING_H
#define PLANFUZZ_GRAMMAR_PROFILE_STEERING_H

#include "grammar/profile/profile.h"
#include "grammar/tree/tree.h"

// A zeroed one has learnt nothing, and changes no profile.
typedef struct {
  // For each alternative, the statements that it had a part in, and the sum of their rewards.
  double statements[ALTERNATIVE_COUNT];
  double rewards[ALTERNATIVE_COUNT];
} Steering;

// Credits a reward from 0 to 1 to the alternatives that made the last statement of `so_far` and its
// set-up. `so_far` is the first statements of a fresh case, and `trail` is that of the whole case.
void steering_learn(Steering *steering, const Case *so_far, const Trail *trail, double reward);

// Each weight is scaled by how its alternative has done beside the others of its choice, within
// limits that leave every one a chance.
Profile steered_profile(const Steering *steering, Profile profile);

#endif
