// What a campaign and its workers tell each other: one shared mapping, and a folder of cases.
//
// A worker is started with PLANFUZZ_BOARD (the path of the mapping) and PLANFUZZ_SLOT (its index).
// Everything it counts is on the board at once, so it can be killed at any moment without loss.
#ifndef PLANFUZZ_HARNESS_PROTOCOL_BOARD_H
#define PLANFUZZ_HARNESS_PROTOCOL_BOARD_H

#include "grammar/generate/generate.h"
#include "harness/protocol/aim.h"
#include "harness/protocol/report_kind.h"
#include "harness/session/session.h"

#include <limits.h>

enum {
  MAX_EDGES = 1 << 20,
  LETHAL_HASHES = 1 << 23,
  REMEMBERED_INPUTS = 64,
  // One SQL statement that takes this long has escaped the step budget.
  HANG_SECONDS = 10,
  SANITIZED_HANG_SECONDS = 40,
  // How a worker exits when it has reported a crash and needs a fresh process.
  EXIT_RESTART = 64,
};

typedef enum { FEEDBACK_NONE, FEEDBACK_EDGES } FeedbackLevel;

typedef struct {
  // A fresh case is not packed: its size is then 0, and its seed stands for it.
  uint64_t fresh_seed;
  size_t size;
  uint8_t bytes[MAX_FUZZ_INPUT_BYTES];
} WorkerInput;

typedef struct {
  Stats stats;
  // The worker exits once `stats.cases` has reached this.
  uint64_t case_limit;
  // Inputs begun.
  uint64_t inputs;
  // Whether the fuzzer is still running the corpus that it started with, and has made nothing new.
  bool is_loading;
  // Tells an explorer to pass over the rest of that corpus.
  bool skips_corpus;
  // An earlier process in this slot failed outside the engine, which any old input may have caused.
  bool has_failed;
  // Tells the process to make way for a fresh one, since it may have damaged itself.
  bool must_restart;
  Activity activity;
  // Spent on putting mismatches into buckets, which counts as triage.
  double bucket_s;
  // Whether `input` is running.
  bool busy;
  WorkerInput input;
  // A ring of those that this process has run, and how many there have been. A bug may need them
  // to show itself again.
  WorkerInput remembered[REMEMBERED_INPUTS];
  size_t inputs_remembered;
  // The latest whose crash this process has lived through. Its size is 0 if there is none.
  WorkerInput survived;
} WorkerSlot;

// Packed cases in files named 0, 1 and so on.
typedef struct {
  char path[PATH_MAX];
  size_t count;
} SeedFolder;

typedef struct {
  OracleSet oracles;
  FeedbackLevel feedback;
  Area focus;
  // Use board_mutation: this one's pointer is good only in the campaign's process.
  Dialect dialect;
  Vocabulary vocabulary;
  // From the user's scripts and database, and from the tests of the engine's checkout.
  SeedFolder user_seeds;
  SeedFolder suite_seeds;
  unsigned user_seed_percent;
  // As in Rig. Slowdowns that fail nothing are reported only until there are a few.
  double slowdown_ratio;
  bool slowdowns_fail;
  uint64_t slowdowns_reported;
  char inbox[PATH_MAX];
  // The second engine as a shared library, or "". The sanitized build loads its own.
  char second[PATH_MAX];
  char sanitized_second[PATH_MAX];
  bool second_is_base;
  size_t edge_count;
  // A byte for each edge, nonzero once any worker has reached it.
  uint64_t reached[MAX_EDGES / sizeof(uint64_t)];
  // A bit for each input that has crashed or hung, by hash. A worker that starts again passes over
  // these, or one bad file in the corpus would stop it for ever.
  uint8_t lethal[LETHAL_HASHES / CHAR_BIT];
  Aim aim;
  WorkerSlot slots[];
} Board;

MutationOptions board_mutation(Arena *arena, const Board *board, uint64_t seed);
// The case that a seed stands for.
Case *board_fresh_case(Arena *arena, const Board *board, uint64_t seed);
Bytes board_input(Arena *arena, const Board *board, const WorkerSlot *slot);
void worker_input_copy(WorkerInput *to, const WorkerInput *from);
// Call it once the slot's input has run.
void board_remember_input(WorkerSlot *slot);
// The case with `earlier` ones: any that the process has survived, and at most `count` of the
// latest.
Case *board_with_history(Arena *arena, const Board *board, const WorkerSlot *slot,
                         const Case *script, size_t count);

// `counters` has a byte for each edge.
void board_add_edges(Board *board, const uint8_t *counters, size_t count);
size_t board_count_edges(const Board *board);
void board_mark_lethal(Board *board, const WorkerSlot *slot);
bool board_is_lethal(const Board *board, const WorkerSlot *slot);

#endif
