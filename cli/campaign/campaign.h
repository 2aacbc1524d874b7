// A fuzzing campaign. One process supervises three kinds of work, which share `jobs` cores:
//
//   explorers    fuzz, on one corpus (explorers.c)
//   sanitizers   run each input that the explorers keep on the sanitized build (sanitizers.c)
//   triage       turns what both report into findings (triage_queue.c)
//
// An explorer is paused for as long as its core is lent to other work.
#ifndef PLANFUZZ_CLI_CAMPAIGN_CAMPAIGN_H
#define PLANFUZZ_CLI_CAMPAIGN_CAMPAIGN_H

#include "cli/campaign/backlog.h"
#include "cli/findings/known_causes.h"
#include "cli/system/child.h"
#include "harness/protocol/board.h"

typedef struct {
  const char *out;
  // As given to --sqlite, but a path is absolute. "" for the distribution's.
  const char *source;
  // "address", "none", or "both" for the two tiers.
  const char *sanitizer;
  bool uses_afl;
  bool counts_runs;
  double seconds;
  uint64_t runs;
  size_t jobs;
  uint32_t seed;
  FeedbackLevel feedback;
  // Workers. The second is NULL unless there are two tiers.
  const char *explorer;
  const char *sanitized;
  Triage triage;
  KnownCases known;
} Settings;

// A process that has a slot on the board.
typedef struct {
  // 0 while none is running.
  pid_t pid;
  int index;
  WorkerSlot *slot;
  bool paused;
  unsigned starts;
  unsigned failures_in_a_row;
  uint64_t inputs_at_start;
  // For the watchdog.
  uint64_t last_heartbeat;
  double silent_s;
  // A sanitizer's files.
  size_t batch_start;
  size_t batch_size;
} Worker;

// Of a kind of work: how long it has held cores, and the CPU time of its finished processes.
typedef struct {
  double core_s;
  double cpu_s;
} Spending;

typedef struct {
  Worker *workers;
  size_t n_workers;
  // Names in the corpus. Those before `next` have been handed out.
  Strings queue;
  size_t next;
  // The set of names that are in the queue or done.
  json_t *noticed;
  // Lists those done, for later runs on the same engine.
  const char *log;
  Spending spent;
} Sanitizers;

typedef struct {
  Backlog backlog;
  // The process at work, or 0, and its case.
  pid_t pid;
  Bucket *bucket;
  WaitingCase current;
  size_t done;
  size_t unconfirmed;
  Spending spent;
  // The part of `spent.core_s` that went on crashes and hangs.
  double crash_core_s;
} TriageQueue;

// Which cases triage may begin.
typedef enum { ADMIT_NONE, ADMIT_MISMATCHES, ADMIT_ALL } Admission;

typedef struct {
  Settings settings;
  Arena *arena;
  // Reset at every tick.
  Arena scratch;
  const char *corpus;
  size_t corpus_size;
  Board *board;
  const char *board_path;
  Worker *explorers;
  // The set of files in AFL++'s queues that have been copied to the corpus.
  json_t *afl_copied;
  Sanitizers sanitizers;
  TriageQueue triage;
  Findings findings;
  // The summary.json of the runs before, or NULL.
  json_t *earlier;
  json_t *timeline;
  // The time spent fuzzing in this run, and the CPU time that had gone before it began.
  double elapsed_s;
  double setup_cpu_s;
} Campaign;

// Runs it to its end or to Ctrl-C, in a folder that is locked and has a corpus. Returns the exit
// status.
int campaign_run(Arena *arena, const Settings *settings);

// Seconds of fuzzing since the folder's first run began.
double campaign_clock(const Campaign *campaign);

// ---- workers.c ----

// A zeroed board, but with no limit on cases. Sets `*path` to the value for PLANFUZZ_BOARD.
Board *board_create(Arena *arena, size_t slots, const char **path);

void worker_start(Campaign *campaign, Worker *worker, Strings argv, Strings environment);
// Returns whether it has just ended, and if so fills `end`. Reports the input of one that has died
// or has not sent SQL for `hang_seconds`, and fails if workers keep dying for no input's fault.
bool worker_poll(Campaign *campaign, Worker *worker, double tick_s, int hang_seconds,
                 ChildEnd *end);
void worker_set_paused(Worker *worker, bool paused);
// Ends it at once. Nothing is reported.
ChildEnd worker_kill(Worker *worker);

// ---- explorers.c ----

// Starts, watches and pauses explorers, so that at most `cores` of them run.
void explorers_tend(Campaign *campaign, size_t cores, double tick_s);
bool explorers_are_done(const Campaign *campaign);
void explorers_stop(Campaign *campaign);
// Copies what AFL++ has kept into the corpus.
void explorers_gather(Campaign *campaign);

// ---- sanitizers.c ----

void sanitizers_open(Campaign *campaign);
// Queues those of the corpus's files that are new.
void sanitizers_notice(Campaign *campaign, Strings corpus_names);
// Starts at most `spare_cores` more processes. Returns how many are running.
size_t sanitizers_tend(Campaign *campaign, size_t spare_cores, double tick_s);
size_t sanitizers_backlog(const Campaign *campaign);
void sanitizers_stop(Campaign *campaign);

// ---- triage_queue.c ----

// Files the case that has just been triaged, and begins the next if it may. Returns whether one
// is under way.
bool triage_tend(Campaign *campaign, Admission admission, double tick_s);
// Leaves the case under way for the next run, and counts the buckets' surplus as hits.
void triage_stop(Campaign *campaign);

// ---- summary.c ----

// The explorers' counters for this run.
Stats campaign_stats(const Campaign *campaign);
double campaign_bucket_seconds(const Campaign *campaign);
// Of this process and all its children, so far.
double campaign_cpu_seconds(const Campaign *campaign);
void summary_add_to_timeline(Campaign *campaign);
void summary_write(Campaign *campaign);
void status_show(Campaign *campaign);
// Makes way for other output.
void status_clear(void);
void summary_print(Campaign *campaign);

#endif
