// The findings folder: one entry for each cause.
//
// A record is the content of a finding.json. Mismatches are matched by signature, and crashes and
// hangs by title. Every change is on disk before the call returns.
#ifndef PLANFUZZ_CLI_FINDINGS_FINDINGS_H
#define PLANFUZZ_CLI_FINDINGS_FINDINGS_H

#include "cli/system/cli.h"
#include "cli/system/json_file.h"

#include <stdbool.h>

typedef struct {
  const char *folder;
  // Records, the first seen first.
  json_t *entries;
  // Causes that get no entry, each with a "name" and a "signature" or "title". May be NULL.
  json_t *known;
  // Since the folder was opened: hits by name of known cause, and by ID of entry.
  json_t *known_hits;
  json_t *entry_hits;
} Findings;

// A missing folder is an empty one.
Findings findings_open(Arena *arena, const char *folder);

// Takes in the finding that triage has left in `staged`. It becomes a new entry, or one more hit
// of a cause. If it is the plainer case it takes that entry's place, under the entry's ID, and
// absorbs any other entries that it covers. Returns the record if it became a new entry.
const json_t *findings_add(Arena *arena, Findings *findings, const char *staged, double seen_s);

// Counts hits, which were not reduced, for the cause of `record`.
void findings_credit(Arena *arena, Findings *findings, const json_t *record, json_int_t hits);

// Such as "wrong-result (tlp): left-join view; cured by turning off PushDown".
const char *finding_headline(Arena *arena, const json_t *record);

// Makes the folder if need be, and fails if another process has it. The lock lasts until exit.
void lock_out_folder(Arena *arena, const char *out);

#endif
