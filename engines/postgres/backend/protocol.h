// What the driver and the backend's extension say to each other: a line each way, of fields with
// tabs between them. In a field, a backslash goes before "t", "n" or another backslash.
//
// A request is its letter and then its fields. The backend greets with REPLY_DONE, its process ID
// and the path of a file, which is "" unless it counts edges. After each REQUEST_RUN, that file has
// a byte for each edge, which is nonzero if the statement took it.
#ifndef PLANFUZZ_ENGINES_POSTGRES_BACKEND_PROTOCOL_H
#define PLANFUZZ_ENGINES_POSTGRES_BACKEND_PROTOCOL_H

#include <signal.h>

// These have no reply.
enum {
  // Starts a subtransaction. A case is the first level, and its own transactions lie above that.
  REQUEST_PUSH = 'p',
  // Each ends as many levels as its field says.
  REQUEST_COMMIT = 'c',
  REQUEST_ABORT = 'a',
  // The settings that the statements from now on run under: a name and a value for each.
  REQUEST_SETTINGS = 's',
  // For a flip build, until REQUEST_BRANCHES: the branch to flip, which only a fork does; how many
  // conditions may be evaluated before the process exits; and whether to list the branches taken.
  REQUEST_FLIP = 'f',
};

enum {
  // The most steps, the most values, the most milliseconds of CPU time, and the SQL.
  REQUEST_RUN = 'r',
  // Its reply is REPLY_DONE alone.
  REQUEST_NOTHING = 'n',
  // Its reply is REPLY_DONE, what is left of the conditions, and each branch that was listed: its
  // number, the kind of its operands and, unless that is 0, those two.
  REQUEST_BRANCHES = 'b',
  // A fork of the backend replies with REPLY_DONE, and takes the requests from then on.
  REQUEST_FORK = 'k',
};

// The backend sends the first line if its fork dies. On the signal, it ends the fork, drops what
// that has not read, sends the second line, and goes on as it was before.
enum { REPLY_FORK_DIED = 'G', REPLY_RESUMED = 'R', SIGNAL_TO_RESUME = SIGWINCH };

// The nodes of a plan that a setting can talk the planner out of.
enum {
  NODE_SCAN_BESIDE_INDEX = 1 << 0,
  NODE_INDEX_ONLY_SCAN = 1 << 1,
  NODE_BITMAP_SCAN = 1 << 2,
  NODE_HASHED_GROUPS = 1 << 3,
  NODE_MATERIAL = 1 << 4,
  NODE_MEMOIZE = 1 << 5,
  NODE_MERGE_JOIN = 1 << 6,
  NODE_HASH_JOIN = 1 << 7,
};

// A reply to REQUEST_RUN has these first: its letter, the steps, the shape of the plan, and which
// of those nodes it has.
enum {
  // Then whether it wrote, whether it called a volatile function, the rows that it processed, a
  // count and that many names of relations
  // whose definitions changed, the width of a row, and each value.
  REPLY_DONE = 'D',
  // Then the SQLSTATE and the message.
  REPLY_ERROR = 'E',
};

// A value is one of these, the number of those that it equals (or 0), a colon, and its text.
enum {
  FIELD_NULL = 'n',
  FIELD_INTEGER = 'i',
  FIELD_REAL = 'f',
  FIELD_DECIMAL = 'd',
  FIELD_TEXT = 't'
};

// Stands for the name of every relation.
#define EVERY_RELATION "*"

// The replies go here, since the backend prints to its standard output.
enum { BACKEND_REPLIES = 3 };

#endif
