#include "cli/findings/locate.h"

#include "cli/change/nearness.h"
#include "cli/findings/entry.h"
#include "cli/findings/suspects.h"
#include "cli/system/trial.h"
#include "harness/source/cures.h"

#include <sys/mman.h>

static const char *const WHY_NO_CURE[] = {
    [SEARCH_SEES_NO_BUG] = "the engine's flip build does not show it",
    [SEARCH_CANNOT_CONFINE] = "this system cannot confine a flipped engine",
    [SEARCH_CUT_SHORT] = "none of the conditions that there was time to flip makes it right",
    [SEARCH_DONE] = "no flipped condition makes it right",
};

typedef struct {
  const char *library;
  CureSearch search;
} Request;

static TrialResult search_in_child(TrialChild *child) {
  const Request *request = child->context;
  if (flips_attach(child->options.engine, request->library))
    search_for_cures(child->arena, &child->options, child->script, &request->search);
  return TRIAL_PASSES;
}

Diagnosis locate_among(Arena *arena, const Rig *rig, const Case *script, const Diagnosis *among) {
  const FlipBuild *build = flip_build_of(&rig->engine);
  if (build->why_none)
    return (Diagnosis){.why_none = build->why_none};
  size_t size = sizeof(SearchResult) + build->reach->n_branches * sizeof(bool);
  SearchResult *result = shared_memory(size);
  Request request = {build->library,
                     {build->reach, among ? sites_among(arena, build, among) : build->is_candidate,
                      nearness_of_sites(rig, build), result}};
  double start_s = cpu_seconds_so_far();
  Rig flipped = *rig;
  flipped.engine.library = build->library;
  trial_run(arena, (Trial){&flipped, script, .body = search_in_child, .context = &request});
  Branches cures = cures_found(arena, &request.search);
  Diagnosis diagnosis = cures.n_items ? diagnose(arena, rig, build, cures)
                                      : (Diagnosis){.why_none = WHY_NO_CURE[result->end]};
  munmap(result, size);
  diagnosis.cpu_s = cpu_seconds_so_far() - start_s;
  return diagnosis;
}

void locate_staged(Arena *arena, const Rig *rig, const char *folder) {
  Entry *entry = entry_read(arena, folder);
  Case *script = entry_case(arena, folder);
  if (entry->kind != KIND_WRONG_RESULT && entry->kind != KIND_ERROR &&
      entry->kind != KIND_TIMEOUT && !entry_is_change(entry))
    return;
  // Each flip that does not end the loop would spend a script's whole budget of steps.
  if (script && entry->kind == KIND_TIMEOUT)
    script->is_generated = true;
  entry->diagnosis = script && script->check && *entry->variant
                         ? locate_among(arena, rig, script, NULL)
                         : (Diagnosis){.why_none = "no single check on a plain build shows it"};
  entry_write(arena, folder, entry);
}
