// Confirms and reduces a crash or a hang of the linked engine, or a mismatch that other builds do
// not show, such as an error from a self-check of SQLITE_DEBUG. Each attempt is a forked process.
#ifndef PLANFUZZ_FUZZ_WORKER_CRASH_TRIAGE_H
#define PLANFUZZ_FUZZ_WORKER_CRASH_TRIAGE_H

#include "harness/session/session.h"

typedef struct {
  // As in finding.json.
  const char *kind;
  const char *title;
  Case *script;
  // All the SQL that leads up to it, an oracle's too if the script alone does no harm.
  const char *sql;
} ReducedCrash;

// Returns NULL if the case runs to its end. `bucket` says which is meant if it sets off several
// of UBSan's reports, and a mismatch counts only if it is 0. The reduced case's report and stack go
// to standard error.
ReducedCrash *crash_reduce(Arena *arena, const SessionOptions *options, const Case *script,
                           uint64_t bucket, int hang_seconds);

#endif
