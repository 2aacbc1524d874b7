#include "cli/campaign/triage/results.h"

#include "cli/findings/causes.h"
#include "cli/system/files.h"
#include "cli/system/flip_build.h"
#include "cli/system/json_file.h"
#include "harness/isolate/process.h"

#include <string.h>

TriageOutcome triage_with_known(Arena *scratch, const Triage *triage, KnownCases *known,
                                const Case *script, ReportKind kind, uint64_t bucket) {
  Triage accepting = *triage;
  accepting.accepted = known_acceptances(known);
  TriageOutcome outcome = {triage_case(scratch, &accepting, script, kind, bucket)};
  uint64_t crash_bucket = kind == REPORT_MISMATCH ? 0 : bucket;
  const char *name =
      outcome.result == TRIAGED_FINDING ? known_excuse(scratch, known, triage, script, crash_bucket)
      : outcome.result == TRIAGED_KNOWN ? entry_read(scratch, triage->folder)->accepted_by
                                        : NULL;
  if (name) {
    outcome.result = TRIAGED_KNOWN;
    snprintf(outcome.known_name, sizeof outcome.known_name, "%s", name);
  }
  if (outcome.result != TRIAGED_FINDING)
    return outcome;
  double start_s = seconds_now() - flip_build_seconds();
  find_cause_of_staged(scratch, triage, known);
  outcome.locate_s = seconds_now() - flip_build_seconds() - start_s;
  return outcome;
}

Results results_open(Arena *arena, const char *out, const char *staged) {
  Results results = {out,
                     staged,
                     findings_open(arena, path_join(arena, out, "findings")),
                     findings_open(arena, path_join(arena, out, "fixed")),
                     findings_open(arena, path_join(arena, out, "slowdowns")),
                     json_object()};
  folder_make(results.findings.folder);
  return results;
}

// The shortest case is kept, so that a user can see what the known finding was taken to cover.
static void add_known_hit(Arena *scratch, Results *results, const char *name) {
  member_add(results->known_hits, name, 1);
  char *flat_name = arena_format(scratch, "%s", name + strspn(name, "./"));
  for (char *slash = NULL; (slash = strchr(flat_name, '/'));)
    *slash = '-';
  size_t excess = strlen(flat_name) > NAME_MAX ? strlen(flat_name) - NAME_MAX : 0;
  const char *folder = arena_format(scratch, "%s/known-hits/%s", results->out, flat_name + excess);
  const Entry *kept = entry_read(scratch, folder);
  const Entry *arrival = entry_read(scratch, results->staged);
  if (!kept || arrival->sql_bytes < kept->sql_bytes ||
      strcmp(arrival->engine.identity, kept->engine.identity) != 0)
    entry_copy_files(scratch, results->staged, folder, arrival);
}

static Entry *add_entry(Arena *scratch, const Results *results, Findings *findings,
                        const char *verb, double seen_s) {
  Entry *entry = findings_add(scratch, findings, results->staged, seen_s);
  if (entry->hits == 1)
    print_text(stdout, "%s  %s\n         %s\n", verb, entry_headline(scratch, entry),
               *entry->file ? entry->explanation : entry_query(scratch, entry));
  fflush(stdout);
  return entry;
}

Entry *results_add(Arena *scratch, Results *results, const TriageOutcome *outcome, double seen_s) {
  results->triaged++;
  results->inherited += outcome->result == TRIAGED_INHERITED;
  if (outcome->result == TRIAGED_KNOWN)
    add_known_hit(scratch, results, outcome->known_name);
  if (outcome->result == TRIAGED_FIXED)
    add_entry(scratch, results, &results->fixed, "fixed", seen_s);
  if (outcome->result == TRIAGED_SLOWER)
    add_entry(scratch, results, &results->slowdowns, "noted", seen_s);
  return outcome->result == TRIAGED_FINDING
             ? add_entry(scratch, results, &results->findings, "found", seen_s)
             : NULL;
}

void results_note_file_without_verdict(Results *results, const char *path, const char *why) {
  if (!results->file_without_verdict)
    results->file_without_verdict = arena_format(results->findings.arena, "%s: %s", path, why);
}

void results_add_unconfirmed(Arena *scratch, Results *results, const char *name, Bytes script) {
  const char *folder = path_join(scratch, results->out, "unconfirmed");
  folder_make(folder);
  file_write(arena_format(scratch, "%s/%s.pb", folder, name), script.data, script.size);
  results->unconfirmed++;
}
