// Tries a case on an engine, as a job (harness/isolate/job.h). This is the only way in which
// the command loads an engine, and the only place where it puts a session's options together.
#ifndef PLANFUZZ_CLI_SYSTEM_TRIAL_H
#define PLANFUZZ_CLI_SYSTEM_TRIAL_H

#include "cli/system/rig.h"
#include "harness/isolate/job.h"
#include "harness/triage/finding.h"
#include "harness/triage/inherited.h"

typedef enum {
  TRIAL_PASSES,
  TRIAL_FAILS,
  TRIAL_CANNOT_RUN,
  // The engine under test ended the process, or the watchdog did.
  TRIAL_CRASHES,
  TRIAL_HANGS,
  // The same for the second engine.
  TRIAL_SECOND_DIES,
  // planfuzz itself failed, as by running out of memory. It says nothing of any engine.
  TRIAL_BREAKS,
} TrialResult;

// What a body has to work with, in the child.
typedef struct {
  Arena *arena;
  SessionOptions options;
  const Case *script;
  // To be kept at the index of the statement that is running.
  volatile size_t *statement;
  void *context;
  const JobChild *job;
} TrialChild;

// Returns one of the first three results.
typedef TrialResult TrialBody(TrialChild *child);
// Gets in the parent what the body gives to job_send, as soon as it does. A NUL follows the bytes.
typedef void TrialListener(Bytes message, void *context);

typedef struct {
  const Rig *rig;
  const Case *script;
  // Every variant, even if the case would pick a few or names one.
  bool every_variant;
  // The rest is optional. Without a body, the case runs up to its first mismatch, which fails it.
  TrialBody *body;
  TrialListener *listen;
  void *context;
  // The engines start from a copy of it.
  const char *database_file;
  // How long one statement may take, in place of the usual limit.
  double hang_s;
  // The limit is divided by HANG_MARGIN.
  bool is_impatient;
} Trial;

typedef struct {
  Bytes *items;
  size_t n_items;
} Messages;

typedef struct {
  TrialResult result;
  // If the body did not return: why, for people to read, and in which statement.
  const char *cause;
  size_t statement;
  Stats stats;
  // All that the body has sent, if there was no listener.
  Messages messages;
} TrialEnd;

// A library that does not load is fatal.
TrialEnd trial_run(Arena *arena, Trial trial);
bool trial_was_cut_short(TrialEnd end);

// The rig's second engine as a witness, which is asked by trials. The rig must outlive it.
Witness trial_witness(Arena *arena, const Rig *rig);
Rerun rerun_of_trial(TrialEnd end);
// The rig with a copy of its base as the engine. The two share no memory.
Rig rig_of_base_twice(const Rig *rig);

#endif
