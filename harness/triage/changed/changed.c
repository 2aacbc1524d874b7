#include "harness/triage/changed/changed.h"

#include "grammar/tree/nodes.h"
#include "harness/isolate/process.h"
#include "harness/triage/changed/origin.h"
#include "harness/triage/reduce.h"

// A witness of a known finding stands in for a base too, but without the `reference` oracle.
static bool compares_with_base(const SessionOptions *options) {
  return options->base && options->reference == options->base &&
         oracle_set_has(options->oracles, ORACLE_ID__REFERENCE);
}

static bool is_difference(const Finding *finding) {
  return compares_engines(finding) && !is_slowdown(finding) && !is_timeout(finding);
}

// ---- The parts of a difference ----

typedef struct {
  const Finding **items;
  size_t n_items;
} Parts;

// The query with NULL for each of its results but one.
static Case *with_one_result(Arena *arena, const Case *script, size_t kept) {
  Case *narrow = tree_clone(arena, script);
  const Select *select = narrow->statements[narrow->n_statements - 1]->select;
  FOR_EACH(core, select->cores, select->n_cores) {
    for (size_t i = 0; i < (*core)->n_results; i++) {
      if (i != kept && (*core)->results[i]->expr)
        (*core)->results[i]->expr = value_to_expr(arena, &(Value){VALUE_NULL});
    }
  }
  return narrow;
}

// The whole comes last, for what takes several columns to show.
static Parts parts_of(Arena *arena, const SessionOptions *options, const Finding *whole) {
  const Statement *last = whole->script->statements[whole->script->n_statements - 1];
  size_t width = last->verb == VERB__SELECT ? last->select->cores[0]->n_results : 0;
  SessionOptions replay = options_for_replay(options);
  Parts parts = {0};
  for (size_t i = 0; width > 1 && i < width; i++) {
    const Finding *part = run_case(arena, &replay, with_one_result(arena, whole->script, i), NULL);
    if (part && is_difference(part))
      PUSH(arena, &parts, items, part);
  }
  PUSH(arena, &parts, items, whole);
  return parts;
}

// ---- Assessing ----

typedef struct {
  Arena *arena;
  const SessionOptions *options;
  Acceptances accepted;
  double reduction_s;
  double deadline_s;
} Inquiry;

// What an oracle has shown of the engine makes the better finding, if the user has chosen it.
static Assessment assess_as_wrong(const Inquiry *inquiry, const Finding *difference,
                                  const Finding *bug) {
  bool is_better = inquiry->reduction_s > 0 &&
                   oracle_set_has(inquiry->options->oracles, bug->mismatch.check.oracle);
  return assess_mismatch(inquiry->arena, inquiry->options, is_better ? bug : difference,
                         inquiry->reduction_s);
}

static Assessment assess_as_change(const Inquiry *inquiry, const Finding *origin) {
  Finding *change = arena_copy(inquiry->arena, origin, sizeof *origin);
  change->is_mere_change = true;
  const Acceptance *acceptance =
      acceptance_of(inquiry->arena, inquiry->options, inquiry->accepted, change);
  return (Assessment){acceptance ? ASSESSED_ACCEPTED : ASSESSED_NEW, change, *inquiry->options,
                      acceptance ? acceptance->name : NULL};
}

// The oracles can often judge a plain case where they could not judge the one that was found.
static Assessment assess_part(const Inquiry *inquiry, const Finding *part, Manners manner) {
  Arena *arena = inquiry->arena;
  const SessionOptions *options = inquiry->options;
  const Finding *origin = origin_of_difference(arena, options, part, manner, inquiry->deadline_s);
  // Then it has slipped from what the change broke, and only the usual reduction guards against it.
  if (bug_that_was_fixed(arena, options, origin))
    origin = finding_reduce_within(arena, options, part, inquiry->reduction_s);
  if (!is_difference(origin))
    return assess_as_wrong(inquiry, origin, origin);
  const Finding *bug = bug_of_engine(arena, options, origin);
  return bug ? assess_as_wrong(inquiry, origin, bug) : assess_as_change(inquiry, origin);
}

// The first part that is not accepted decides.
static Assessment assess_parts(const Inquiry *inquiry, const Finding *whole) {
  Parts parts = parts_of(inquiry->arena, inquiry->options, whole);
  Assessment assessed = {ASSESSED_ACCEPTED};
  FOR_EACH(part, parts.items, parts.n_items) {
    Manners left = manners_of(inquiry->arena, *part);
    for (; left && assessed.result == ASSESSED_ACCEPTED; left &= left - 1)
      assessed = assess_part(inquiry, *part, first_manner(left));
  }
  return assessed;
}

Assessment assess_with_changes(Arena *arena, const SessionOptions *options, const Finding *found,
                               double reduction_s, Acceptances accepted) {
  const Finding *difference =
      compares_with_base(options) ? finding_without_old_bug(arena, options, found) : NULL;
  if (!difference || !is_difference(difference))
    return assess_mismatch(arena, options, found, reduction_s);
  const Finding *fixed = bug_that_was_fixed(arena, options, difference);
  if (fixed)
    return (Assessment){ASSESSED_FIXED, fixed, options_for_base(options)};
  Inquiry inquiry = {arena, options, accepted, reduction_s, own_cpu_seconds() + reduction_s};
  if (reduction_s > 0)
    difference = finding_made_standalone(arena, options, difference);
  // This comes before any reduction, which could slip from a wrong result to an accepted change.
  // An old bug may yet be beside the point.
  const Finding *bug = bug_of_engine(arena, options, difference);
  if (bug && (reduction_s == 0 || !shows_old_bug(arena, options, bug)))
    return assess_as_wrong(&inquiry, reduction_s > 0 ? difference : found, bug);
  if (reduction_s == 0)
    return assess_as_change(&inquiry, difference);
  return finding_stands_alone(arena, options, difference)
             ? assess_parts(&inquiry, difference)
             : assess_mismatch(arena, options, found, reduction_s);
}
