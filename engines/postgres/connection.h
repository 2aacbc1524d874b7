// A backend in a process of its own, and the lines that go to it and come back
// (backend/protocol.h).
//
// A fork of this process may go on with a database that was open, while its parent waits. It then
// talks to a fork of the backend, and exits with a failure if that dies.
#ifndef PLANFUZZ_ENGINES_POSTGRES_CONNECTION_H
#define PLANFUZZ_ENGINES_POSTGRES_CONNECTION_H

#include "engines/pipe/channel.h"
#include "engines/postgres/backend/protocol.h"
#include "grammar/tree/wire.h"
#include "harness/driver/driver.h"

// A zeroed one has no backend.
typedef struct {
  Channel channel;
  pid_t backend;
  // The process that has talked to it last, in memory that forks share.
  pid_t *speaker;
  // The requests that have not been sent.
  Arena arena;
  Text requests;
  size_t exchanges;
  // How many cases it has had, each of which leaves something behind.
  size_t cases;
  // Those that it runs statements under.
  SwitchSet switches;
  bool is_in_use;
  // What its latest statement has taken (backend/protocol.h). Empty if it counts no edges.
  Bytes edges;
} Connection;

// The fields of a reply that have not been taken. They last until the next request.
typedef struct {
  char *rest;
} Reply;

// With its escapes taken out. It is "" if there are no more.
char *take_field(Reply *reply);
uint64_t take_number(Reply *reply);
void add_field(Text *request, const char *text);

// `home` is the folder that the recipe has made. Ends the process if the backend does not start.
void connection_start(Connection *connection, const char *home);
void connection_stop(Connection *connection);

// Begins a request, to which the caller adds the fields. It waits to be sent with the next that has
// a reply.
Text *connection_request(Connection *connection, char letter);
// Sends the requests, of which the last must have a reply. If the backend dies, that is a crash of
// the engine (engine_crashed). With `survives`, the reply's `rest` is NULL instead.
Reply connection_ask(Connection *connection, const Engine *engine, bool survives);
// Lets this process run on any core again.
void connection_rest(Connection *connection);

#endif
