// An engine's flip build (harness/source/flips.h), with what is known of its sites. It takes a few
// seconds to make, so that waits until a finding needs it.
#ifndef PLANFUZZ_CLI_SYSTEM_FLIP_BUILD_H
#define PLANFUZZ_CLI_SYSTEM_FLIP_BUILD_H

#include "cli/system/rig.h"
#include "harness/source/reach.h"
#include "harness/source/source_map.h"

typedef struct {
  const char *function;
  // An index into the map of the unit. It is past the end for a site that lies outside the unit.
  size_t line;
  // The line of a case is that of the first statement after its label.
  bool is_case;
  // From 1.
  size_t column;
} FlipSite;

typedef struct {
  FlipSite *items;
  size_t n_items;
} FlipSites;

// `table` is the text of the product "flip:sites". It is overwritten, and the sites point into it.
FlipSites flip_sites_parse(Arena *arena, const SourceMap *map, char *table);

typedef struct {
  // If there is no build, a few words on why. Otherwise NULL.
  const char *why_none;
  const char *library;
  const char *unit;
  FlipSite *sites;
  size_t n_sites;
  // For each site, whether it can be a suspect.
  bool *is_candidate;
  const Reach *reach;
} FlipBuild;

// It lasts as long as the process, which makes it only once.
const FlipBuild *flip_build_of(const EngineBuild *engine);

// This process, and those that it forks later, give up on a build at that time (seconds_now).
void flip_builds_end_by(double time_s);
// How long this process has waited for builds.
double flip_build_seconds(void);

#endif
