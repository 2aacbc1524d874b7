#include "cli/campaign/triage/recheck.h"

#include "cli/findings/causes.h"
#include "cli/findings/private_data.h"
#include "cli/system/child.h"
#include "cli/system/files.h"

#include <string.h>

// The check that a case names may have another site on another engine, or have become blind.
static TriageOutcome triage_again(Arena *scratch, const Settings *settings, const Entry *entry,
                                  const Case *script) {
  Triage triage = settings->triage;
  triage.keeps_case = true;
  triage.rig.oracles = triage.rig.second.library ? every_oracle() : single_engine_oracles();
  // What showed it to be wrong may have been the directive of a file that this run lacks.
  triage.fails_directive = entry->is_against_directive;
  bool is_crash = !*entry->variant;
  TriageOutcome outcome = triage_with_known(scratch, &triage, settings->known, script,
                                            is_crash ? REPORT_CRASH : REPORT_MISMATCH, 0);
  triage.every_variant = true;
  return outcome.result == TRIAGED_PASSES && !is_crash
             ? triage_with_known(scratch, &triage, settings->known, script, REPORT_MISMATCH, 0)
             : outcome;
}

// Whether this run would see the bug if it were still there.
static bool can_see(const Settings *settings, const Entry *entry, const Case *script) {
  if (*entry->engine.extensions && !*settings->triage.rig.engine.provenance.extensions)
    return false;
  if (script->check && !oracle_set_has(single_engine_oracles(), script->check->oracle))
    return settings->triage.rig.second.library;
  // A record without an identity is too old to say which build it needs.
  bool may_need_sanitizers = *entry->engine.identity
                                 ? script->needs_sanitizers
                                 : !entry->is_signed && strncmp(entry->title, "SIG", 3) != 0 &&
                                       entry->kind != KIND_TIMEOUT;
  return !may_need_sanitizers || settings->sanitizing != SANITIZE_NOTHING;
}

// A signature that was merged into the entry may have been another bug after all.
static void recheck_merged(Arena *scratch, Results *results, const Settings *settings,
                           const char *folder, double seen_s) {
  const char *merged = path_join(scratch, folder, "merged");
  Strings names = path_exists(merged) ? folder_list(scratch, merged) : (Strings){0};
  for (size_t i = 0; i < names.n_items; i++) {
    const char *other = path_join(scratch, merged, names.items[i]);
    const Entry *entry = entry_read(scratch, other);
    const Case *script = entry ? entry_case(scratch, other) : NULL;
    if (script) {
      TriageOutcome outcome = triage_again(scratch, settings, entry, script);
      results_add(scratch, results, &outcome, seen_s);
    }
    recheck_merged(scratch, results, settings, other, seen_s);
  }
}

static void mark_gone(Arena *scratch, Results *results, const Settings *settings, Entry *entry) {
  const char *folder = entry_folder(scratch, &results->findings, entry);
  entry->is_gone = true;
  entry_write(scratch, folder, entry);
  print_text(stdout, "gone   %s\n         %s\n", entry_headline(scratch, entry), folder);
  recheck_merged(scratch, results, settings, folder, entry->first_seen_s);
}

static void leave_unverified(Arena *scratch, Results *results, const Entry *entry,
                             const char *needs) {
  notice("cannot tell whether %s is still there: it needs %s",
         entry_folder(scratch, &results->findings, entry), needs);
  results->unverified++;
}

static void recheck_entry(Arena *scratch, Results *results, const Settings *settings,
                          Entry *entry) {
  const Rig *rig = &settings->triage.rig;
  if (strcmp(entry->engine.identity, rig->engine.provenance.identity) == 0 &&
      strcmp(entry->base.identity, rig->second_is_base ? rig->second.provenance.identity : "") == 0)
    causes_remember(entry_folder(scratch, &results->findings, entry));
  const Case *script = entry_case(scratch, entry_folder(scratch, &results->findings, entry));
  TriageOutcome outcome =
      script ? triage_again(scratch, settings, entry, script) : (TriageOutcome){TRIAGED_UNSURE};
  if (is_interrupted())
    return;
  if (entry->is_private && leaves_a_finding(outcome.result))
    mark_as_private(scratch, results->staged);
  if (outcome.result == TRIAGED_FINDING) {
    findings_refresh(scratch, &results->findings, entry, results->staged);
  } else if (outcome.result == TRIAGED_SLOWER) {
    findings_move_out(scratch, &results->findings, entry, results->slowdowns.folder);
  } else if (outcome.result == TRIAGED_KNOWN &&
             entry_is_change(entry_read(scratch, results->staged))) {
    results_add(scratch, results, &outcome, 0);
    findings_refresh(scratch, &results->findings, entry, results->staged);
    entry->was_hit = false;
  } else if (outcome.result == TRIAGED_INHERITED || outcome.result == TRIAGED_KNOWN) {
    results_add(scratch, results, &outcome, 0);
    if (outcome.result == TRIAGED_INHERITED)
      findings_move_out(scratch, &results->findings, entry,
                        path_join(scratch, results->out, "inherited"));
  } else if (!entry->is_gone && outcome.result != TRIAGED_UNSURE &&
             can_see(settings, entry, script)) {
    mark_gone(scratch, results, settings, entry);
  } else if (!entry->is_gone) {
    leave_unverified(scratch, results, entry,
                     "its case.pb, and the builds and extensions that it was found with");
  }
}

void recheck_entries(Results *results, const Settings *settings) {
  Arena lasting = {0};
  size_t count = results->findings.n_entries;
  Entry **entries = arena_copy(&lasting, results->findings.entries, count * sizeof(Entry *));
  for (size_t i = 0; i < count; i++) {
    Arena scratch = {0};
    if (!*entries[i]->file)
      recheck_entry(&scratch, results, settings, entries[i]);
    arena_free(&scratch);
  }
  path_remove(results->staged);
  arena_free(&lasting);
}

void recheck_entries_of_files(Results *results, const Settings *settings, Strings checked) {
  Arena scratch = {0};
  for (size_t i = 0; i < results->findings.n_entries; i++) {
    Entry *entry = results->findings.entries[i];
    if (!*entry->file || entry->was_hit || entry->is_gone)
      continue;
    if (has_string(checked, entry->file))
      mark_gone(&scratch, results, settings, entry);
    else
      leave_unverified(&scratch, results, entry, entry->file);
  }
  arena_free(&scratch);
}
