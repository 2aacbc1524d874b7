// The base's answers to exactly what a session has sent to the engine under test.
//
// The shadow notes everything, the oracles' SQL too, and runs it on a database of the base only
// when it is asked for an answer. So it costs next to nothing until there is a mismatch, and
// never runs a statement twice.
#ifndef PLANFUZZ_HARNESS_SESSION_SHADOW_H
#define PLANFUZZ_HARNESS_SESSION_SHADOW_H

#include "harness/engine/database.h"

typedef struct Shadow Shadow;

// The file is optional.
Shadow *shadow_open(const Engine *leader, Engine *base, Budget budget, const char *database_file);
void shadow_close(Shadow *shadow);

// Returns the statement's serial number. `options` may be NULL.
uint64_t shadow_note_sql(Shadow *shadow, const char *sql, const RunOptions *options);
void shadow_note_switches(Shadow *shadow, uint32_t mask);

// Answers have to be asked for in order, except that to the script's latest own statement.
// Returns NULL for one that has been passed.
const Answer *shadow_answer(Shadow *shadow, Arena *arena, uint64_t serial);

#endif
