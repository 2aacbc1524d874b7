#include "fuzz/worker/crash_triage.h"

#include "engines/engine_kind.h"
#include "fuzz/worker/crash_title.h"
#include "grammar/reduce/shrink.h"
#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"
#include "harness/driver/driver.h"
#include "harness/isolate/job.h"
#include "harness/isolate/process.h"
#include "harness/protocol/board.h"
#include "harness/protocol/mapped_file.h"
#include "harness/protocol/messages.pb-c.h"
#include "harness/triage/explain.h"
#include "harness/triage/identity.h"
#include "harness/triage/inherited.h"

#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
  MOST_ATTEMPTS = 1500,
  MOST_REDUCTION_SECONDS = 60,
  // Candidates that hang are what takes the time, also when it is a crash that is being reduced.
  MOST_HANGS = 30,
  HANG_SAMPLES = 12,
};

// A candidate counts as hung after this, or for a slow crash after some multiple of its time. The
// first and last attempts get the full limit.
static const double CANDIDATE_HANG_S = 0.4;
// A driver may interrupt by the clock, and must be let do that.
static const double DRIVER_CANDIDATE_HANG_S = 0.7;
static const double CANDIDATE_SLOWDOWN = 3;

// What an attempt leaves behind for its parent.
typedef struct {
  bool crashed;
  Crash crash;
  // Both are empty unless there was a mismatch.
  FindingKind mismatch_kind;
  char mismatch_title[200];
  // All that is known of a crash in a driver's process, or "".
  char driver_report[4 << 10];
  size_t n_samples;
  Stack samples[HANG_SAMPLES];
  // The latest statement that sent SQL, and all that it sent.
  size_t traced;
  size_t trace_length;
  char trace[1 << 20];
} Evidence;

// Static, since signal handlers read it.
static struct {
  Evidence *evidence;
  SessionOptions options;
  uint64_t bucket;
  double hang_s;
  size_t hangs;
  double deadline_s;
  bool prints_report;
  const char *title;
  // The statement that the latest attempt ended in.
  size_t statement;
  // A driver is slow to start, so while a case shrinks, its process is kept until one crashes.
  bool keeps_process;
  JobServer server;
} trial;

// ---- In the attempt's process ----

static void on_crash(const Crash *crash) {
  Evidence *evidence = trial.evidence;
  if (crash->kind == CRASH_UNDEFINED && evidence->crashed && crash_bucket(crash) != trial.bucket)
    return;
  evidence->crashed = true;
  evidence->crash = *crash;
  if (crash->kind == CRASH_UNDEFINED && crash_bucket(crash) != trial.bucket)
    return;
  if (trial.prints_report && crash->kind == CRASH_MEMORY)
    return;
  _exit(0);
}

static void on_driver_crash(const char *title, const char *report) {
  Evidence *evidence = trial.evidence;
  Crash crash = {CRASH_ASSERTION};
  snprintf(crash.what, sizeof crash.what, "%s", title);
  // What was printed last matters most.
  size_t room = sizeof evidence->driver_report - 1, length = strlen(report);
  snprintf(evidence->driver_report, room + 1, "%s", report + (length > room ? length - room : 0));
  on_crash(&crash);
}

static void sample_stack(int number) {
  Evidence *evidence = trial.evidence;
  stack_capture(&evidence->samples[evidence->n_samples++]);
  if (evidence->n_samples == HANG_SAMPLES)
    _exit(0);
}

static void on_sql(const char *sql, void *context) {
  Evidence *evidence = trial.evidence;
  size_t statement = *((const JobChild *)context)->statement;
  if (evidence->traced != statement)
    evidence->trace_length = 0;
  evidence->traced = statement;
  if (evidence->trace_length + strlen(sql) + sizeof ";\n" <= sizeof evidence->trace)
    evidence->trace_length += (size_t)sprintf(evidence->trace + evidence->trace_length, "%s%s\n",
                                              sql, sql[0] == '.' ? "" : ";");
}

static void note_mismatch(Arena *arena, const Finding *finding) {
  Evidence *evidence = trial.evidence;
  const Mismatch *mismatch = &finding->mismatch;
  evidence->mismatch_kind = finding_kind(finding);
  snprintf(evidence->mismatch_title, sizeof evidence->mismatch_title, SANITIZED_ONLY "%s",
           *mismatch->first.message ? mismatch->first.message : mismatch->rule);
  for (char *line_end = NULL; (line_end = strchr(evidence->mismatch_title, '\n'));)
    *line_end = ' ';
  if (trial.prints_report)
    fputs(finding_explanation(arena, finding), stderr);
}

static int run_attempt(JobChild *child) {
  crash_watch(on_crash);
  engines_tell_of_crashes(on_driver_crash);
  trial.options.trace = on_sql;
  trial.options.trace_context = child;
  const Case *script = child->request.size
                           ? case_unpack(child->arena, child->request.data, child->request.size)
                           : child->context;
  const Finding *finding =
      script ? run_case(child->arena, &trial.options, script, child->statement) : NULL;
  // A debug build takes steps of its own, so its timeouts say nothing.
  if (finding && !trial.evidence->crashed && !is_timeout(finding))
    note_mismatch(child->arena, finding);
  return EXIT_SUCCESS;
}

// ---- In the parent ----

static bool has_hung(void) {
  return trial.evidence->n_samples == HANG_SAMPLES;
}

static bool is_behind_driver(void) {
  return trial.options.engine->facts.is_remote;
}

static JobEnd run_job(Arena *arena, const Case *script) {
  Job job = {run_attempt,
             (void *)script,
             {trial.hang_s, .times_own_code = !is_behind_driver()},
             .is_silent = !trial.prints_report,
             .on_hang = sample_stack};
  if (!trial.keeps_process || !script->n_statements)
    return job_run(job);
  trial.server.job = job;
  job_begin(&trial.server, case_pack(arena, script));
  return job_finish(&trial.server);
}

// The title of what goes wrong, or NULL.
static const char *attempt(Arena *arena, const Case *script) {
  memset(trial.evidence, 0, offsetof(Evidence, trace));
  JobEnd end = run_job(arena, script);
  trial.statement = end.statement;
  trial.hangs += end.how == JOB_HUNG;
  if (has_hung())
    return is_behind_driver() ? "hang: the driver does not reply"
                              : hang_title(arena, trial.evidence->samples, HANG_SAMPLES);
  // What goes wrong outside the engine is not the engine's bug, as far as this build can tell.
  bool was_in_engine = end.runner == RUNNER_ENGINE;
  if (trial.evidence->crashed && (was_in_engine || trial.evidence->crash.kind == CRASH_UNDEFINED))
    return crash_title(arena, &trial.evidence->crash);
  if (*trial.evidence->mismatch_title)
    return arena_format(arena, "%s", trial.evidence->mismatch_title);
  return was_in_engine && end.child.status && end.child.status != EXIT_OUT_OF_MEMORY
             ? "unexplained exit"
             : NULL;
}

static bool fails_alike(const Case *candidate) {
  Arena arena = {0};
  const char *title = attempt(&arena, candidate);
  bool alike = title && same_title(title, trial.title);
  arena_free(&arena);
  return alike;
}

static bool is_worth_keeping(const Case *candidate, void *unused) {
  return trial.hangs < MOST_HANGS && seconds_now() < trial.deadline_s && fails_alike(candidate);
}

// The statements before the one that the last attempt died in, and then what was sent for it.
static const char *traced_sql(Arena *arena, const Case *script) {
  Case before = *script;
  before.n_statements = trial.evidence->traced;
  return arena_format(arena, "%s%.*s", print_case(arena, &before),
                      (int)trial.evidence->trace_length, trial.evidence->trace);
}

// A case that fails with the oracles off is quicker to reduce, and needs no planfuzz to replay.
// If it is an oracle's query that does the harm, that query joins the case.
static const Case *without_oracles(Arena *arena, const Case *script) {
  const char *sql = traced_sql(arena, script);
  Case *alone = tree_shallow(arena, script);
  alone->check = NULL;
  if (alone->n_statements)
    alone->n_statements = trial.statement + 1;
  const Case *candidates[] = {alone, parse_case(arena, sql, strlen(sql))};
  OracleSet oracles = trial.options.oracles;
  trial.options.oracles = 0;
  for (size_t i = 0; i < COUNT_OF(candidates); i++)
    if (candidates[i] && fails_alike(candidates[i]))
      return candidates[i];
  trial.options.oracles = oracles;
  return script;
}

// The attempt's own process is in no state to do this. Only ASan reports for itself.
static void print_report(void) {
  const Evidence *evidence = trial.evidence;
  if (is_behind_driver()) {
    fputs(evidence->driver_report, stderr);
  } else if (has_hung()) {
    stack_print(&evidence->samples[0]);
  } else if (evidence->crashed && evidence->crash.kind != CRASH_MEMORY) {
    fprintf(stderr, "%s\n", evidence->crash.what);
    stack_print(&evidence->crash.stack);
  }
}

// Returns the smallest case that fails alike, and leaves the evidence of that case.
static const Case *reduce(Arena *arena, const Case *script, double first_attempt_s) {
  double full_hang_s = trial.hang_s;
  OracleSet oracles = trial.options.oracles;
  trial.bucket = crash_bucket(&trial.evidence->crash);
  trial.deadline_s = seconds_now() + MOST_REDUCTION_SECONDS;
  trial.hang_s = (is_behind_driver() ? DRIVER_CANDIDATE_HANG_S : CANDIDATE_HANG_S) +
                 (has_hung() ? 0 : CANDIDATE_SLOWDOWN * first_attempt_s);
  const Case *start = without_oracles(arena, script);
  trial.keeps_process = is_behind_driver();
  const Case *reduced = shrink_case(arena, start, is_worth_keeping, NULL, MOST_ATTEMPTS);
  trial.keeps_process = false;
  job_server_stop(&trial.server);
  trial.hang_s = full_hang_s;
  trial.prints_report = true;
  if (fails_alike(reduced))
    return reduced;
  // It was only slow, or it fails by chance. The case as found is the better evidence.
  trial.options.oracles = oracles;
  attempt(arena, script);
  return script;
}

static CrashReply answer(Arena *arena, const CrashRequest *request, const Case *script) {
  CrashReply reply = CRASH_REPLY__INIT;
  trial.options =
      options_for_case(script, engine_linked(), request->oracles & single_engine_oracles());
  trial.bucket = request->bucket;
  trial.hang_s = build_is_sanitized() ? SANITIZED_HANG_SECONDS : HANG_SECONDS;
  trial.hang_s /= request->is_impatient ? HANG_MARGIN : 1;
  trial.prints_report = !request->reduces;
  double start_s = seconds_now();
  trial.options.passes_mismatches = true;
  trial.title = attempt(arena, script);
  trial.options.passes_mismatches = trial.title || request->bucket;
  if (!trial.options.passes_mismatches)
    trial.title = attempt(arena, script);
  if (!trial.title)
    return reply;
  FindingKind kind = trial.evidence->mismatch_kind ? trial.evidence->mismatch_kind : KIND_CRASH;
  reply.kind = has_hung() ? KIND_TIMEOUT : kind;
  reply.title = (char *)trial.title;
  if (request->reduces)
    script = reduce(arena, script, seconds_now() - start_s);
  if (*trial.evidence->mismatch_title)
    reply.title = trial.evidence->mismatch_title;
  else if (*trial.evidence->driver_report)
    reply.title = trial.evidence->crash.what;
  print_report();
  reply.statement = (uint32_t)trial.statement;
  Bytes packed = case_pack(arena, script);
  reply.script = (ProtobufCBinaryData){packed.size, packed.data};
  reply.sql =
      (char *)(trial.options.oracles ? traced_sql(arena, script) : print_case(arena, script));
  return reply;
}

int crash_triage_serve(const char *path) {
  static Arena arena;
  trial.evidence = shared_memory(sizeof(Evidence));
  Bytes file = map_file(path, O_RDONLY);
  const CrashRequest *request = message_unpack(&arena, &crash_request__descriptor, file);
  const Case *script =
      request ? case_unpack(&arena, request->script.data, request->script.len) : NULL;
  if (!script)
    errx(EXIT_FAILURE, "%s holds no request", path);
  CrashReply reply = answer(&arena, request, script);
  if (!save_file(path, message_pack(&arena, &reply.base)))
    err(EXIT_FAILURE, "cannot write %s", path);
  return EXIT_SUCCESS;
}
