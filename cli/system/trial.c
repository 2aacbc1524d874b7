#include "cli/system/trial.h"

#include "cli/system/child.h"
#include "cli/system/files.h"
#include "cli/system/messages.h"
#include "engines/engine_kind.h"
#include "harness/driver/driver.h"
#include "harness/protocol/board.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { DEFAULT_HANG_SECONDS = 120, SECONDS_PER_DAY = 86400 };

// In shared memory, so that it outlasts a crash.
typedef struct {
  Stats stats;
  // Of an engine that has died behind its driver, or "".
  char crash_title[256];
} Remains;

typedef struct {
  Arena *arena;
  Trial trial;
  Remains *remains;
  Messages messages;
} RunningTrial;

// ---- In the child ----

static Engine *load(const char *library) {
  const char *error = NULL;
  Engine *engine = engine_kind()->load(library, &error);
  if (!engine)
    fail("cannot use %s as %s: %s", library, engine_kind()->name, error);
  return engine;
}

static SessionOptions assemble_options(const Trial *trial) {
  const Rig *rig = trial->rig;
  SessionOptions options = options_for_case(trial->script, load(rig->engine.library), rig->oracles);
  options.every_variant |= trial->every_variant;
  Engine *second = rig->second.library ? load(rig->second.library) : NULL;
  options.reference = rig->reference ? load(rig->reference) : second;
  options.slowdown_ratio = rig->slowdown_ratio;
  options.database_file = trial->database_file;
  options.base = rig->second_is_base ? second : NULL;
  // One library that is loaded twice is one engine.
  if (second && second != options.engine)
    engine_make_second(second);
  return options;
}

static TrialResult run_to_first_mismatch(TrialChild *child) {
  return run_case(child->arena, &child->options, child->script, child->statement) ? TRIAL_FAILS
                                                                                  : TRIAL_PASSES;
}

static Remains *own_remains;

static void on_driver_crash(const char *title, const char *report) {
  snprintf(own_remains->crash_title, sizeof own_remains->crash_title, "%s", title);
  _Exit(EXIT_FAILURE);
}

static int run_body(JobChild *job) {
  const RunningTrial *running = job->context;
  const Trial *trial = &running->trial;
  TrialChild child = {job->arena,     assemble_options(trial), trial->script,
                      job->statement, trial->context,          job};
  own_remains = running->remains;
  engines_tell_of_crashes(on_driver_crash);
  child.options.stats = &own_remains->stats;
  return (trial->body ? trial->body : run_to_first_mismatch)(&child);
}

// ---- In the parent ----

static double hang_seconds(const Case *script) {
  static const char name[] = "PLANFUZZ_HANG_SECONDS";
  const char *setting = getenv(name);
  unsigned long seconds = setting ? strtoul(setting, NULL, 10) : DEFAULT_HANG_SECONDS;
  if (seconds == 0 || seconds > SECONDS_PER_DAY)
    fail("%s takes a whole number from 1 to %d", name, SECONDS_PER_DAY);
  return script->is_generated ? fmin((double)seconds, SANITIZED_HANG_SECONDS) : (double)seconds;
}

static void take_message(Bytes message, void *context) {
  RunningTrial *running = context;
  if (running->trial.listen)
    running->trial.listen(message, running->trial.context);
  else
    PUSH(running->arena, &running->messages, items,
         ((Bytes){arena_copy(running->arena, message.data, message.size + 1), message.size}));
}

static TrialEnd explain_death(const RunningTrial *running, JobEnd end, double hang_s) {
  Arena *arena = running->arena;
  bool is_second = end.runner == RUNNER_SECOND_ENGINE;
  ChildEnd child = end.child;
  if (is_interrupted())
    return (TrialEnd){TRIAL_BREAKS, "planfuzz was interrupted"};
  if (is_second && !running->trial.rig->second.library)
    return (TrialEnd){TRIAL_BREAKS, "the engine's judge crashed or hung"};
  if (*running->remains->crash_title)
    return (TrialEnd){is_second ? TRIAL_SECOND_DIES : TRIAL_CRASHES,
                      arena_format(arena, "%s", running->remains->crash_title)};
  if (end.how == JOB_HUNG)
    return (TrialEnd){
        is_second ? TRIAL_SECOND_DIES : TRIAL_HANGS,
        arena_format(arena, "%s hung: no answer within %.0f s", engine_kind()->name, hang_s)};
  // Only the kernel, short of memory, and the watchdog send SIGKILL.
  if (child.status == EXIT_OUT_OF_MEMORY || child.signal == SIGKILL)
    return (TrialEnd){TRIAL_BREAKS, "planfuzz ran out of memory"};
  const char *how =
      child.signal ? strsignal(child.signal) : arena_format(arena, "exit status %d", child.status);
  if (end.runner == RUNNER_PLANFUZZ)
    return (TrialEnd){TRIAL_BREAKS,
                      arena_format(arena, "planfuzz failed outside the engine: %s", how)};
  return (TrialEnd){is_second ? TRIAL_SECOND_DIES : TRIAL_CRASHES,
                    arena_format(arena, "%s crashed: %s", engine_kind()->name, how)};
}

TrialEnd trial_run(Arena *arena, Trial trial) {
  RunningTrial running = {arena, trial, shared_memory(sizeof(Remains))};
  double hang_s = trial.hang_s > 0 ? trial.hang_s : hang_seconds(trial.script);
  hang_s /= trial.is_impatient ? HANG_MARGIN : 1;
  JobEnd job =
      job_run((Job){run_body, &running, {hang_s}, take_message, .is_cancelled = is_interrupted});
  if (job.how == JOB_DIED && job.child.status == EXIT_BAD_INPUT && job.runner == RUNNER_PLANFUZZ)
    exit(EXIT_BAD_INPUT); // The child has said why.
  TrialEnd end = job.how == JOB_DONE ? (TrialEnd){(TrialResult)job.result}
                                     : explain_death(&running, job, hang_s);
  end.statement = job.statement;
  end.messages = running.messages;
  end.stats = running.remains->stats;
  munmap(running.remains, sizeof(Remains));
  return end;
}

bool trial_was_cut_short(TrialEnd end) {
  return end.cause != NULL;
}

// ---- Witnesses ----

Rerun rerun_of_trial(TrialEnd end) {
  switch (end.result) {
  case TRIAL_PASSES: return (Rerun){end.stats.inherited ? RERUN_INHERITS : RERUN_PASSES};
  case TRIAL_FAILS: return (Rerun){RERUN_MISMATCHES};
  case TRIAL_CRASHES: return (Rerun){RERUN_CRASHES, {end.cause, end.statement}};
  // Its cause names the limit, which is not the same for every trial.
  case TRIAL_HANGS: return (Rerun){RERUN_CRASHES, {"hang", end.statement}};
  default: return (Rerun){RERUN_UNCLEAR};
  }
}

// One file that is loaded twice would be one engine. The copy lasts until another base needs one.
Rig rig_of_base_twice(const Rig *rig) {
  static Arena arena;
  static const char *original = "";
  static MemoryFile copy;
  if (strcmp(original, rig->second.library) != 0) {
    memory_file_close(copy);
    arena_reset(&arena);
    original = arena_format(&arena, "%s", rig->second.library);
    copy = memory_file_copy(&arena, original);
  }
  Rig twice = *rig;
  twice.engine = rig->second;
  twice.engine.library = copy.path;
  return twice;
}

static Rerun rerun_as_trial(Witness witness, const Case *script, Pairing pairing,
                            bool every_variant) {
  const Rig *both = witness.context;
  Rig rig = pairing == WITNESS_ALONE            ? rig_of(both->second, every_oracle())
            : pairing == WITNESS_AGAINST_ITSELF ? rig_of_base_twice(both)
                                                : *both;
  if (both->reference) {
    rig.reference = both->reference;
    rig.oracles |= both->oracles;
  }
  return rerun_of_trial(trial_run(witness.arena, (Trial){&rig, script, every_variant}));
}

Witness trial_witness(Arena *arena, const Rig *rig) {
  return (Witness){rerun_as_trial, arena, rig};
}
