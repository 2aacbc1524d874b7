#include "engines/postgres/connection.h"

#include "engines/postgres/postgres.h"
#include "harness/isolate/process.h"
#include "harness/protocol/mapped_file.h"

#include <err.h>
#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

// The backend limits its own CPU time, and the watchdog sees to one that sleeps.
static const Patience PATIENCE = {.seconds = 86400, .line_bytes = SIZE_MAX / 4};

char *take_field(Reply *reply) {
  char *field = reply->rest ? strsep(&reply->rest, "\t") : NULL,
       *out = field ? strchr(field, '\\') : NULL;
  if (!out)
    return field ? field : "";
  for (const char *in = out; *in; in++, out++) {
    bool is_escape = *in == '\\' && in[1];
    in += is_escape;
    *out = (char)(is_escape && *in == 't' ? '\t' : is_escape && *in == 'n' ? '\n' : *in);
  }
  *out = '\0';
  return field;
}

uint64_t take_number(Reply *reply) {
  return strtoull(take_field(reply), NULL, 10);
}

void add_field(Text *request, const char *text) {
  text_add(request, "\t");
  for (size_t run = 0; text_add_bytes(request, text, run = strcspn(text, "\t\n\\")), text[run];
       text += run + 1)
    text_add(request, text[run] == '\t' ? "\\t" : text[run] == '\n' ? "\\n" : "\\\\");
}

// ---- Sharing a core ----

// The two processes take turns, and to wake one on another core takes as long as a small query. So
// they stay on one, and now and then let the scheduler choose it again.
enum { EXCHANGES_ON_A_CORE = 500 };

static cpu_set_t allowed_cores;

static void hold_core(Connection *connection) {
  if (!CPU_COUNT(&allowed_cores))
    sched_getaffinity(0, sizeof allowed_cores, &allowed_cores);
  cpu_set_t one = {0};
  CPU_SET(sched_getcpu(), &one);
  sched_setaffinity(0, sizeof one, &one);
  sched_setaffinity(connection->backend, sizeof one, &one);
}

void connection_rest(Connection *connection) {
  sched_setaffinity(0, sizeof allowed_cores, &allowed_cores);
  connection->exchanges = 0;
}

static void keep_to_a_core(Connection *connection) {
  if (connection->exchanges++ == 0)
    hold_core(connection);
  else if (connection->exchanges > EXCHANGES_ON_A_CORE)
    connection_rest(connection);
}

// ---- Lines ----

static Reply receive(Connection *connection, Patience patience) {
  Reply reply = {0};
  return channel_receive(&connection->channel, patience, &reply.rest) == HEARD_LINE ? reply
                                                                                    : (Reply){0};
}

static Reply exchange(Connection *connection, const Text *lines) {
  channel_send(&connection->channel, lines);
  return receive(connection, PATIENCE);
}

void connection_start(Connection *connection, const char *home) {
  static const char call[] = "SELECT planfuzz.serve()\n";
  // The path stays out of the command, so that nothing in it needs quoting.
  setenv("PLANFUZZ_POSTGRES", home, true);
  channel_open(&connection->channel, "exec \"$PLANFUZZ_POSTGRES/serve\"");
  if (connection->speaker)
    munmap(connection->speaker, sizeof(pid_t));
  *(connection->speaker = shared_memory(sizeof(pid_t))) = getpid();
  arena_reset(&connection->arena);
  connection->requests = (Text){.arena = &connection->arena};
  connection->cases = connection->exchanges = connection->switches = 0;
  Reply greeting = exchange(connection, &(Text){.bytes = (char *)call, .length = strlen(call)});
  if (!greeting.rest) {
    channel_close(&connection->channel);
    errx(EXIT_REFUSED, "PostgreSQL does not start:\n%s", connection->channel.log);
  }
  take_field(&greeting);
  connection->backend = (pid_t)take_number(&greeting);
  const char *path = take_field(&greeting);
  unmap_file(connection->edges);
  connection->edges = *path ? map_file(path, O_RDONLY) : (Bytes){0};
}

void connection_stop(Connection *connection) {
  if (channel_is_open(&connection->channel))
    channel_close(&connection->channel);
}

// ---- Forks ----

static bool end_fork(Connection *connection) {
  Patience patience = {.seconds = 10, PATIENCE.line_bytes};
  Reply reply = {0};
  channel_send(&connection->channel, &(Text){0});
  kill(connection->backend, SIGNAL_TO_RESUME);
  do
    reply = receive(connection, patience);
  while (reply.rest && *reply.rest != REPLY_RESUMED);
  return reply.rest;
}

// Returns whether the backend, or a new fork of it, now listens to this process.
static bool take_turn(Connection *connection) {
  pid_t self = getpid(), owner = connection->channel.owner;
  if (*connection->speaker == self)
    return true;
  if (*connection->speaker != owner && !end_fork(connection))
    return false;
  *connection->speaker = self;
  return self == owner ||
         exchange(connection, &(Text){.bytes = (char[]){REQUEST_FORK, '\n'}, .length = 2}).rest;
}

// ---- Requests ----

Text *connection_request(Connection *connection, char letter) {
  Text *requests = &connection->requests;
  text_add(requests, requests->length ? "\n" : "");
  text_add_bytes(requests, &letter, 1);
  return requests;
}

static void report_death(Connection *connection, bool survives) {
  static Arena arena;
  if (!channel_is_open(&connection->channel))
    _exit(EXIT_FAILURE);
  connection_rest(connection);
  channel_awaits_exit(&connection->channel);
  int status = channel_close(&connection->channel);
  arena_reset(&arena);
  const char *log = connection->channel.log, *title = postgres_death_title(&arena, log, status);
  // No one will close the database that has it.
  connection->is_in_use = survives;
  if (!survives)
    engine_crashed(title, arena_format(&arena, "%s\n%s", title, log));
}

Reply connection_ask(Connection *connection, const Engine *engine, bool survives) {
  text_add(&connection->requests, "\n");
  Text lines = connection->requests;
  connection->requests.length = 0;
  if (!connection->channel.keeper)
    return (Reply){0};
  engine_enter(engine);
  keep_to_a_core(connection);
  Reply reply = take_turn(connection) ? exchange(connection, &lines) : (Reply){0};
  if (!reply.rest || *reply.rest == REPLY_FORK_DIED)
    report_death(connection, survives);
  engine_leave();
  return reply;
}
