// Which builds of its engines a campaign uses (scripts/engine.sh describes them).
//
// It starts on two that compile in seconds: explorers on the quick one, and the second tier on the
// one with assertions. Each has an upgrade that takes longer: an optimised build, and the
// sanitized one. A campaign takes an upgrade at once if the cache has it, and compiles it in the
// background if it is long enough to repay that. One that must be repeatable goes by its length
// alone, and compiles first.
#ifndef PLANFUZZ_CLI_CAMPAIGN_SCHEDULING_BUILDS_H
#define PLANFUZZ_CLI_CAMPAIGN_SCHEDULING_BUILDS_H

#include "cli/campaign/settings.h"

#include <sys/types.h>

// The products to start with, as rig_build takes them.
typedef struct {
  const char *library;
  Strings workers;
} FirstBuilds;

// It starts with the sanitizers if it must, as when the out folder has a bug that only they show.
// `has_scripts` is whether the user has given any to check.
FirstBuilds builds_choose_first(Arena *arena, const Settings *settings, bool has_scripts);
// For a prebuilt engine, whose rig has no workers yet. A server's source has assertions in every
// build and no upgrades, so a run that is to have the sanitizers starts with them.
void builds_add_servers(Arena *arena, Settings *settings);
// Fills in the settings' workers and libraries from their rig.
void builds_assign(Arena *arena, Settings *settings);
// The flavours of the second tier, if there is one, and of the explorers.
Strings builds_in_use(Arena *arena, const Settings *settings);
// Says which builds the run has done without, or returns NULL.
const char *builds_left_out(const Settings *settings);

typedef enum { OPTIMISING, SANITIZING, UPGRADE_COUNT } UpgradeKind;

typedef struct {
  enum { UNWANTED, WANTED, COMPILING, COMPILED } state;
  pid_t compiler;
} Upgrade;

typedef struct {
  Arena *arena;
  Settings *settings;
  Upgrade upgrades[UPGRADE_COUNT];
  // Spent on compiling, which is not fuzzing.
  double cpu_s;
} Builds;

Builds builds_open(Arena *arena, Settings *settings);
// Watches the compilers, and starts one if it is due and there is a core to spare.
void builds_tend(Builds *builds, double elapsed_s, bool has_spare_core);
// How many cores the compilers have.
size_t builds_compiling(const Builds *builds);
bool builds_include(const Builds *builds, pid_t pid);
// If that upgrade has been compiled, puts it into the settings and returns true, once. Processes
// that are running keep the old builds.
bool builds_take(Builds *builds, UpgradeKind kind);
void builds_stop(Builds *builds);

#endif
