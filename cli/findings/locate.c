#include "cli/findings/locate.h"

#include "cli/findings/entry.h"
#include "cli/findings/suspects.h"
#include "cli/system/trial.h"
#include "harness/source/cures.h"

typedef struct {
  Arena *arena;
  const FlipBuild *build;
  Branches cures;
} Search;

static TrialResult search_in_child(TrialChild *child) {
  const FlipBuild *build = ((const Search *)child->context)->build;
  if (!flips_attach(child->options.engine, build->library))
    return TRIAL_CANNOT_RUN;
  SearchEnd end = search_for_cures(child->arena, &child->options, child->script,
                                   &(CureSearch){build->reach, build->is_candidate, child->job});
  if (end == SEARCH_CANNOT_CONFINE)
    return TRIAL_CANNOT_RUN;
  return end == SEARCH_DONE ? TRIAL_FAILS : TRIAL_PASSES;
}

static void take_cure(Bytes message, void *context) {
  Search *search = context;
  PUSH(search->arena, &search->cures, items, *(const Branch *)message.data);
}

static const char *why_no_cure(TrialResult result) {
  switch (result) {
  case TRIAL_FAILS: return "no flipped condition makes it right";
  case TRIAL_CANNOT_RUN: return "this system cannot confine a flipped engine";
  default: return "the engine does not show it when built without optimisation";
  }
}

Diagnosis locate_case(Arena *arena, const Rig *rig, const Case *script) {
  Search search = {arena, flip_build_of(&rig->engine)};
  if (search.build->why_none)
    return (Diagnosis){.why_none = search.build->why_none};
  double start_s = cpu_seconds_so_far();
  Rig flipped = *rig;
  flipped.engine.library = search.build->library;
  TrialEnd end =
      trial_run(arena, (Trial){&flipped, script, false, search_in_child, take_cure, &search});
  Diagnosis diagnosis = search.cures.n_items ? diagnose(arena, rig, search.build, search.cures)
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
