// planfuzz's end of the pipe protocol (docs/pipe.md): requests, and replies that keep to it.
//
// Each request returns whether it got such a reply. If not, the driver has been ended, and `fault`
// says why.
#ifndef PLANFUZZ_ENGINES_PIPE_CLIENT_H
#define PLANFUZZ_ENGINES_PIPE_CLIENT_H

#include "engines/pipe/channel.h"
#include "harness/driver/database.h"

typedef struct {
  // One line, as for a crash.
  const char *title;
  // That, and all else that is known.
  const char *report;
  // It did not reply in time, or has abandoned the statement.
  bool is_silence;
} DriverFault;

// Start with only the command set.
typedef struct {
  const char *command;
  Channel channel;
  // How many drivers it has started. A database is lost with the one that opened it.
  unsigned starts;
  int64_t databases_opened;
  DriverFault fault;
  // It is emptied for each request.
  Arena scratch;
} Client;

typedef struct {
  // As engine_release has it.
  int release;
  char name[32];
  char version[32];
} Greeting;

// Starts a driver, in place of any other.
bool client_start(Client *client, Greeting *greeting);
void client_stop(Client *client);

// `seconds` is how long to wait for the reply, and may be infinite.
bool client_open(Client *client, Budget budget, double seconds, int64_t *database);
bool client_close(Client *client, int64_t database, double seconds);

typedef struct {
  bool in_transaction;
  int64_t changes;
  int64_t total_changes;
  int64_t last_rowid;
} ConnectionState;

typedef struct {
  int64_t database;
  const char *sql;
  // One row, or none.
  Rows parameters;
  // Its `steps` are the statement's.
  Budget budget;
  double seconds;
} RunRequest;

// What an engine that counts no steps gets instead of so many.
double seconds_for_steps(uint64_t steps);
bool client_run(Client *client, Arena *arena, RunRequest request, Answer *answer,
                ConnectionState *state);

#endif
