// Keeps the record of damage (damage.h) up to date as a script runs.
#ifndef PLANFUZZ_ENGINES_SQLITE_FOLLOWERS_DAMAGE_TRACKING_H
#define PLANFUZZ_ENGINES_SQLITE_FOLLOWERS_DAMAGE_TRACKING_H

#include "engines/sqlite/followers/damage.h"
#include "harness/subject/follower.h"

extern const Follower DAMAGE_FOLLOWER;

// For another follower that has lost track of what tables hold.
void distrust_table(const Subject *subject, const char *name);
void distrust_every_table(const Subject *subject);

#endif
