// What a campaign has been asked to do, and with which engines.
#ifndef PLANFUZZ_CLI_CAMPAIGN_SETTINGS_H
#define PLANFUZZ_CLI_CAMPAIGN_SETTINGS_H

#include "cli/change/untested.h"
#include "cli/findings/known.h"
#include "harness/protocol/board.h"

typedef enum {
  // In two tiers: explorers, and what they keep on a build that checks more (scheduling/builds.h).
  SANITIZE_CORPUS,
  SANITIZE_EVERYTHING,
  SANITIZE_NOTHING,
} Sanitizing;

typedef struct {
  const char *out;
  Sanitizing sanitizing;
  // The second tier is to have the sanitizers however short the run is, and whether it has them.
  bool insists_on_sanitizers;
  bool has_sanitizers;
  bool uses_afl;
  Area focus;
  bool counts_runs;
  bool fails_fast;
  bool keeps_going;
  // Whether the engine and the base differ, and both are built so that the fuzzer can aim at that.
  bool aims;
  // The percentage of the changed lines that a pass needs to have been checked.
  unsigned min_checked;
  // Under a base: whether there is no change to test, and the changed code that no build has.
  Untested untested;
  Strings not_built;
  double seconds;
  uint64_t runs;
  size_t jobs;
  uint32_t seed;
  FeedbackLevel feedback;
  // Of --db, or NULL: its absolute path, its private copy, and what only the engine finds wrong.
  const char *database_path;
  const char *database_file;
  const char *database_damage;
  // Workers. The second is NULL unless there are two tiers, and both if there is nothing to test.
  const char *explorer;
  const char *sanitized;
  // The second engine as a library for the second tier or a sanitized explorer, or NULL.
  const char *sanitized_second;
  Triage triage;
  KnownCases *known;
} Settings;

// A run that does no fuzzing is there to clear the backlogs.
static inline bool only_catches_up(const Settings *settings) {
  return settings->counts_runs ? settings->runs == 0 : settings->seconds == 0;
}

// Its result depends on neither the clock nor the cache.
static inline bool is_repeatable(const Settings *settings) {
  return settings->counts_runs && settings->jobs == 1;
}

#endif
