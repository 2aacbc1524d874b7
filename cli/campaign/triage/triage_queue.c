#include "cli/campaign/triage/triage_queue.h"

#include "cli/system/crash_probe.h"
#include "cli/system/files.h"
#include "cli/system/flip_build.h"
#include "grammar/bind/repair.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

// ---- The triage process ----

typedef struct {
  ReportKind kind;
  uint64_t bucket;
  char path[PATH_MAX];
} Request;

typedef struct {
  TriageOutcome outcome;
  double cpu_s;
  double flip_build_s;
} Reply;

static void leave_campaign(void) {
  // Ctrl-C must not look like a case that failed to come back.
  setpgid(0, 0);
  signal(SIGCHLD, SIG_DFL);
}

// An input may damage its process without a sign, except under the sanitizers. What came of that
// later is as new or as old as the damage.
static TriageOutcome triage_earlier_inputs(Arena *scratch, const Settings *settings,
                                           const Case *script) {
  const Triage *triage = &settings->triage;
  TriageOutcome outcome = {TRIAGED_PASSES};
  for (size_t i = script->n_earlier; i-- > 0;) {
    const Case *input = script->earlier[i];
    if (!probe_crash(scratch, triage->rig.engine.workers.items[0],
                     (CrashProbe){input, triage->rig.oracles, ANY_CRASH}))
      continue;
    TriageOutcome on_input =
        triage_with_known(scratch, triage, settings->known, input, REPORT_CRASH, ANY_CRASH);
    on_input.is_of_earlier_input = true;
    if (on_input.result == TRIAGED_FINDING || on_input.result == TRIAGED_KNOWN)
      return on_input;
    outcome = on_input.result == TRIAGED_INHERITED ? on_input : outcome;
  }
  return outcome;
}

// A report that does not come back is put down to the inputs before it, if the sanitizers show that
// one of those does damage.
static TriageOutcome triage_report(Arena *scratch, const Settings *settings,
                                   const Request *request) {
  ReportKind kind = request->kind;
  Triage triage = settings->triage;
  // What hangs only under the sanitizers is merely slow. The explorer comes last.
  Strings *workers[] = {&triage.rig.engine.workers, &triage.rig.second.workers};
  for (size_t i = 0; kind == REPORT_TIMEOUT && i < COUNT_OF(workers); i++) {
    if (workers[i]->n_items)
      *workers[i] = (Strings){&workers[i]->items[workers[i]->n_items - 1], 1};
  }
  Bytes input = file_read(scratch, request->path, SIZE_MAX);
  const Case *script =
      kind == REPORT_MISMATCH || kind == REPORT_FIXED || kind == REPORT_DEATH
          ? case_unpack(scratch, input.data, input.size)
          : case_from_fuzz_input(scratch, input.data, input.size, triage.rig.engine.dialect);
  if (!script)
    return (TriageOutcome){TRIAGED_UNSURE};
  if (kind == REPORT_DEATH)
    return triage_earlier_inputs(scratch, settings, script);
  TriageOutcome outcome =
      triage_with_known(scratch, &triage, settings->known, script, kind, request->bucket);
  return outcome.result == TRIAGED_PASSES ? triage_earlier_inputs(scratch, settings, script)
                                          : outcome;
}

static int answer(JobChild *child) {
  const TriageQueue *queue = child->context;
  double flip_build_s = flip_build_seconds();
  Reply reply = {
      triage_report(child->arena, queue->settings, (const Request *)child->request.data)};
  reply.cpu_s = cpu_seconds_so_far();
  reply.flip_build_s = flip_build_seconds() - flip_build_s;
  job_send(child, &reply, sizeof reply);
  return EXIT_CLEAN;
}

static void take_reply(Bytes message, void *context) {
  TriageQueue *queue = context;
  const Reply *reply = (const Reply *)message.data;
  queue->outcome = reply->outcome;
  queue->cpu_s = reply->cpu_s;
  queue->locate_core_s += reply->outcome.locate_s;
  // It is made once, and must not use up triage's share of a short run.
  queue->core_s -= reply->flip_build_s;
}

// ---- The queue ----

static const char *case_path(Arena *scratch, const TriageQueue *queue) {
  return path_join(scratch, queue->backlog.folder, queue->current.name);
}

// A timeout that ends when it is run again was only slow.
static bool is_unsettled(const TriageQueue *queue, Triaged result) {
  ReportKind kind = queue->bucket->kind;
  bool may_pass = kind == REPORT_TIMEOUT || kind == REPORT_FIXED || kind == REPORT_BASE_CRASH ||
                  (queue->current.is_leftover && queue->leftovers_are_stale);
  return result == TRIAGED_UNSURE || (result == TRIAGED_PASSES && !may_pass);
}

static void finish_current(Arena *scratch, TriageQueue *queue, JobEnd end) {
  if (end.child.signal)
    fail("triage died: %s", strsignal(end.child.signal));
  if (end.how != JOB_DONE)
    exit(EXIT_BAD_INPUT); // It has said why.
  const TriageOutcome *outcome = &queue->outcome;
  Bucket *bucket = queue->bucket;
  const char *path = case_path(scratch, queue);
  bool is_staged = outcome->result == TRIAGED_FINDING || outcome->result == TRIAGED_KNOWN;
  backlog_learn(scratch, bucket, &queue->current, is_staged ? queue->results->staged : NULL);
  Entry *entry = results_add(scratch, queue->results, outcome, queue->current.seen_s);
  bucket->is_mixed |= bucket->triaged > 1 && entry != bucket->entry;
  bucket->entry = entry;
  bool has_vanished = outcome->result == TRIAGED_PASSES || outcome->is_of_earlier_input;
  queue->explorers_may_be_damaged |=
      has_vanished && !queue->current.is_leftover &&
      (bucket->kind == REPORT_MISMATCH || bucket->kind == REPORT_CRASH);
  if (is_unsettled(queue, outcome->result)) {
    queue->results->own_failures += outcome->result == TRIAGED_UNSURE;
    queue->results->unexplained_deaths += bucket->kind == REPORT_DEATH;
    results_add_unconfirmed(
        scratch, queue->results,
        arena_format(scratch, "%s-%016" PRIx64, report_kind_name(bucket->kind), bucket->key),
        file_read(scratch, path, SIZE_MAX));
  }
  path_remove(path);
}

static Bucket *next_admitted(const Backlog *backlog, Admission admission) {
  if (admission == ADMIT_NONE)
    return NULL;
  return admission == ADMIT_ALL ? backlog_next(backlog) : backlog_next_mismatch(backlog);
}

static void begin_current(Arena *scratch, TriageQueue *queue) {
  Request request = {queue->bucket->kind, queue->bucket->key};
  snprintf(request.path, sizeof request.path, "%s", case_path(scratch, queue));
  queue->process.job = (Job){answer, queue, .listen = take_reply, .prepare = leave_campaign};
  job_begin(&queue->process, (Bytes){(uint8_t *)&request, sizeof request});
}

bool triage_tend(Arena *scratch, TriageQueue *queue, Admission admission, double tick_s) {
  bool was_busy = queue->process.is_busy;
  queue->core_s += was_busy ? tick_s : 0;
  queue->crash_core_s += was_busy && !bucket_is_mismatch(queue->bucket) ? tick_s : 0;
  JobEnd end;
  if (job_poll(&queue->process, &end))
    finish_current(scratch, queue, end);
  if (!was_busy && (queue->bucket = next_admitted(&queue->backlog, admission))) {
    queue->current = backlog_take(&queue->backlog, queue->bucket);
    begin_current(scratch, queue);
  }
  return queue->process.is_busy;
}

void triage_stop(Arena *scratch, TriageQueue *queue) {
  if (queue->process.is_busy)
    backlog_put_back(queue->bucket, queue->current);
  // Its group may hold a compiler that is building a witness.
  if (queue->process.pid)
    kill(-queue->process.pid, SIGKILL);
  job_server_stop(&queue->process);
  for (size_t i = 0; i < queue->backlog.n_buckets; i++) {
    const Bucket *bucket = queue->backlog.buckets[i];
    if (bucket->entry && bucket->dropped && !bucket->is_mixed)
      findings_credit(scratch, &queue->results->findings, bucket->entry,
                      (json_int_t)bucket->dropped);
  }
}
