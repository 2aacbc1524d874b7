#include "harness/subject/follower.h"

#include "harness/subject/state.h"

struct Following {
  const Follower *follower;
  void *state;
};

void *follower_state(const State *state, const Follower *follower) {
  FOR_EACH(following, state->followers, state->n_followers) {
    if (following->follower == follower)
      return following->state;
  }
  return NULL;
}

void add_followers(State *state, const Follower *const *followers) {
  for (; followers && *followers; followers++) {
    const Follower *follower = *followers;
    PUSH(state->arena, state, followers,
         ((Following){follower, NEW_ARRAY(state->arena, char, follower->state_size)}));
    if (follower->open)
      follower->open(state);
  }
}

void tell_followers(const Subject *subject, Moment moment) {
  const State *state = subject->progress->state;
  FOR_EACH(following, state->followers, state->n_followers) {
    if (following->follower->at[moment])
      following->follower->at[moment](subject);
  }
}

void close_followers(State *state) {
  FOR_EACH(following, state->followers, state->n_followers) {
    if (following->follower->close)
      following->follower->close(state);
  }
}
