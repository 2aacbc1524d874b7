#include "harness/source/inversion.h"

#include "harness/isolate/job.h"
#include "harness/source/flips.h"

#include <stdlib.h>
#include <unistd.h>

// Most ways are noticed at the first try, so new ones are cheap.
enum { WAYS_IN_A_CASE = 3, NEW_WAYS_IN_A_CASE = 24 };
enum { WORK_OF_A_FORK = 3, WORK_ON_BOTH_ENGINES = 2 };
// More than any statement evaluates within its budget of steps.
enum { MOST_CONDITIONS = 20000000 };
static const TimeLimits TRIAL_LIMITS = {.hang_s = 5, .total_s = 5, .times_own_code = true};
// Any other end of a trial is a mismatch or a crash.
enum { EXIT_UNNOTICED = 77 };

typedef struct {
  size_t way;
  uint64_t tried;
  // For each statement, whether it has the way's outcome, and the first and last that do.
  bool *takes;
  size_t first;
  size_t last;
} Candidate;

typedef struct {
  Arena *arena;
  const Case *script;
  SessionOptions options;
  Session *session;
  Flips flips;
  Candidate *candidates;
  size_t n_candidates;
  // The one on trial.
  const Candidate *current;
  Inversions result;
} Replay;

static Answer flip_own_statements(const Send *send, void *context) {
  Flips flips = send->options->is_own ? ((const Replay *)context)->flips : NO_FLIPS;
  return flips_run(send, &flips);
}

static bool is_query(const Replay *replay, size_t index) {
  return replay->script->statements[index]->verb == VERB__SELECT;
}

// ---- Choosing the ways ----

static void note_outcomes(Replay *replay, Aim *aim, Candidate *by_way, size_t statement) {
  bool *reached = replay->flips.reached;
  for (size_t i = 0; i < aim->n_ways; i++) {
    Way *way = &aim->ways[i];
    if (!reached[way->branch] || way->is_noticed)
      continue;
    reached[way->branch] = false;
    way->is_reached = true;
    if (!by_way[i].takes)
      by_way[i] = (Candidate){
          i, way->tried, NEW_ARRAY(replay->arena, bool, replay->script->n_statements), statement};
    by_way[i].takes[statement] = true;
    by_way[i].last = statement;
  }
}

static void note_operands(size_t site, const Operands *operands, void *context) {
  Aim *aim = context;
  if (site >= MOST_WATCHED_SITES || !aim->operands_wanted[site])
    return;
  aim->operands_wanted[site]--;
  for (size_t i = 0; i < 2; i++) {
    if (operands->kind == OPERANDS_ARE_REALS)
      constants_add_real(&aim->constants, operands->reals[i]);
    else
      constants_add_integer(&aim->constants, operands->integers[i]);
  }
}

static int least_tried_first(const void *left, const void *right) {
  const Candidate *a = left, *b = right;
  if (a->tried != b->tried)
    return a->tried < b->tried ? -1 : 1;
  return (a->way > b->way) - (a->way < b->way);
}

static void choose_candidates(Replay *replay, Aim *aim, WaysToTry ways) {
  Candidate *all = NEW_ARRAY(replay->arena, Candidate, aim->n_ways);
  SessionOptions alone = {.engine = replay->options.engine, .budget = replay->options.budget};
  replay->flips = NO_FLIPS;
  replay->flips.reached = NEW_ARRAY(replay->arena, bool, aim->n_branches);
  replay->flips.compared = ways == FEW_WAYS ? note_operands : NULL;
  replay->flips.context = aim;
  Session *session = session_open(&alone);
  for (size_t i = 0; i < replay->script->n_statements; i++) {
    session_replay(session, replay->script->statements[i], NULL);
    note_outcomes(replay, aim, all, i);
  }
  session_close(session);
  replay->result.work += replay->script->n_statements;
  size_t count = 0, kept = 0;
  for (size_t i = 0; i < aim->n_ways; i++) {
    if (all[i].takes)
      all[count++] = all[i];
  }
  qsort(all, count, sizeof(Candidate), least_tried_first);
  while (kept < count &&
         (ways == EVERY_WAY || kept < (all[kept].tried ? WAYS_IN_A_CASE : NEW_WAYS_IN_A_CASE)))
    kept++;
  replay->candidates = all;
  replay->n_candidates = kept;
}

// ---- Trying one ----

// A query can differ only if it has the outcome, or an earlier statement that is no query had.
static bool must_run(const Replay *replay, size_t index) {
  const Candidate *candidate = replay->current;
  bool is_affected = candidate->takes[index];
  for (size_t i = candidate->first; i < index; i++)
    is_affected |= candidate->takes[i] && !is_query(replay, i);
  return is_affected || !is_query(replay, index);
}

static int run_rest(JobChild *child) {
  const Replay *replay = child->context;
  const Case *script = replay->script;
  for (size_t i = replay->current->first; i < script->n_statements; i++) {
    if (i + 1 == script->n_statements)
      session_expect_end(replay->session);
    if (must_run(replay, i) && session_run(replay->session, script->statements[i], NULL)->mismatch)
      _exit(EXIT_FAILURE);
  }
  _exit(EXIT_UNNOTICED);
}

// The watchdog's verdict depends on the machine, and so does not count.
static bool fails_with(Replay *replay, Branch branch) {
  replay->flips = (Flips){.flipped = branch, .budget = MOST_CONDITIONS};
  JobEnd end = job_run((Job){run_rest, replay, TRIAL_LIMITS});
  replay->flips = NO_FLIPS;
  replay->result.work += WORK_OF_A_FORK;
  for (size_t i = replay->current->first; i < replay->script->n_statements; i++)
    replay->result.work += must_run(replay, i) ? WORK_ON_BOTH_ENGINES : 0;
  return end.how == JOB_DIED && end.child.status != EXIT_UNNOTICED;
}

static void try_candidate(Replay *replay, Aim *aim, const Candidate *candidate) {
  Way *way = &aim->ways[candidate->way];
  LineTally *line = &aim->lines[way->line];
  replay->current = candidate;
  bool fails = fails_with(replay, way->branch);
  // A bug that reads memory which was never set can make the two builds differ by themselves.
  if (fails && fails_with(replay, NO_BRANCH))
    return;
  uint64_t count = 0;
  for (size_t i = candidate->first; i <= candidate->last; i++)
    count += candidate->takes[i];
  if (!__atomic_fetch_add(&way->tried, count, __ATOMIC_RELAXED))
    __atomic_fetch_add(&line->unnoticed, 1, __ATOMIC_RELAXED);
  if (!fails) {
    PUSH(replay->arena, &replay->result, misses, ((Miss){candidate->way, candidate->last}));
  } else if (!__atomic_exchange_n(&way->is_noticed, true, __ATOMIC_RELAXED)) {
    __atomic_fetch_sub(&line->unnoticed, 1, __ATOMIC_RELAXED);
    __atomic_fetch_sub(&line->open_ways, 1, __ATOMIC_RELAXED);
  }
}

// Each trial starts from the state before the first statement that it changes.
static void try_candidates(Replay *replay, Aim *aim) {
  replay->flips = NO_FLIPS;
  replay->session = session_open(&replay->options);
  for (size_t i = 0, left = replay->n_candidates; left; i++) {
    FOR_EACH(candidate, replay->candidates, replay->n_candidates) {
      if (candidate->first != i)
        continue;
      try_candidate(replay, aim, candidate);
      left--;
    }
    if (left && !is_query(replay, i)) {
      session_replay(replay->session, replay->script->statements[i], NULL);
      replay->result.work += WORK_ON_BOTH_ENGINES;
    }
  }
  session_close(replay->session);
}

Inversions invert_conditions(Arena *arena, Engine *flipped, Engine *as_written, const Case *script,
                             Aim *aim, WaysToTry ways) {
  Replay replay = {arena,
                   script,
                   {.engine = flipped,
                    .reference = as_written,
                    .base = as_written,
                    .oracles = 1U << ORACLE_ID__REFERENCE | 1U << ORACLE_ID__ERROR,
                    .budget = EXPLORING_BUDGET}};
  flips_handle_sends(flip_own_statements, &replay);
  choose_candidates(&replay, aim, ways);
  if (replay.n_candidates)
    try_candidates(&replay, aim);
  flips_handle_sends(NULL, NULL);
  return replay.result;
}
