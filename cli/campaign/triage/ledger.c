#include "cli/campaign/triage/ledger.h"

#include "cli/system/files.h"
#include "cli/system/json_file.h"

#include <string.h>

Ruling rule_on_case(Arena *scratch, const Triage *triage, KnownCases *known, const Case *script,
                    ReportKind kind, uint64_t bucket) {
  Ruling ruling = {triage_case(scratch, triage, script, kind, bucket)};
  uint64_t crash_bucket = kind == REPORT_MISMATCH ? 0 : bucket;
  const char *name = ruling.result == TRIAGED_FINDING
                         ? known_excuse(scratch, known, triage, script, crash_bucket)
                         : NULL;
  if (name) {
    ruling.result = TRIAGED_KNOWN;
    snprintf(ruling.known_name, sizeof ruling.known_name, "%s", name);
  }
  return ruling;
}

Ledger ledger_open(Arena *arena, const char *out, const char *staged) {
  Ledger ledger = {out,
                   staged,
                   findings_open(arena, path_join(arena, out, "findings")),
                   findings_open(arena, path_join(arena, out, "fixed")),
                   findings_open(arena, path_join(arena, out, "slowdowns")),
                   json_object()};
  folder_make(ledger.findings.folder);
  return ledger;
}

// The shortest case is kept, so that a user can see what the known finding was taken to cover.
static void file_known(Arena *scratch, Ledger *ledger, const char *name) {
  member_add(ledger->known_hits, name, 1);
  char *flat_name = arena_format(scratch, "%s", name + strspn(name, "./"));
  for (char *slash = NULL; (slash = strchr(flat_name, '/'));)
    *slash = '-';
  size_t excess = strlen(flat_name) > NAME_MAX ? strlen(flat_name) - NAME_MAX : 0;
  const char *folder = arena_format(scratch, "%s/known-hits/%s", ledger->out, flat_name + excess);
  const Entry *kept = entry_read(scratch, folder);
  const Entry *arrival = entry_read(scratch, ledger->staged);
  if (!kept || arrival->sql_bytes < kept->sql_bytes ||
      strcmp(arrival->engine.identity, kept->engine.identity) != 0)
    entry_copy_files(scratch, ledger->staged, folder, arrival);
}

static Entry *file_entry(Arena *scratch, const Ledger *ledger, Findings *findings, const char *verb,
                         double seen_s) {
  Entry *entry = findings_add(scratch, findings, ledger->staged, seen_s);
  if (entry->hits == 1)
    print_text(stdout, "%s  %s\n         %s\n", verb, entry_headline(scratch, entry),
               *entry->file ? entry->explanation : entry_query(scratch, entry));
  fflush(stdout);
  return entry;
}

Entry *ledger_file(Arena *scratch, Ledger *ledger, const Ruling *ruling, double seen_s) {
  ledger->triaged++;
  ledger->inherited += ruling->result == TRIAGED_INHERITED;
  if (ruling->result == TRIAGED_KNOWN)
    file_known(scratch, ledger, ruling->known_name);
  if (ruling->result == TRIAGED_FIXED)
    file_entry(scratch, ledger, &ledger->fixed, "fixed", seen_s);
  if (ruling->result == TRIAGED_SLOWER)
    file_entry(scratch, ledger, &ledger->slowdowns, "noted", seen_s);
  return ruling->result == TRIAGED_FINDING
             ? file_entry(scratch, ledger, &ledger->findings, "found", seen_s)
             : NULL;
}

void ledger_doubt_file(Ledger *ledger, const char *path, const char *why) {
  if (!ledger->file_doubt)
    ledger->file_doubt = arena_format(ledger->findings.arena, "%s: %s", path, why);
}

void ledger_file_unconfirmed(Arena *scratch, Ledger *ledger, const char *name, Bytes script) {
  const char *folder = path_join(scratch, ledger->out, "unconfirmed");
  folder_make(folder);
  file_write(arena_format(scratch, "%s/%s.pb", folder, name), script.data, script.size);
  ledger->unconfirmed++;
}
