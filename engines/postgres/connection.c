#include "engines/postgres/connection.h"

#include "engines/pipe/death.h"
#include "harness/isolate/process.h"
#include "harness/protocol/mapped_file.h"

#include <err.h>
#include <fcntl.h>
#include <stdlib.h>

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

static Reply exchange(Connection *connection, Text *request) {
  Reply reply = {0};
  text_add(request, "\n");
  channel_send(&connection->channel, request);
  return channel_receive(&connection->channel, PATIENCE, &reply.rest) == HEARD_LINE ? reply
                                                                                    : (Reply){0};
}

void connection_start(Connection *connection, const char *home) {
  Arena scratch = {0};
  // The path stays out of the command, so that nothing in it needs quoting.
  setenv("PLANFUZZ_POSTGRES", home, true);
  channel_open(&connection->channel, "exec \"$PLANFUZZ_POSTGRES/serve\"");
  connection->cases = 0;
  connection->switches = 0;
  Text call = {.arena = &scratch};
  text_add(&call, "SELECT planfuzz.serve()");
  Reply greeting = exchange(connection, &call);
  arena_free(&scratch);
  if (!greeting.rest) {
    channel_close(&connection->channel);
    errx(EXIT_REFUSED, "PostgreSQL does not start:\n%s", connection->channel.log);
  }
  take_field(&greeting);
  const char *path = take_field(&greeting);
  unmap_file(connection->edges);
  connection->edges = *path ? map_file(path, O_RDONLY) : (Bytes){0};
}

void connection_stop(Connection *connection) {
  if (channel_is_open(&connection->channel))
    channel_close(&connection->channel);
}

Reply connection_ask(Connection *connection, const Engine *engine, Text *request, bool survives) {
  static Arena arena;
  if (!channel_is_open(&connection->channel))
    return (Reply){0};
  engine_enter(engine);
  Reply reply = exchange(connection, request);
  if (!reply.rest) {
    channel_awaits_exit(&connection->channel);
    int status = channel_close(&connection->channel);
    arena_reset(&arena);
    const char *log = connection->channel.log, *title = death_title(&arena, log, status);
    // No one will close the database that has it.
    connection->is_in_use = survives;
    if (!survives)
      engine_crashed(title, arena_format(&arena, "%s\n%s", title, log));
  }
  engine_leave();
  return reply;
}
