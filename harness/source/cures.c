#include "harness/source/cures.h"

#include "harness/driver/driver.h"
#include "harness/isolate/process.h"
#include "harness/isolate/series.h"
#include "harness/source/flip_plan.h"

#include <stdlib.h>

static const double COMMON_REACH = 0.1;
enum { FEWEST_CURES = 4 };
// Of the processor. Only a long script, a search among faults or a finding without cures takes it.
enum { MOST_SECONDS = 4 };
// A flipped send may evaluate this many conditions: a right plan can be much slower than a wrong
// one.
enum { SPARE_CONDITIONS = 100000, CONDITIONS_PER_UNFLIPPED_ONE = 8 };
// For loops and long calls in code that has no sites, such as the C library's.
static const double HANG_SECONDS = 0.2;
// The wait for another process counts in full, however busy the machine is.
static const double REMOTE_HANG_SECONDS = 1;

// One replay of the finding.
typedef struct {
  Arena *arena;
  SessionOptions options;
  const Finding *finding;
  Transcript sent;
  const FlipPlan *plan;
  Flips flips;
  Session *session;
  // The next of each.
  size_t statement;
  size_t send;
  double deadline_s;
  bool is_unsteady;
  size_t n_cures;
  const CureSearch *search;
  // What the attempts flip, in turn. The first flips nothing.
  Branches attempts;
} Replay;

static void start_replay(Replay *replay, SendHandler *handler) {
  flips_handle_sends(handler, replay);
  replay->statement = replay->send = 0;
  replay->session = session_open(&replay->options);
}

static void replay_set_up(Replay *replay, size_t end) {
  for (; replay->statement < end; replay->statement++)
    session_replay(replay->session, replay->finding->script->statements[replay->statement], NULL);
}

static const Outcome *finish_replay(Replay *replay) {
  const Case *script = replay->finding->script;
  replay_set_up(replay, script->n_statements - 1);
  session_expect_end(replay->session);
  return session_replay(replay->session, script->statements[replay->statement], script->check);
}

// ---- Without a flip ----

static Answer transcribe(const Send *send, void *context) {
  Replay *replay = context;
  Flips flips = NO_FLIPS;
  Answer answer = flips_run(send, &flips);
  PUSH(replay->arena, &replay->sent, items,
       ((SentSql){arena_format(replay->arena, "%s", send->sql), answer_copy(replay->arena, answer),
                  replay->statement, send->options->fault, UINT64_MAX - flips.budget}));
  return answer;
}

static bool is_flipped(const Replay *replay, size_t index, const Send *send) {
  if (replay->plan->flips_faults)
    return send->options->fault.kind;
  return index < replay->sent.n_items && replay->plan->is_flipped[index];
}

static Answer note_branches(const Send *send, void *context) {
  Replay *replay = context;
  return flips_run(send, is_flipped(replay, replay->send++, send) ? &replay->flips : &NO_FLIPS);
}

static void replay_whole(Replay *replay, SendHandler *handler) {
  start_replay(replay, handler);
  finish_replay(replay);
  session_close(replay->session);
}

// ---- With one ----

// Most flips are told apart from a cure here, before the oracle has spent time on them.
static bool may_be_cured(const Replay *replay, size_t index, const Answer *answer) {
  const FlipPlan *plan = replay->plan;
  const Answer *right = replay->finding->mismatch.right;
  if (index > plan->shown_at || index >= replay->sent.n_items ||
      (index == plan->shown_at && plan->flips_faults))
    return true;
  bool is_same = answers_match(replay->arena, answer, &replay->sent.items[index].answer, true);
  if (index < plan->shown_at)
    return is_same;
  return !is_same && (answer->status == STATUS_OK || (right && answer->status == right->status));
}

static Answer flip(const Send *send, void *context) {
  Replay *replay = context;
  size_t index = replay->send++;
  Flips flips = replay->flips;
  flips.flipped = is_flipped(replay, index, send) ? flips.flipped : NO_BRANCH;
  Answer answer = flips_run(send, &flips);
  if (!may_be_cured(replay, index, &answer))
    attempt_end(false);
  // An oracle may make no check at all of a cured statement, as when it has only one plan left.
  const FlipPlan *plan = replay->plan;
  if (index == plan->shown_at && plan->wanted &&
      answers_match(replay->arena, &answer, plan->wanted, true))
    attempt_end(true);
  return answer;
}

static bool is_cured(size_t attempt, void *context) {
  Replay *replay = context;
  replay->flips.flipped = replay->attempts.items[attempt];
  const Outcome *outcome = finish_replay(replay);
  // The check that has found an error does not apply to a statement that ends well.
  bool agrees = outcome->n_checks || is_error(replay->finding);
  FOR_EACH(check, outcome->checks, outcome->n_checks) {
    agrees &= check->verdict == VERDICT_AGREE;
  }
  return agrees;
}

// ---- The search ----

static int most_telling_first(const void *left, const void *right, void *context) {
  const CureSearch *search = context;
  Branch a = *(const Branch *)left, b = *(const Branch *)right;
  const Nearness *nearness = search->nearness;
  const uint32_t *counts = search->reach->counts;
  if (nearness[site_of(a)] != nearness[site_of(b)])
    return nearness[site_of(a)] > nearness[site_of(b)] ? -1 : 1;
  if (counts[a] != counts[b])
    return counts[a] < counts[b] ? -1 : 1;
  return (a > b) - (a < b);
}

static Branches ranked(Arena *arena, const CureSearch *search, const bool *is_chosen) {
  Branches branches = {0};
  for (Branch branch = 0; branch < search->reach->n_branches; branch++) {
    if (is_chosen[branch] && search->is_candidate[site_of(branch)])
      PUSH(arena, &branches, items, branch);
  }
  if (branches.n_items)
    qsort_r(branches.items, branches.n_items, sizeof(Branch), most_telling_first, (void *)search);
  return branches;
}

Branches cures_found(Arena *arena, const CureSearch *search) {
  return ranked(arena, search, search->result->is_cure);
}

static Answer note_all_branches(const Send *send, void *flips) {
  return flips_run(send, flips);
}

// A wrong error also goes away if the code that passes errors on is flipped. That code is what a
// statement reaches which is rightly refused.
static void drop_error_handling(Replay *replay, bool *reached, size_t n_branches) {
  Flips flips = NO_FLIPS;
  flips.reached = NEW_ARRAY(replay->arena, bool, n_branches);
  Database *database = database_open(replay->options.engine, replay->options.budget, NULL);
  flips_handle_sends(note_all_branches, &flips);
  database_run(database, replay->arena, "SELECT * FROM (SELECT no_such_column) AS t", NULL);
  flips_handle_sends(NULL, NULL);
  database_close(database);
  for (size_t i = 0; i < n_branches; i++)
    reached[i] &= !flips.reached[i];
}

static Branches candidates_of(Replay *replay, const CureSearch *search) {
  replay->flips = NO_FLIPS;
  bool *reached = replay->flips.reached = NEW_ARRAY(replay->arena, bool, search->reach->n_branches);
  replay_whole(replay, note_branches);
  if (did_not_compile(replay->finding->mismatch.first.status))
    drop_error_handling(replay, reached, search->reach->n_branches);
  return ranked(replay->arena, search, reached);
}

static uint64_t budget_of(Transcript sent) {
  uint64_t most = 0;
  FOR_EACH(send, sent.items, sent.n_items) {
    if (send->answer.status != STATUS_OVER_BUDGET && send->conditions > most)
      most = send->conditions;
  }
  return SPARE_CONDITIONS + CONDITIONS_PER_UNFLIPPED_ONE * most;
}

static bool is_late(const Replay *replay) {
  return cpu_seconds_so_far() > replay->deadline_s;
}

static bool is_worth_flipping(size_t attempt, size_t n_new_cures, void *context) {
  const Replay *replay = context;
  const CureSearch *search = replay->search;
  if (attempt == 0 || attempt >= replay->attempts.n_items)
    return attempt == 0;
  Branch branch = replay->attempts.items[attempt];
  return replay->n_cures + n_new_cures < FEWEST_CURES || search->nearness[site_of(branch)] ||
         reach_share(search->reach, branch) < COMMON_REACH;
}

static void try_branches(Replay *replay, Branches branches) {
  replay->attempts = (Branches){0};
  PUSH(replay->arena, &replay->attempts, items, NO_BRANCH);
  FOR_EACH(branch, branches.items, branches.n_items) {
    PUSH(replay->arena, &replay->attempts, items, *branch);
  }
  bool is_remote = replay->options.engine->facts.is_remote;
  Successes cured =
      series_run(replay->arena, (Series){is_cured, is_worth_flipping, replay,
                                         is_remote ? REMOTE_HANG_SECONDS : HANG_SECONDS,
                                         replay->deadline_s, is_remote});
  // A bug that reads memory which was never set may be gone from a child, whatever is flipped.
  replay->is_unsteady |= cured.n_items && cured.items[0] == 0;
  for (size_t i = 0; !replay->is_unsteady && i < cured.n_items; i++) {
    replay->search->result->is_cure[replay->attempts.items[cured.items[i]]] = true;
    replay->n_cures++;
  }
}

// Each attempt starts from the state before the first statement that is flipped.
static void try_plan(Replay *replay) {
  Branches branches = candidates_of(replay, replay->search);
  if (!branches.n_items)
    return;
  size_t first = 0;
  while (!replay->plan->is_flipped[first])
    first++;
  replay->flips = NO_FLIPS;
  start_replay(replay, note_branches);
  replay_set_up(replay, replay->sent.items[first].statement);
  flips_handle_sends(flip, replay);
  replay->flips.budget = budget_of(replay->sent);
  try_branches(replay, branches);
  flips_handle_sends(NULL, NULL);
  session_close(replay->session);
}

static SearchEnd try_plans(Replay *replay) {
  replay_whole(replay, transcribe);
  if (!flips_confine(replay->options.engine, replay->options.reference))
    return SEARCH_CANNOT_CONFINE;
  FlipPlans plans = flip_plans(replay->arena, replay->sent, &replay->finding->mismatch);
  FOR_EACH(plan, plans.items, plans.n_items) {
    if (is_late(replay) || replay->is_unsteady ||
        (replay->n_cures && plan->round != plan[-1].round))
      break;
    replay->plan = plan;
    try_plan(replay);
  }
  if (replay->is_unsteady)
    return SEARCH_SEES_NO_BUG;
  return is_late(replay) ? SEARCH_CUT_SHORT : SEARCH_DONE;
}

void search_for_cures(Arena *arena, const SessionOptions *options, const Case *script,
                      const CureSearch *search) {
  Replay replay = {arena, options_for_replay(options), run_case(arena, options, script, NULL),
                   .search = search};
  if (!replay.finding)
    return;
  // The base has said which answer is right, and would only slow the rest.
  replay.options.base = NULL;
  if (!compares_engines(replay.finding))
    replay.options.reference = NULL;
  replay.deadline_s = cpu_seconds_so_far() + MOST_SECONDS;
  search->result->end = SEARCH_CUT_SHORT;
  search->result->end = try_plans(&replay);
}
