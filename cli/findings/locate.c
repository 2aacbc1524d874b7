#include "cli/findings/locate.h"

#include "cli/change/nearness.h"
#include "cli/findings/entry.h"
#include "cli/findings/suspects.h"
#include "cli/system/trial.h"
#include "harness/source/cures.h"

typedef struct {
  Arena *arena;
  const FlipBuild *build;
  CureSearch search;
  Branches cures;
} Locating;

static TrialResult search_in_child(TrialChild *child) {
  Locating *locating = child->context;
  if (!flips_attach(child->options.engine, locating->build->library))
    return TRIAL_CANNOT_RUN;
  locating->search.job = child->job;
  SearchEnd end = search_for_cures(child->arena, &child->options, child->script, &locating->search);
  if (end == SEARCH_CANNOT_CONFINE)
    return TRIAL_CANNOT_RUN;
  return end == SEARCH_DONE ? TRIAL_FAILS : TRIAL_PASSES;
}

static void take_cure(Bytes message, void *context) {
  Locating *locating = context;
  PUSH(locating->arena, &locating->cures, items, *(const Branch *)message.data);
}

static const char *why_no_cure(TrialResult result) {
  switch (result) {
  case TRIAL_FAILS: return "no flipped condition makes it right";
  case TRIAL_CANNOT_RUN: return "this system cannot confine a flipped engine";
  default: return "the engine does not show it when built without optimisation";
  }
}

Diagnosis locate_case(Arena *arena, const Rig *rig, const Case *script) {
  const FlipBuild *build = flip_build_of(&rig->engine);
  if (build->why_none)
    return (Diagnosis){.why_none = build->why_none};
  Locating locating = {
      arena, build, {build->reach, build->is_candidate, nearness_of_sites(rig, build)}};
  double start_s = cpu_seconds_so_far();
  Rig flipped = *rig;
  flipped.engine.library = build->library;
  TrialEnd end =
      trial_run(arena, (Trial){&flipped, script, false, search_in_child, take_cure, &locating});
  rank_branches(&locating.search, locating.cures);
  Diagnosis diagnosis = locating.cures.n_items ? diagnose(arena, rig, build, locating.cures)
                                               : (Diagnosis){.why_none = why_no_cure(end.result)};
  diagnosis.cpu_s = cpu_seconds_so_far() - start_s;
  return diagnosis;
}

void locate_staged(Arena *arena, const Rig *rig, const char *folder) {
  Entry *entry = entry_read(arena, folder);
  Case *script = entry_case(arena, folder);
  if (!script || !*entry->variant || entry->kind == KIND_SLOWDOWN)
    return;
  // Each flip that does not end the loop would spend a script's whole budget of steps.
  script->is_generated |= entry->kind == KIND_TIMEOUT;
  entry->diagnosis = script->check ? locate_case(arena, rig, script)
                                   : (Diagnosis){.why_none = "it depends on earlier cases"};
  entry_write(arena, folder, entry);
}
