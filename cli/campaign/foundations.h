// The user's scripts and database, as cases that the explorers build on (build_on_case).
//
// A script that is small enough is one foundation. A larger one, or a database, gives a sample of
// its rows and is cut up: there is a foundation for each query, write, table and view, which holds
// what that needs. The engine is asked for what a generator cannot know, which is the values of
// parameters and the columns of opaque tables.
#ifndef PLANFUZZ_CLI_CAMPAIGN_FOUNDATIONS_H
#define PLANFUZZ_CLI_CAMPAIGN_FOUNDATIONS_H

#include "cli/campaign/seeds.h"
#include "cli/campaign/settings.h"

// Writes them to the folder as 0, 1 and so on, and adds them to the corpus. Returns how many.
size_t foundations_lay(Arena *arena, const Settings *settings, Seeds scripts, const char *folder);

#endif
