// A follower keeps track of one thing as a script runs, such as which connection holds a lock. The
// session gives it private state and calls it at fixed moments, and knows nothing else of it.
//
// At each moment, the harness's own followers are called first, and then the engine's (hooks.h) in
// the order of their list. They run whether or not a statement is checked, and what they keep must
// not depend on which checks were made, or a finding would not replay.
#ifndef PLANFUZZ_HARNESS_SUBJECT_FOLLOWER_H
#define PLANFUZZ_HARNESS_SUBJECT_FOLLOWER_H

#include "harness/subject/subject.h"

typedef struct State State;

// In their order, except that a check may come before the statement runs, or run it.
typedef enum {
  // The subject has only its statement and its SQL so far.
  BEFORE_BINDING,
  // Nothing has been sent for it yet, but to learn of the tables that it names.
  AFTER_BINDING,
  // The subject is complete. A query may have run already, but nothing else has.
  BEFORE_CHECKS,
  BEFORE_RUN,
  // Only if it has succeeded. The catalog has followed its tree, if it is SQL.
  AFTER_SUCCESS,
  // However it has ended. The catalog is up to date.
  AFTER_RUN,
  AFTER_EACH_CHECK,
  AFTER_CHECKS,
  MOMENT_COUNT,
} Moment;

// Any function may be NULL.
typedef struct {
  // The state starts zeroed, and lasts as long as the session.
  size_t state_size;
  void (*at[MOMENT_COUNT])(const Subject *subject);
  // The database is open for both.
  void (*open)(State *state);
  void (*close)(State *state);
} Follower;

// NULL if it does not follow this session.
void *follower_state(const State *state, const Follower *follower);

// ---- For the session ----

// Opens each of a list that ends with NULL. The list may be NULL too.
void add_followers(State *state, const Follower *const *followers);
void tell_followers(const Subject *subject, Moment moment);
void close_followers(State *state);

#endif
