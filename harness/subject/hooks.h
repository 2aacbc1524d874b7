// What an engine adds to a session: its followers, and the answers that they have for the harness.
//
// A driver need not have these at all, and may leave any member NULL. Each function answers the
// question of the same name in the header that is given, which also says what holds without it.
#ifndef PLANFUZZ_HARNESS_SUBJECT_HOOKS_H
#define PLANFUZZ_HARNESS_SUBJECT_HOOKS_H

#include "harness/subject/follower.h"
#include "harness/subject/trust.h"

typedef struct SessionHooks {
  // Ends with NULL.
  const Follower *const *followers;

  // trust.h
  const DamagedTables *(*damaged_tables)(const Subject *subject);
  bool (*may_be_corrupt)(const Subject *subject);
  bool (*damage_explains_error)(const Subject *subject, const Side *failed);
  bool (*has_forged_statistics)(const Subject *subject);
  bool (*can_undo)(const Subject *subject);

  // locks.h
  bool (*may_be_busy)(const Subject *subject);
  bool (*must_be_busy)(const Subject *subject);
  bool (*would_take_lock)(const Subject *subject, const char *sql);
  bool (*may_read_schema)(const Subject *subject);

  // What the script has set a named parameter to, or NULL.
  const Value *(*bound_value)(const Subject *subject, const char *name);
} SessionHooks;

// Never NULL.
const SessionHooks *hooks_of(const Subject *subject);

#endif
