// A database of a driver on which single things are tried, for its survey and for its author. It
// outlives the driver's faults.
#ifndef PLANFUZZ_ENGINES_PIPE_TRYOUT_H
#define PLANFUZZ_ENGINES_PIPE_TRYOUT_H

#include "engines/pipe/client.h"

typedef struct {
  Client *client;
  Arena *arena;
  int64_t database;
  // After the latest statement.
  ConnectionState state;
  // Its title is NULL unless the driver has failed. Nothing more is sent then.
  DriverFault fault;
} Tryout;

// It starts a driver if none is running.
Tryout tryout_open(Arena *arena, Client *client);
void tryout_close(Tryout *tryout);

// Of the request, only the SQL need be set. A fault gives STATUS_UNEXPECTED, and its title.
Answer tryout_send(Tryout *tryout, RunRequest request);
// Runs each line, up to the first that fails. Returns the last answer.
Answer tryout_run(Tryout *tryout, const char *lines);
// Sends a query that would take hours, with a small budget.
Answer tryout_interrupt(Tryout *tryout);

// Its rows as SQL literals, with "; " between them, or its error.
const char *answer_as_text(Arena *arena, const Answer *answer);

#endif
