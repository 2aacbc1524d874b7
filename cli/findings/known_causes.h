// The known findings of a campaign: the shipped scripts, and what --known names.
#ifndef PLANFUZZ_CLI_FINDINGS_KNOWN_CAUSES_H
#define PLANFUZZ_CLI_FINDINGS_KNOWN_CAUSES_H

#include "cli/findings/triage.h"
#include "cli/system/json_file.h"

typedef struct {
  const char *name;
  // NULL for a case that is not a script, which applies to every release.
  const char *sql;
  const Case *script;
  // Set instead for a crash or hang from a findings folder.
  const char *title;
} KnownCase;

typedef struct {
  KnownCase *items;
  size_t n_items;
} KnownCases;

// Each path is a script, a saved case, or a folder that holds scripts or findings at any depth.
// This only reads them, and fails on a bad one.
KnownCases known_cases_load(Arena *arena, Strings paths, bool with_shipped);

// Signs them on the engine, in child processes. Returns an array for Findings.known.
json_t *known_cases_sign(Arena *arena, const KnownCases *cases, const Triage *triage);

#endif
