#include "harness/isolate/job.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

// In shared memory.
struct JobProgress {
  Activity activity;
  volatile size_t statement;
};

// ---- The transport ----

// It has no padding, which MemorySanitizer would refuse to send.
typedef struct {
  enum { PACKET_BYTES, PACKET_RESULT } kind;
  int32_t result;
  // Of the bytes that follow.
  uint64_t size;
} Packet;

// Anything larger comes from a child whose memory is damaged.
enum { LARGEST_MESSAGE = 1 << 30 };

// `sends` chooses the direction. Returns false once the other side has gone.
static bool transfer(int socket, bool sends, void *data, size_t size) {
  for (size_t done = 0; done < size;) {
    char *rest = (char *)data + done;
    ssize_t count = TEMP_FAILURE_RETRY(sends ? send(socket, rest, size - done, MSG_NOSIGNAL)
                                             : recv(socket, rest, size - done, 0));
    if (count <= 0)
      return false;
    done += (size_t)count;
  }
  return true;
}

static void send_packet(int socket, Packet packet, const void *data) {
  if (transfer(socket, true, &packet, sizeof packet))
    transfer(socket, true, (void *)data, packet.size);
}

// It empties the arena first.
static bool receive_packet(int socket, Arena *arena, Packet *packet, Bytes *bytes) {
  arena_reset(arena);
  if (!transfer(socket, false, packet, sizeof *packet) || packet->size > LARGEST_MESSAGE)
    return false;
  *bytes = (Bytes){arena_alloc(arena, packet->size + 1), packet->size};
  return transfer(socket, false, bytes->data, bytes->size);
}

// ---- In the child ----

void job_send(const JobChild *child, const void *data, size_t size) {
  send_packet(child->socket, (Packet){PACKET_BYTES, .size = size}, data);
}

static void prepare_child(const JobServer *server) {
  const Job *job = &server->job;
  if (job->is_silent) {
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
  }
  engines_report_to(&server->progress->activity);
  if (job->prepare)
    job->prepare();
  if (job->on_hang)
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = job->on_hang}, NULL);
}

typedef struct {
  const JobServer *server;
  int socket;
} ServerEnd;

static int serve(void *context) {
  const ServerEnd *end = context;
  const JobServer *server = end->server;
  close(server->socket);
  prepare_child(server);
  Arena arena = {0};
  JobChild child = {&arena, {0}, server->job.context, &server->progress->statement, end->socket};
  for (Packet packet; receive_packet(child.socket, &arena, &packet, &child.request);) {
    int result = server->job.run(&child);
    fflush(NULL);
    send_packet(child.socket, (Packet){PACKET_RESULT, result}, NULL);
  }
  return 0;
}

// ---- In the parent ----

static void start_child(JobServer *server) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    err(EXIT_REFUSED, "cannot make a socket");
  server->parent = getpid();
  server->socket = ends[0];
  server->progress = shared_memory(sizeof(JobProgress));
  server->pid = child_fork(serve, &(ServerEnd){server, ends[1]});
  close(ends[1]);
}

static void forget_child(JobServer *server) {
  close(server->socket);
  munmap(server->progress, sizeof(JobProgress));
  arena_free(&server->messages);
  *server = (JobServer){server->job};
}

void job_server_stop(JobServer *server) {
  if (server->pid && server->parent == getpid())
    child_kill(server->pid);
  if (server->pid)
    forget_child(server);
}

void job_begin(JobServer *server, Bytes request) {
  // A fork of the parent, such as AFL++ makes, needs a child of its own.
  if (!server->pid || server->parent != getpid()) {
    job_server_stop(server);
    start_child(server);
  }
  server->progress->statement = 0;
  server->is_busy = true;
  send_packet(server->socket, (Packet){PACKET_BYTES, .size = request.size}, request.data);
}

static JobEnd cut_short(JobServer *server, JobEnding how) {
  JobEnd end = {how, .child = child_kill(server->pid)};
  end.statement = server->progress->statement;
  end.runner = server->progress->activity.runner;
  forget_child(server);
  return end;
}

// Takes one packet, which must be on its way. Returns whether the job has ended.
static bool hear(JobServer *server, JobEnd *end) {
  Packet packet;
  Bytes message;
  if (!receive_packet(server->socket, &server->messages, &packet, &message)) {
    *end = cut_short(server, JOB_DIED);
  } else if (packet.kind == PACKET_RESULT) {
    *end = (JobEnd){JOB_DONE, packet.result, server->progress->statement};
    server->is_busy = false;
  } else if (server->job.listen) {
    server->job.listen(message, server->job.context);
  }
  return !server->is_busy;
}

bool job_await(const JobServer *server, int milliseconds) {
  return poll(&(struct pollfd){server->socket, POLLIN}, server->is_busy, milliseconds) > 0;
}

bool job_poll(JobServer *server, JobEnd *end) {
  while (job_await(server, 0)) {
    if (hear(server, end))
      return true;
  }
  return false;
}

static JobEnd end_hung_job(JobServer *server, const Watchdog *watchdog) {
  enum { SIGNAL_INTERVAL_MS = 7, MOST_SIGNALS = 300 };
  for (int i = 0; server->job.on_hang && i < MOST_SIGNALS; i++) {
    kill(server->pid, SIGALRM);
    if (job_await(server, SIGNAL_INTERVAL_MS))
      break;
  }
  JobEnd end = cut_short(server, JOB_HUNG);
  end.was_asleep = watchdog->is_asleep;
  return end;
}

// A short limit needs frequent checks.
static int check_interval_ms(TimeLimits limits) {
  enum { LONGEST_MS = 100, CHECKS_IN_A_LIMIT = 4 };
  double limit_ms = 1000 * (limits.hang_s > 0 ? limits.hang_s : INFINITY);
  return (int)fmin(LONGEST_MS, ceil(limit_ms / CHECKS_IN_A_LIMIT));
}

JobEnd job_finish(JobServer *server) {
  const Job *job = &server->job;
  int interval_ms = check_interval_ms(job->limits);
  Watchdog watchdog = watchdog_start(server->pid, &server->progress->activity, job->limits);
  for (JobEnd end; !job->is_cancelled || !job->is_cancelled();) {
    if (job_await(server, interval_ms)) {
      if (hear(server, &end))
        return end;
      continue;
    }
    Alarm alarm = watchdog_check(&watchdog, interval_ms / 1000.0);
    if (alarm != WATCHDOG_QUIET)
      return alarm == WATCHDOG_HUNG ? end_hung_job(server, &watchdog)
                                    : cut_short(server, JOB_TOO_SLOW);
  }
  return cut_short(server, JOB_CANCELLED);
}

JobEnd job_run(Job job) {
  JobServer server = {job};
  job_begin(&server, (Bytes){0});
  JobEnd end = job_finish(&server);
  job_server_stop(&server);
  return end;
}
