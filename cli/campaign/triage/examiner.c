#include "cli/campaign/triage/examiner.h"

#include "cli/system/child.h"
#include "cli/system/crash_probe.h"
#include "cli/system/files.h"
#include "grammar/bind/repair.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

typedef struct {
  char path[PATH_MAX];
  ReportKind kind;
  uint64_t bucket;
} Request;

typedef struct {
  Ruling ruling;
  double cpu_s;
} Reply;

// ---- In the examiner ----

// Any bucket but 0 asks only for crashes.
static const uint64_t ANY_CRASH = UINT64_MAX;

static bool crashes(Arena *scratch, const Rig *rig, const Case *script) {
  return probe_crash(scratch, rig->engine.workers.items[0],
                     (CrashProbe){script, rig->oracles, ANY_CRASH});
}

// An input may damage its process without a sign, except under the sanitizers. What came of that
// later is as new or as old as the damage.
static Ruling rule_on_earlier_inputs(Arena *scratch, const Settings *settings, const Case *script) {
  const Triage *triage = &settings->triage;
  Ruling ruling = {TRIAGED_PASSES};
  for (size_t i = script->n_earlier; i-- > 0;) {
    const Case *input = script->earlier[i];
    if (!crashes(scratch, &triage->rig, input))
      continue;
    Ruling on_input =
        rule_on_case(scratch, triage, settings->known, input, REPORT_CRASH, ANY_CRASH);
    on_input.is_of_earlier_input = true;
    if (on_input.result == TRIAGED_FINDING || on_input.result == TRIAGED_KNOWN)
      return on_input;
    ruling = on_input.result == TRIAGED_INHERITED ? on_input : ruling;
  }
  return ruling;
}

static Ruling rule_on_report(Arena *scratch, const Settings *settings, const Request *request) {
  Triage triage = settings->triage;
  // What hangs only under the sanitizers is merely slow. The explorer comes last.
  Strings *workers[] = {&triage.rig.engine.workers, &triage.rig.second.workers};
  for (size_t i = 0; request->kind == REPORT_TIMEOUT && i < COUNT_OF(workers); i++) {
    if (workers[i]->n_items)
      *workers[i] = (Strings){&workers[i]->items[workers[i]->n_items - 1], 1};
  }
  Bytes input = file_read(scratch, request->path, SIZE_MAX);
  const Case *script =
      request->kind == REPORT_MISMATCH || request->kind == REPORT_FIXED ||
              request->kind == REPORT_DEATH
          ? case_unpack(scratch, input.data, input.size)
          : case_from_fuzz_input(scratch, input.data, input.size, triage.rig.engine.dialect);
  if (!script)
    return (Ruling){TRIAGED_UNSURE};
  if (request->kind == REPORT_DEATH)
    return rule_on_earlier_inputs(scratch, settings, script);
  Ruling ruling =
      rule_on_case(scratch, &triage, settings->known, script, request->kind, request->bucket);
  return ruling.result == TRIAGED_PASSES ? rule_on_earlier_inputs(scratch, settings, script)
                                         : ruling;
}

typedef struct {
  const Settings *settings;
  int sockets[2];
} Office;

static int serve(void *context) {
  const Office *office = context;
  close(office->sockets[0]);
  // Ctrl-C must not look like a case that failed to come back.
  setpgid(0, 0);
  signal(SIGCHLD, SIG_DFL);
  Request request;
  while (TEMP_FAILURE_RETRY(recv(office->sockets[1], &request, sizeof request, 0)) > 0) {
    Arena scratch = {0};
    Reply reply = {rule_on_report(&scratch, office->settings, &request)};
    reply.cpu_s = cpu_seconds_so_far();
    arena_free(&scratch);
    send(office->sockets[1], &reply, sizeof reply, MSG_NOSIGNAL);
  }
  return EXIT_CLEAN;
}

// ---- In the campaign ----

static void start(Examiner *examiner) {
  Office office = {examiner->settings};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, office.sockets) != 0)
    fail("cannot make a socket: %s", strerror(errno));
  examiner->pid = child_fork(serve, &office);
  examiner->socket = office.sockets[0];
  close(office.sockets[1]);
}

void examiner_begin(Examiner *examiner, const char *path, ReportKind kind, uint64_t bucket) {
  if (!examiner->pid)
    start(examiner);
  Request request = {.kind = kind, .bucket = bucket};
  snprintf(request.path, sizeof request.path, "%s", path);
  send(examiner->socket, &request, sizeof request, MSG_NOSIGNAL);
  examiner->is_busy = true;
}

bool examiner_poll(Examiner *examiner, Ruling *ruling) {
  Reply reply;
  if (!examiner->is_busy)
    return false;
  ssize_t size = recv(examiner->socket, &reply, sizeof reply, MSG_DONTWAIT);
  if (size < 0 && (errno == EAGAIN || errno == EINTR))
    return false;
  if (size != sizeof reply) {
    ChildEnd end = child_wait(examiner->pid);
    if (end.signal)
      fail("triage died: %s", strsignal(end.signal));
    exit(EXIT_BAD_INPUT); // It has said why.
  }
  *ruling = reply.ruling;
  examiner->cpu_s = reply.cpu_s;
  examiner->is_busy = false;
  return true;
}

void examiner_await(const Examiner *examiner, int milliseconds) {
  poll(&(struct pollfd){examiner->socket, POLLIN}, examiner->is_busy, milliseconds);
}

void examiner_stop(Examiner *examiner) {
  if (!examiner->pid)
    return;
  // Its group may hold a compiler that is building a witness.
  kill(-examiner->pid, SIGKILL);
  kill(examiner->pid, SIGKILL);
  child_wait(examiner->pid);
  close(examiner->socket);
  examiner->pid = 0;
  examiner->is_busy = false;
}
