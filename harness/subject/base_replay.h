// The base's answers to exactly what a session has sent to the engine under test.
//
// The replay notes everything, the oracles' SQL too, and runs it on a database of the base only
// when it is asked for an answer. So it costs next to nothing until there is a mismatch, and
// never runs a statement twice.
#ifndef PLANFUZZ_HARNESS_SUBJECT_BASE_REPLAY_H
#define PLANFUZZ_HARNESS_SUBJECT_BASE_REPLAY_H

#include "harness/driver/database.h"
#include "harness/subject/options.h"

typedef struct BaseReplay BaseReplay;

// Both must last until it is closed.
BaseReplay *base_replay_open(Arena *arena, const SessionOptions *options);
void base_replay_close(BaseReplay *base_replay);

// Returns the statement's serial number. `options` may be NULL.
uint64_t base_replay_note_sql(BaseReplay *base_replay, const char *sql, const RunOptions *options);
void base_replay_note_switches(BaseReplay *base_replay, SwitchSet mask);

// Answers have to be asked for in order, except that to the script's latest own statement.
// Returns NULL for one that has been passed.
const Answer *base_replay_answer(BaseReplay *base_replay, Arena *arena, uint64_t serial);
// The base's database, once it has been sent all that the engine has.
Database *base_replay_catch_up(BaseReplay *base_replay);

#endif
