// Runs cases on behalf of a campaign: counts them on the board, reports what goes wrong, and lives
// through the engine's crashes.
#ifndef PLANFUZZ_FUZZ_WORKER_RUNNER_H
#define PLANFUZZ_FUZZ_WORKER_RUNNER_H

#include "harness/protocol/board.h"

// Only an explorer's edges go on the board.
void runner_join_campaign(Board *campaign_board, WorkerSlot *own_slot, bool is_explorer);

// Ends the process if it has run all its cases.
void runner_begin_input(void);
// These return whether the case has earned its edges, which are then in the fuzzer's map. One that
// shows a bug, new or old, has not.
bool runner_run_bytes(Bytes input);
// `packed` is the same case, for a report.
bool runner_run_tree(const Case *script, Bytes packed);
// For the case that board_fresh_case makes of the seed.
bool runner_run_fresh(const Case *script, uint64_t seed);

#endif
