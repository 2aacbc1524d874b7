// planfuzz's extension of PostgreSQL. recipe/ compiles it for each engine, with that one's headers.
//
// `postgres --single` calls planfuzz.serve(), which never returns, and answers requests
// (protocol.h). All that it runs lies in one transaction, which is never committed.
#ifndef PLANFUZZ_ENGINES_POSTGRES_BACKEND_BACKEND_H
#define PLANFUZZ_ENGINES_POSTGRES_BACKEND_BACKEND_H

// clang-format off
#include <postgres.h>
// clang-format on

#include "protocol.h"

#include <fmgr.h>
#include <lib/stringinfo.h>
#include <tcop/dest.h>

// ---- budget.c ----

// A step is a call of a plan's node, or a row that its filter tests. Those do not count the time in
// functions or in the planner, so CPU time is limited too. Neither depends on the machine's load.
void budget_install(void);
void budget_begin(uint64 most_steps, uint64 most_milliseconds);
void budget_end(void);
uint64 steps_taken(void);
// A hash of the plans that have been started since the beginning.
uint64 plan_shape(void);
// The NODE_ bits of those plans.
unsigned avoidable_nodes(void);

// ---- edges.c ----

// Returns the path of the file that edges_publish writes, or "" if the server counts no edges.
const char *edges_open(void);
// Puts there the counts since the call before.
void edges_publish(void);

// ---- flips.c. On any other build than a flip build, only the first may be called. ----

enum { MOST_BRANCHES = 1 << 17 };

void flips_install(void);
void flips_begin(uint32 branch, uint64 most_conditions, bool lists);
// Adds the fields of the reply to REQUEST_BRANCHES.
void flips_end(StringInfo reply);

// ---- forks.c ----

extern bool is_fork;
// Returns the letter to reply with: at once in the fork, and here once that has been ended.
char fork_backend(void);

// ---- serve.c ----

void send_bytes(const char *bytes, size_t count);

// ---- rows.c ----

// Adds a tab, and the text with its escapes.
void add_field(StringInfo line, const char *text);
// It adds the width and then the values to `fields`, and raises an error past `most_values`.
DestReceiver *row_receiver(StringInfo fields, uint64 most_values);

// ---- confine.c ----

// From now on, statements run as an ordinary role, which they cannot leave.
void confine_scripts(void);

#endif
