#include "cli/system/trial.h"

#include "cli/system/child.h"
#include "cli/system/interruption.h"
#include "cli/system/watchdog.h"
#include "harness/protocol/board.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { DEFAULT_HANG_SECONDS = 120, SECONDS_PER_DAY = 86400, TICK_MS = 100 };

// In shared memory.
typedef struct {
  Arena *arena;
  Trial trial;
  int pipe[2];
  Activity activity;
  volatile size_t statement;
  Stats stats;
  bool has_result;
  TrialResult result;
} Bench;

// ---- In the child ----

static Engine *load(const char *library) {
  const char *error = NULL;
  Engine *engine = engine_load(library, &error);
  if (!engine)
    fail("cannot use %s as SQLite: %s", library, error);
  return engine;
}

static SessionOptions assemble_options(const Trial *trial) {
  const Rig *rig = trial->rig;
  SessionOptions options = options_for_case(trial->script, load(rig->engine.library), rig->oracles);
  options.every_variant |= trial->every_variant;
  options.reference = rig->second.library ? load(rig->second.library) : NULL;
  options.slowdown_ratio = rig->slowdown_ratio;
  options.base = rig->second_is_base ? options.reference : NULL;
  // One library that is loaded twice is one engine.
  if (options.reference && options.reference != options.engine)
    engine_make_second(options.reference);
  return options;
}

static TrialResult run_to_first_mismatch(TrialChild *child) {
  return run_case(child->arena, &child->options, child->script, child->statement) ? TRIAL_FAILS
                                                                                  : TRIAL_PASSES;
}

void trial_send(TrialChild *child, json_t *message) {
  json_dumpf(message, child->messages, JSON_COMPACT);
  fputc('\n', child->messages);
  fflush(child->messages);
  json_decref(message);
}

static int run_child(void *context) {
  Bench *bench = context;
  const Trial *trial = &bench->trial;
  close(bench->pipe[0]);
  engines_report_to(&bench->activity);
  TrialChild child = {bench->arena,      assemble_options(trial), trial->script,
                      &bench->statement, trial->context,          fdopen(bench->pipe[1], "w")};
  child.options.stats = &bench->stats;
  bench->result = (trial->body ? trial->body : run_to_first_mismatch)(&child);
  bench->has_result = true;
  return EXIT_CLEAN;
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

typedef struct {
  const Bench *bench;
  Watchdog watchdog;
  bool has_hung;
} Watch;

// The pipe, as a stream that ends when the watchdog fires. Only time spent waiting here counts, so
// a slow listener, such as one behind a pager, does not look like a hang.
static ssize_t read_while_alive(void *context, char *buffer, size_t size) {
  Watch *watch = context;
  struct pollfd input = {watch->bench->pipe[0], POLLIN};
  while (!watch->has_hung && !is_interrupted() && poll(&input, 1, TICK_MS) <= 0)
    watch->has_hung = watchdog_fires(&watch->watchdog, &watch->bench->activity, TICK_MS / 1000.0);
  return watch->has_hung || is_interrupted() ? 0 : TEMP_FAILURE_RETRY(read(input.fd, buffer, size));
}

static void relay_messages(Watch *watch) {
  const Trial *trial = &watch->bench->trial;
  FILE *messages = fopencookie(watch, "r", (cookie_io_functions_t){.read = read_while_alive});
  for (json_t *message = NULL; (message = json_loadf(messages, JSON_DISABLE_EOF_CHECK, NULL));) {
    if (trial->listen)
      trial->listen(message, trial->context);
    json_decref(message);
  }
  fclose(messages);
}

static void explain_death(Arena *arena, const Watch *watch, ChildEnd child, TrialEnd *end) {
  Runner runner = watch->bench->activity.runner;
  const char *how =
      child.signal ? strsignal(child.signal) : arena_format(arena, "exit status %d", child.status);
  if (is_interrupted()) {
    end->result = TRIAL_BREAKS;
    end->cause = "planfuzz was interrupted";
  } else if (child.status == EXIT_OUT_OF_MEMORY || (child.signal == SIGKILL && !watch->has_hung)) {
    // Only the kernel, short of memory, and the watchdog send SIGKILL.
    end->result = TRIAL_BREAKS;
    end->cause = "planfuzz ran out of memory";
  } else if (runner == RUNNER_PLANFUZZ && !watch->has_hung) {
    end->result = TRIAL_BREAKS;
    end->cause = arena_format(arena, "planfuzz failed outside the engine: %s", how);
  } else if (watch->has_hung) {
    end->result = runner == RUNNER_SECOND_ENGINE ? TRIAL_SECOND_DIES : TRIAL_HANGS;
    end->cause =
        arena_format(arena, "SQLite hung: no answer within %.0f s", watch->watchdog.limit_s);
  } else {
    end->result = runner == RUNNER_SECOND_ENGINE ? TRIAL_SECOND_DIES : TRIAL_CRASHES;
    end->cause = arena_format(arena, "SQLite crashed: %s", how);
  }
}

TrialEnd trial_run(Arena *arena, Trial trial) {
  Bench *bench = shared_memory(sizeof *bench);
  *bench = (Bench){arena, trial};
  Watch watch = {bench, {hang_seconds(trial.script)}};
  if (pipe2(bench->pipe, O_CLOEXEC) != 0)
    fail("cannot make a pipe: %s", strerror(errno));
  pid_t pid = child_fork(run_child, bench);
  close(bench->pipe[1]);
  relay_messages(&watch);
  if (watch.has_hung || is_interrupted())
    kill(pid, SIGKILL);
  close(bench->pipe[0]);
  ChildEnd child = child_wait(pid);
  if (!bench->has_result && child.status == EXIT_BAD_INPUT &&
      bench->activity.runner == RUNNER_PLANFUZZ)
    exit(EXIT_BAD_INPUT); // The child has said why.
  TrialEnd end = {bench->result, NULL, bench->statement, bench->stats};
  if (!bench->has_result)
    explain_death(arena, &watch, child, &end);
  munmap(bench, sizeof *bench);
  return end;
}

bool trial_was_cut_short(TrialEnd end) {
  return end.cause != NULL;
}
