#include "harness/source/flip_plan.h"

enum { ROUND_OF_STATEMENT, ROUND_OF_READING, ROUND_OF_SET_UP };

typedef struct {
  Arena *arena;
  Transcript sent;
  const Mismatch *mismatch;
  // The first send of the statement under test.
  size_t start;
  FlipPlans plans;
} Planner;

static bool *add_plan(Planner *planner, unsigned round, size_t shown_at, const Answer *wanted) {
  bool *is_flipped = NEW_ARRAY(planner->arena, bool, planner->sent.n_items);
  PUSH(planner->arena, &planner->plans, items,
       ((FlipPlan){is_flipped, false, shown_at, wanted, round}));
  return is_flipped;
}

static size_t find_line(const Mismatch *mismatch, ReproLineKind kind) {
  size_t i = 0;
  while (i < mismatch->n_lines && mismatch->lines[i].kind != kind)
    i++;
  return i;
}

static bool has_line(const Mismatch *mismatch, ReproLineKind kind) {
  return find_line(mismatch, kind) < mismatch->n_lines;
}

// The send that gave the first or the second answer. If there is none, the number of sends.
static size_t find_query(const Planner *planner, ReproLineKind query) {
  const Mismatch *mismatch = planner->mismatch;
  const Answer *answer = query == REPRO_FIRST_QUERY ? &mismatch->first : &mismatch->second;
  size_t line = find_line(mismatch, query);
  size_t i = line < mismatch->n_lines ? planner->start : planner->sent.n_items;
  while (i < planner->sent.n_items &&
         !(strcmp(planner->sent.items[i].sql, mismatch->lines[line].sql) == 0 &&
           answers_match(planner->arena, &planner->sent.items[i].answer, answer, true)))
    i++;
  return i;
}

static void flip_steps_before(const Planner *planner, bool *is_flipped, size_t shown_at) {
  FOR_EACH(line, planner->mismatch->lines, planner->mismatch->n_lines) {
    if (line->kind != REPRO_WRITE && line->kind != REPRO_KEEP && line->kind != REPRO_SQL)
      continue;
    for (size_t i = planner->start; i < shown_at; i++)
      is_flipped[i] |= strcmp(planner->sent.items[i].sql, line->sql) == 0;
  }
}

static void plan_for_write(Planner *planner) {
  const Mismatch *mismatch = planner->mismatch;
  bool is_before_both = find_line(mismatch, REPRO_WRITE) < find_line(mismatch, REPRO_FIRST_QUERY);
  size_t shown_at = find_query(planner, is_before_both ? REPRO_FIRST_QUERY : REPRO_SECOND_QUERY);
  if (shown_at == planner->sent.n_items)
    return;
  const Answer *wanted = is_before_both ? &mismatch->second : &mismatch->first;
  flip_steps_before(planner, add_plan(planner, ROUND_OF_STATEMENT, shown_at, wanted), shown_at);
  add_plan(planner, ROUND_OF_READING, shown_at, wanted)[shown_at] = true;
}

static void plan_for_query(Planner *planner, ReproLineKind query) {
  size_t shown_at = find_query(planner, query);
  if (shown_at == planner->sent.n_items)
    return;
  const Mismatch *mismatch = planner->mismatch;
  bool *is_flipped = add_plan(planner, ROUND_OF_STATEMENT, shown_at,
                              query == REPRO_FIRST_QUERY ? &mismatch->second : &mismatch->first);
  is_flipped[shown_at] = true;
  if (query == REPRO_SECOND_QUERY && has_line(mismatch, REPRO_KEEP))
    flip_steps_before(planner, is_flipped, shown_at);
}

// Where the right answer is not known, either may be the wrong one.
static void plan_for_queries(Planner *planner) {
  const Mismatch *mismatch = planner->mismatch;
  bool first_is_right = mismatch->right && answers_match(planner->arena, mismatch->right,
                                                         &mismatch->first, mismatch->ordered);
  if (!first_is_right)
    plan_for_query(planner, REPRO_FIRST_QUERY);
  if (first_is_right || !mismatch->right)
    plan_for_query(planner, REPRO_SECOND_QUERY);
}

// The statement is flipped where it meets no fault too, since it must then still do its work.
static void plan_for_fault(Planner *planner) {
  const SentSql *sends = planner->sent.items;
  size_t shown_at = planner->start;
  while (shown_at < planner->sent.n_items && !sends[shown_at].fault.call)
    shown_at++;
  bool *is_flipped = add_plan(planner, ROUND_OF_STATEMENT, shown_at, NULL);
  planner->plans.items[0].flips_faults = true;
  for (size_t i = 0; i < planner->sent.n_items; i++)
    is_flipped[i] = sends[i].fault.kind;
}

static void flip_range(bool *is_flipped, size_t first, size_t end) {
  memset(is_flipped + first, true, end - first);
}

FlipPlans flip_plans(Arena *arena, Transcript sent, const Mismatch *mismatch) {
  Planner planner = {arena, sent, mismatch, sent.n_items};
  while (planner.start &&
         sent.items[planner.start - 1].statement == sent.items[sent.n_items - 1].statement)
    planner.start--;
  if (has_line(mismatch, REPRO_FAULT)) {
    plan_for_fault(&planner);
    return planner.plans;
  }
  if (has_line(mismatch, REPRO_WRITE))
    plan_for_write(&planner);
  else
    plan_for_queries(&planner);
  // A check may report other SQL than it sent, as with literals in place of parameters.
  if (!planner.plans.n_items)
    flip_range(add_plan(&planner, ROUND_OF_STATEMENT, planner.start, NULL), planner.start,
               sent.n_items);
  FlipPlan first = planner.plans.items[0];
  flip_range(add_plan(&planner, ROUND_OF_SET_UP, first.shown_at, first.wanted), 0, planner.start);
  return planner.plans;
}
