// Tries a case on a worker, which can name a crash, a failed assertion or a hang, and reduce it.
#ifndef PLANFUZZ_CLI_SYSTEM_CRASH_PROBE_H
#define PLANFUZZ_CLI_SYSTEM_CRASH_PROBE_H

#include "cli/system/rig.h"
#include "harness/triage/identity.h"
#include "harness/triage/inherited.h"

typedef struct {
  FindingKind kind;
  const char *title;
  // The sanitizer's report, or the stack.
  const char *report;
  Case *script;
  // All the SQL that leads up to it.
  const char *sql;
  // The index of the statement that it ends in.
  size_t statement;
} CrashProof;

// For a crash whose bucket is not known.
static const uint64_t ANY_CRASH = UINT64_MAX;

typedef struct {
  const Case *script;
  OracleSet oracles;
  // The worker's bucket for the crash. With 0, a mismatch counts too, as one that only this build
  // shows. So that is for a case that has passed on the library.
  uint64_t bucket;
  bool reduces;
  // The limit for a hang is divided by HANG_MARGIN.
  bool is_impatient;
} CrashProbe;

// NULL if the case runs to its end.
const CrashProof *probe_crash(Arena *arena, const char *worker, CrashProbe probe);
// Whether the worker hangs in a statement on which the base's is slow too. Where their stacks
// happen to be at the time does not matter.
bool hangs_on_base_too(Arena *arena, const char *worker, const char *base_worker, CrashProbe probe);
// The worker as a witness of crashes. It is asked with the probe's oracles and bucket.
Witness worker_witness(Arena *arena, const char *worker, CrashProbe probe);

#endif
