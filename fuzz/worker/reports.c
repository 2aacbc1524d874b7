#include "fuzz/worker/reports.h"

#include "fuzz/feedback/feedback.h"
#include "fuzz/process/mapped_file.h"
#include "harness/triage/inherited.h"
#include "harness/triage/sign.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
  // They make a report large, and nearly always needlessly, so only a bucket's first few get them.
  // Under a base, reports are rare, and any that does not come back costs the run its verdict.
  REPORTS_WITH_HISTORY = 2,
  REPORTS_WITH_HISTORY_UNDER_A_BASE = 16,
  COUNTED_BUCKETS = 4096,
};

static Board *board;
static int slot_index;
// The finding that is being sorted.
static Bytes unreported;

void reports_start(Board *campaign_board, int index) {
  board = campaign_board;
  slot_index = index;
}

void report_bytes(ReportKind kind, uint64_t bucket, Bytes bytes) {
  WorkerSlot *slot = &board->slots[slot_index];
  char path[2 * PATH_MAX];
  snprintf(path, sizeof path, "%s/" REPORT_NAME, board->inbox, report_kind_name(kind), bucket,
           slot_index, slot->inputs);
  if (!save_file(path, bytes)) {
    slot->busy = false; // The input is not to blame.
    _exit(EXIT_FAILURE);
  }
}

static bool is_among_first(uint64_t bucket) {
  static uint8_t counts[COUNTED_BUCKETS];
  uint8_t *count = &counts[(bucket >> 32) % COUNTED_BUCKETS];
  bool is_early =
      *count < (board->second_is_base ? REPORTS_WITH_HISTORY_UNDER_A_BASE : REPORTS_WITH_HISTORY);
  *count += is_early;
  return is_early;
}

static uint64_t cpu_nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

void report_finding(Arena *arena, const SessionOptions *options, const Finding *finding) {
  uint64_t start = cpu_nanoseconds();
  unreported = case_pack(arena, finding->script);
  feedback_pause();
  const Finding *fixed = bug_that_was_fixed(arena, options, finding);
  if (fixed) {
    SessionOptions of_base = options_for_base(options);
    report_bytes(REPORT_FIXED, finding_bucket(arena, &of_base, fixed), unreported);
  } else {
    uint64_t bucket = finding_bucket(arena, options, finding);
    unreported = case_pack(
        arena, board_with_history(arena, board, &board->slots[slot_index], finding->script,
                                  is_among_first(bucket) ? REMEMBERED_INPUTS : 0));
    report_bytes(REPORT_MISMATCH, bucket, unreported);
  }
  feedback_resume();
  unreported.size = 0;
  board->slots[slot_index].bucket_nanoseconds += cpu_nanoseconds() - start;
}

bool report_interrupted_finding(uint64_t bucket) {
  if (!unreported.size)
    return false;
  report_bytes(REPORT_MISMATCH, bucket, unreported);
  unreported.size = 0;
  return true;
}
