#include "cli/findings/causes.h"

#include "cli/findings/likeness.h"
#include "cli/findings/locate.h"

#include <math.h>

// To try more than these found no more of either.
enum { MOST_TRIED = 8 };

typedef struct {
  const Entry *entry;
  Looks looks;
  // The name of a known finding, or "". NULL until it is needed.
  const char *resembles;
} Located;

static struct {
  Arena arena;
  Located *items;
  size_t n_items;
} located;

// An index into some list.
typedef struct {
  size_t index;
  double likeness;
} Candidate;

// The best few, best first, and room for one that drops out.
typedef struct {
  Candidate items[MOST_TRIED + 1];
  size_t n_items;
} Candidates;

static void consider(Candidates *best, Candidate candidate) {
  size_t at = best->n_items;
  for (; at > 0 && best->items[at - 1].likeness < candidate.likeness; at--)
    best->items[at] = best->items[at - 1];
  best->items[at] = candidate;
  best->n_items += best->n_items < MOST_TRIED;
}

// ---- Earlier findings ----

static Located *remember(const Entry *entry) {
  PUSH(&located.arena, &located, items,
       ((Located){entry, looks_of(&located.arena, entry->effect, entry->signature, entry->sql)}));
  return &located.items[located.n_items - 1];
}

void causes_remember(const char *folder) {
  const Entry *entry = entry_read(&located.arena, folder);
  if (entry && entry->diagnosis.n_sites)
    remember(entry);
}

// The same case has the same sites. And where a search has come to nothing, which takes the
// longest, another case of that signature would go under the same entry. So does a change.
static Located *earlier_double(const Entry *arrival, bool may_merge) {
  for (Located *earlier = located.items; earlier < located.items + located.n_items; earlier++) {
    const Entry *entry = earlier->entry;
    if (entry_covers(entry, arrival) && entry_covers(arrival, entry) &&
        ((may_merge && (!entry->diagnosis.n_sites || entry_is_change(entry))) ||
         strcmp(entry->sql, arrival->sql) == 0))
      return earlier;
  }
  return NULL;
}

// The sites of the earlier findings that the arrival could belong under, if those cured it.
static Diagnosis sites_to_try(Arena *scratch, Looks looks) {
  Candidates best = {0};
  for (size_t i = 0; i < located.n_items; i++) {
    const Diagnosis *diagnosis = &located.items[i].entry->diagnosis;
    double likeness = likeness_of_looks(located.items[i].looks, looks);
    if (likeness + likeness_of_sites(diagnosis, diagnosis) >= SAME_CAUSE_LIKENESS)
      consider(&best, (Candidate){i, likeness});
  }
  Diagnosis all = {0};
  FOR_EACH(candidate, best.items, best.n_items) {
    const Diagnosis *diagnosis = &located.items[candidate->index].entry->diagnosis;
    FOR_EACH(site, diagnosis->sites, diagnosis->n_sites) {
      PUSH(scratch, &all, sites, *site);
    }
  }
  diagnosis_sort_sites(&all);
  return all;
}

// Sets the arrival's diagnosis to what the sites of earlier findings show. NULL if it is none of
// them.
static Located *earlier_of_same_cause(Arena *scratch, const Triage *triage, Entry *arrival) {
  Looks looks = looks_of(scratch, arrival->effect, arrival->signature, arrival->sql);
  Diagnosis among = sites_to_try(scratch, looks);
  if (!among.n_sites || arrival->kind == KIND_TIMEOUT)
    return NULL;
  arrival->diagnosis =
      locate_among(scratch, &triage->rig, entry_case(scratch, triage->folder), &among);
  Located *best = NULL;
  double most = SAME_CAUSE_LIKENESS;
  for (Located *earlier = located.items; earlier < located.items + located.n_items; earlier++) {
    double likeness = likeness_of_looks(earlier->looks, looks) +
                      likeness_of_sites(&earlier->entry->diagnosis, &arrival->diagnosis);
    best = likeness >= most ? earlier : best;
    most = fmax(most, likeness);
  }
  return best;
}

// ---- Known findings ----

static const char *resembled(Arena *scratch, const Rig *rig, KnownCases *known, Located finding) {
  const Diagnosis *diagnosis = &finding.entry->diagnosis;
  KnownForms forms = known_forms(scratch, known, rig);
  Candidates best = {0};
  for (size_t i = 0; i < forms.n_items; i++)
    consider(&best, (Candidate){i, likeness_of_looks(forms.items[i].looks, finding.looks)});
  const char *name = "";
  double most = KNOWN_CAUSE_LIKENESS;
  FOR_EACH(candidate, best.items, best.n_items) {
    const KnownForm *form = &forms.items[candidate->index];
    if (candidate->likeness + likeness_of_sites(diagnosis, diagnosis) <= most)
      break;
    Diagnosis shared = locate_among(scratch, rig, form->script, diagnosis);
    double likeness = candidate->likeness + likeness_of_sites(diagnosis, &shared);
    name = likeness > most ? form->name : name;
    most = fmax(most, likeness);
  }
  return name;
}

void find_cause_of_staged(Arena *scratch, const Triage *triage, KnownCases *known) {
  Entry *arrival = entry_read(scratch, triage->folder);
  bool is_change = entry_is_change(arrival);
  if ((!arrival->is_signed && !is_change) || arrival->kind == KIND_SLOWDOWN) {
    locate_staged(scratch, &triage->rig, triage->folder);
    return;
  }
  // An entry that is being tried again stays an entry, so it needs suspects of its own.
  bool may_merge = !triage->keeps_case;
  Located *cause = earlier_double(arrival, may_merge);
  if (cause)
    arrival->diagnosis = cause->entry->diagnosis;
  else if (may_merge && !is_change)
    cause = earlier_of_same_cause(scratch, triage, arrival);
  if (!cause) {
    locate_staged(scratch, &triage->rig, triage->folder);
    cause = remember(entry_read(&located.arena, triage->folder));
    arrival->diagnosis = cause->entry->diagnosis;
  }
  if (is_change)
    cause->resembles = "";
  if (!cause->resembles) {
    // Without sites, what its signature resembles has to do.
    const char *name = cause->entry->diagnosis.n_sites
                           ? resembled(scratch, &triage->rig, known, *cause)
                           : arrival->resembles;
    cause->resembles = known_is_ruled_out(scratch, known, triage, name)
                           ? ""
                           : arena_format(&located.arena, "%s", name);
  }
  arrival->resembles = cause->resembles;
  entry_write(scratch, triage->folder, arrival);
}
