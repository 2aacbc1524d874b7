// What a campaign and its workers tell each other: one shared mapping, and a folder of cases.
//
// A worker is started with PLANFUZZ_BOARD (the path of the mapping) and PLANFUZZ_SLOT (its index).
// Everything it counts is on the board at once, so it can be killed at any moment without loss.
#ifndef PLANFUZZ_HARNESS_PROTOCOL_BOARD_H
#define PLANFUZZ_HARNESS_PROTOCOL_BOARD_H

#include "grammar/tree/wire.h"
#include "harness/session/feedback.h"
#include "harness/session/session.h"

#include <inttypes.h>
#include <limits.h>

enum {
  MAX_EDGES = 1 << 20,
  LETHAL_HASHES = 1 << 23,
  // One SQL statement that takes this long has escaped the step budget.
  HANG_SECONDS = 10,
  SANITIZED_HANG_SECONDS = 40,
  // How a worker exits when it has reported a crash and needs a fresh process.
  EXIT_RESTART = 64,
  // How `worker --triage` exits when the case runs to its end.
  EXIT_NO_CRASH = 65,
};

// A file in the inbox: kind, bucket, slot and the input's number. The kind is "mismatch" (the case
// names its check), "crash" or "timeout" (the input as the fuzzer made it).
#define INBOX_NAME "%s-%016" PRIx64 "-%d-%012" PRIu64

typedef struct {
  Stats stats;
  // The worker exits once `stats.cases` has reached this.
  uint64_t case_limit;
  // Inputs begun.
  uint64_t inputs;
  // An explorer passes over its inputs until `inputs` has exceeded this.
  uint64_t last_skipped;
  // Goes up with each piece of SQL sent.
  uint64_t heartbeat;
  // Spent on putting mismatches into buckets, which counts as triage.
  uint64_t bucket_nanoseconds;
  // Whether `input` is running.
  bool busy;
  size_t input_size;
  uint8_t input[MAX_FUZZ_INPUT_BYTES];
} WorkerSlot;

typedef struct {
  OracleSet oracles;
  FeedbackLevel feedback;
  char inbox[PATH_MAX];
  // A shared library, or "".
  char reference[PATH_MAX];
  size_t edge_count;
  // A byte for each edge, nonzero once any worker has reached it.
  uint64_t reached[MAX_EDGES / sizeof(uint64_t)];
  // A bit for each input that has crashed or hung, by hash. A worker that starts again passes over
  // these, or one bad file in the corpus would stop it for ever.
  uint8_t lethal[LETHAL_HASHES / CHAR_BIT];
  WorkerSlot slots[];
} Board;

void board_mark_lethal(Board *board, const WorkerSlot *slot);
bool board_is_lethal(const Board *board, const WorkerSlot *slot);

#endif
