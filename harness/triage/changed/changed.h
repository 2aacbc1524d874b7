// Tells a mere change from a wrong result: an answer that differs from the base's, where no oracle
// shows either to be wrong. `run`, `check` and the bare target all ask here.
//
// A statement may show several changes, and reduction keeps only one. So each of its columns, and
// each manner in which that differs, is traced by itself. It is accepted only if all of them are.
#ifndef PLANFUZZ_HARNESS_TRIAGE_CHANGED_CHANGED_H
#define PLANFUZZ_HARNESS_TRIAGE_CHANGED_CHANGED_H

#include "harness/triage/changed/acceptance.h"
#include "harness/triage/inherited.h"

// assess_mismatch, for a finding that no directive shows to be wrong. A mere change comes back as
// its origin (origin.h), with `is_mere_change` set. It is ASSESSED_NEW or ASSESSED_ACCEPTED.
Assessment assess_with_changes(Arena *arena, const SessionOptions *options, const Finding *found,
                               double reduction_s, Acceptances accepted);

#endif
