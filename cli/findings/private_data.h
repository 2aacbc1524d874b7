// Keeps the values of a user's database or dump out of all that a run publishes.
#ifndef PLANFUZZ_CLI_FINDINGS_PRIVATE_DATA_H
#define PLANFUZZ_CLI_FINDINGS_PRIVATE_DATA_H

#include "cli/findings/triage.h"

// For a finding that triage has staged from such values. It gets stand-ins (mask.h) if it still
// fails with them, and is otherwise marked.
void mask_staged_finding(Arena *arena, const Triage *triage, ReportKind kind);
// Has the record and the repro.sql in the folder say that the finding holds such values.
void mark_as_private(Arena *arena, const char *folder);

#endif
