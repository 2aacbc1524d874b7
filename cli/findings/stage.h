// Writes the four files of a finding into a staging folder. It has yet to be given hits and a
// time: see findings.h.
#ifndef PLANFUZZ_CLI_FINDINGS_STAGE_H
#define PLANFUZZ_CLI_FINDINGS_STAGE_H

#include "cli/findings/entry.h"
#include "cli/system/crash_probe.h"

// The record of a mismatch, without an ID or a signature.
Entry entry_of_finding(Arena *arena, const Finding *finding);
void stage_mismatch(Arena *arena, const char *folder, const Rig *rig, Entry entry,
                    const Engine *engine, const Finding *finding);
void stage_crash(Arena *arena, const char *folder, const Rig *rig, const CrashProof *proof,
                 double reduce_s);

// A statement of a user's file that fails `check`, and that triage has nothing to say about.
typedef struct {
  // Absolute, or "-".
  const char *file;
  size_t line;
  // As `check` has them.
  FindingKind kind;
  const char *message;
  // The file up to the statement.
  const Case *script;
} FileFailure;

// The repro.sql of this one is a copy of the file.
void stage_file_failure(Arena *arena, const char *folder, const Rig *rig, FileFailure failure);
void stage_damaged_database(Arena *arena, const char *folder, const Rig *rig, const char *file,
                            const char *damage);

#endif
