// Confirms a case in a fresh process, reduces it, and writes the four files of a finding.
#ifndef PLANFUZZ_CLI_FINDINGS_TRIAGE_H
#define PLANFUZZ_CLI_FINDINGS_TRIAGE_H

#include "cli/system/engines.h"
#include "harness/session/session.h"

typedef struct {
  // Shared libraries. The reference may be NULL.
  const char *library;
  const char *reference;
  EngineFacts engine;
  // Workers to try a crash on, the one with the best reports first.
  Strings workers;
  OracleSet oracles;
  // A user's script gets every variant and large budgets. A fuzzer's input replays as it ran.
  bool is_script;
  // Where the files go. It is emptied first.
  const char *folder;
} Triage;

// For a child process: loads the libraries.
SessionOptions triage_session_options(const Triage *triage);

// Both return whether the failure came back, and so whether the folder holds a finding. It has
// yet to be given hits and a time: see findings.h.
bool triage_mismatch(Arena *arena, const Triage *triage, const Case *script);
// `bucket` is the worker's. With 0, for a case that triage_mismatch has passed, a mismatch that
// only a worker's build shows counts too.
bool triage_crash(Arena *arena, const Triage *triage, const Case *script, uint64_t bucket);

#endif
