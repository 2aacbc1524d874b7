// Runs the script again on a database of its own, so that a fault cannot touch the session's.
#ifndef PLANFUZZ_ENGINES_SQLITE_ORACLES_FAULT_REPLAY_H
#define PLANFUZZ_ENGINES_SQLITE_ORACLES_FAULT_REPLAY_H

#include "harness/subject/follower.h"

// Contents have a line of text for each object of main, each row, and each line of
// integrity_check. Statistics and a virtual table's own tables are left out.
typedef struct {
  Answer answer;
  // What the same connection then reads. Nothing, after a loss of power.
  Rows at_once;
  Rows after_reopening;
} Aftermath;

// Notes the statements that a replay has to run first.
extern const Follower REPLAY_FOLLOWER;

// How many statements those are. 0 if there can be none: the script is not on a
// file, is long, or has had parameters or a second connection.
size_t replay_length(const Subject *subject);

// Without `runs_statement`, it stops before the statement under test.
Aftermath replay_with_fault(const Subject *subject, Arena *arena, Engine *engine,
                            bool runs_statement, Fault fault);

#endif
