// The user's scripts and database, as seeds that the explorers build on (build_on_case).
//
// A script that is small enough is one seed. A larger one, or a database, gives a sample of its
// rows and is cut up: there is a seed for each query, write, table and view, which holds what that
// needs. The engine is asked for what a generator cannot know, which is the values of parameters
// and the columns of opaque tables.
#ifndef PLANFUZZ_CLI_CAMPAIGN_SEEDS_USER_SEEDS_H
#define PLANFUZZ_CLI_CAMPAIGN_SEEDS_USER_SEEDS_H

#include "cli/campaign/seeds/seeds.h"
#include "cli/campaign/settings.h"

// Whether the file runs on a database, or is large enough to be a dump of one. Its values then
// reach the fuzzer only as stand-ins (mask.h).
bool has_private_data(const InputFile *file);

typedef struct {
  size_t count;
  Strings tables;
} UserSeeds;

// Writes them to the folder as 0, 1 and so on. Adds them to the corpus, and the files themselves if
// they are small and not private.
UserSeeds user_seeds_write(Arena *arena, const Settings *settings, Seeds scripts,
                           const char *folder);

#endif
