#include "harness/isolate/series.h"

#include "harness/isolate/job.h"
#include "harness/isolate/snapshot.h"

#include <setjmp.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
  Arena *arena;
  Series series;
  Successes successes;
  // Where the next child starts, and the CPU time that it may take.
  size_t first;
  double left_s;
} Progress;

// How a child's job ends.
enum { SERIES_IS_OVER, CHILD_IS_SPENT };
enum { ATTEMPT_BEGINS, ATTEMPT_FAILED, ATTEMPT_SUCCEEDED };

// ---- In the child ----

// NULL outside a series.
static sigjmp_buf *way_out;

void attempt_end(bool has_succeeded) {
  if (!way_out)
    _exit(has_succeeded ? EXIT_SUCCESS : EXIT_FAILURE);
  siglongjmp(*way_out, has_succeeded ? ATTEMPT_SUCCEEDED : ATTEMPT_FAILED);
}

static void fail_attempt(void) {
  attempt_end(false);
}

static bool succeeds(const Series *series, size_t index) {
  sigjmp_buf here;
  way_out = &here;
  int ending = sigsetjmp(here, 0);
  bool has_succeeded = ending == ATTEMPT_BEGINS ? series->attempt(index, series->context)
                                                : ending == ATTEMPT_SUCCEEDED;
  way_out = NULL;
  return has_succeeded;
}

// An attempt can scribble on anything that a pointer leads to, so the child's end of the job is
// copied.
static int make_attempts(JobChild *child) {
  const Progress progress = *(const Progress *)child->context;
  const JobChild own = *child;
  const Series *series = &progress.series;
  size_t n_successes = progress.successes.n_items;
  if (!series->forks_for_each)
    snapshot_take(__builtin_frame_address(0), fail_attempt);
  for (size_t index = progress.first;
       series->goes_on(index, n_successes, series->context) && own_cpu_seconds() < progress.left_s;
       index++) {
    *own.statement = index;
    if (succeeds(series, index)) {
      job_send(&own, &index, sizeof index);
      n_successes++;
    }
    if (series->forks_for_each || !snapshot_restore())
      return CHILD_IS_SPENT;
  }
  return SERIES_IS_OVER;
}

// ---- In the parent ----

static void note_success(Bytes message, void *context) {
  Progress *progress = context;
  size_t index = 0;
  memcpy(&index, message.data, message.size == sizeof index ? sizeof index : 0);
  PUSH(progress->arena, &progress->successes, items, index);
}

Successes series_run(Arena *arena, Series series) {
  Progress progress = {arena, series};
  while ((progress.left_s = series.deadline_s - cpu_seconds_so_far()) > 0 &&
         series.goes_on(progress.first, progress.successes.n_items, series.context)) {
    size_t n_before = progress.successes.n_items;
    TimeLimits limits = {series.hang_s, progress.left_s + series.hang_s, .times_own_code = true};
    JobEnd end = job_run((Job){make_attempts, &progress, limits, note_success});
    if (end.how == JOB_DONE && end.result == SERIES_IS_OVER)
      break;
    size_t last = end.statement > progress.first ? end.statement : progress.first;
    bool has_told = progress.successes.n_items > n_before &&
                    progress.successes.items[progress.successes.n_items - 1] == last;
    // A child may die of what an earlier attempt has left behind.
    bool deserves_another_try = end.how == JOB_DIED && last > progress.first && !has_told;
    progress.first = deserves_another_try ? last : last + 1;
  }
  return progress.successes;
}
