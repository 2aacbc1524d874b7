#include "fuzz/directed/tally.h"

#include "fuzz/directed/inverter.h"
#include "fuzz/directed/samples.h"
#include "fuzz/feedback/feedback.h"
#include "grammar/tree/verbs.h"
#include "harness/driver/side_work.h"

#include <err.h>
#include <stdlib.h>

static Arena arena;
static Aim *aim;
static uint8_t *counters[VERSION_COUNT];
// For each aimed edge. The counters are the fuzzer's, so they are compared and never cleared.
static uint8_t *last_counts, *counts_before_side_work;
static uint32_t *taken_edges, *side_work_edges;
// For each line, the latest call of reach_lines that has listed it.
static uint64_t *listed_by;
static uint32_t *listed_lines;

typedef struct {
  uint32_t *items;
  size_t n_items;
} Lines;

static struct {
  Arena arena;
  size_t n_run;
  // The lines of the set-up since the latest checked statement, once for each time that they ran.
  Lines unchecked_set_up;
  // The statements so far, without the queries that were not checked.
  Case script;
  // How many of them go up to the latest checked one.
  size_t n_checked;
} current;

// ---- Edges ----

static uint8_t *counter_of(size_t edge) {
  return &counters[aim->edges[edge].version][aim->edges[edge].counter];
}

// Brings `counts` up to date, and lists in `room` the edges at which it was not.
static TakenEdges take_edges(uint8_t *counts, uint32_t *room) {
  size_t count = 0;
  for (uint32_t i = 0; i < aim->n_edges; i++) {
    if (*counter_of(i) != counts[i])
      room[count++] = i;
    counts[i] = *counter_of(i);
  }
  return (TakenEdges){room, count};
}

TakenEdges tally_take_edges(void) {
  return take_edges(last_counts, taken_edges);
}

// Counts their lines as reached, and lists each once. The result is valid until the next call.
static Lines reach_lines(TakenEdges taken) {
  static uint64_t call;
  Lines lines = {listed_lines};
  call++;
  FOR_EACH(index, taken.items, taken.n_items) {
    const AimedEdge *edge = &aim->edges[*index];
    FOR_EACH(link, aim->links + edge->first_link, edge->n_links) {
      if (listed_by[*link] == call)
        continue;
      listed_by[*link] = call;
      lines.items[lines.n_items++] = *link;
      __atomic_fetch_add(&aim->lines[*link].reached, 1, __ATOMIC_RELAXED);
    }
  }
  return lines;
}

// It may be part of a statement or of its checks, so the counters are put back as they were.
static void undo_side_work(bool begins) {
  size_t count = 0;
  for (uint32_t i = 0; i < aim->n_edges; i++) {
    if (begins)
      counts_before_side_work[i] = *counter_of(i);
    else if (*counter_of(i) != counts_before_side_work[i])
      *counter_of(side_work_edges[count++] = i) = counts_before_side_work[i];
  }
  reach_lines((TakenEdges){side_work_edges, count});
}

void tally_start(Aim *campaign_aim, const Engine *base) {
  aim = campaign_aim;
  EngineEdges of_base = engine_edges(base);
  const size_t sizes[] = {[IN_ENGINE] = edge_map().size, [IN_BASE] = of_base.count};
  FOR_EACH(edge, aim->edges, aim->n_edges) {
    if (edge->counter >= sizes[edge->version])
      errx(EXIT_FAILURE, "the engine's library and its worker were built differently");
  }
  counters[IN_ENGINE] = edge_map().data;
  counters[IN_BASE] = of_base.counters;
  last_counts = NEW_ARRAY(&arena, uint8_t, aim->n_edges);
  counts_before_side_work = NEW_ARRAY(&arena, uint8_t, aim->n_edges);
  taken_edges = NEW_ARRAY(&arena, uint32_t, aim->n_edges);
  side_work_edges = NEW_ARRAY(&arena, uint32_t, aim->n_edges);
  listed_by = NEW_ARRAY(&arena, uint64_t, aim->n_lines);
  listed_lines = NEW_ARRAY(&arena, uint32_t, aim->n_lines);
  reach_lines(tally_take_edges());
  watch_side_work(undo_side_work);
  inverter_start(aim);
}

// ---- Statements ----

// A write that breaks a constraint is judged by the tables that it leaves.
static bool was_found_right(const Outcome *outcome) {
  Status status = outcome->answer.status;
  FOR_EACH(check, outcome->checks, outcome->n_checks) {
    if (check->verdict == VERDICT_AGREE && !only_admits_error(check))
      return status == STATUS_OK || status == STATUS_FAILED;
  }
  return false;
}

// It has no answer but its effect on later statements.
static bool only_sets_up(const Statement *statement, const Outcome *outcome) {
  return !is_query_or_write(statement->verb) && statement->verb != VERB__RAW &&
         outcome->answer.status == STATUS_OK && !outcome->answer.rows.count;
}

static void check_lines(Lines lines) {
  FOR_EACH(line, lines.items, lines.n_items) {
    __atomic_fetch_add(&aim->lines[*line].checked, 1, __ATOMIC_RELAXED);
  }
}

void tally_begin_case(void) {
  tally_take_edges();
  inverter_end_case(NULL, 0);
  arena_reset(&current.arena);
  current.unchecked_set_up = (Lines){0};
  current.script = (Case)CASE__INIT;
  current.n_run = current.n_checked = 0;
}

void tally_statement(TakenEdges taken, const Case *so_far, const Outcome *outcome) {
  Statement *statement = so_far->statements[so_far->n_statements - 1];
  bool is_checked = was_found_right(outcome);
  bool sets_up = !is_checked && only_sets_up(statement, outcome);
  Lines lines = reach_lines(taken);
  current.n_run++;
  current.script.is_generated = so_far->is_generated;
  current.script.profile_seed = so_far->profile_seed;
  if (is_checked || statement->verb != VERB__SELECT)
    PUSH(&current.arena, &current.script, statements, statement);
  if (is_checked) {
    check_lines(lines);
    check_lines(current.unchecked_set_up);
    current.unchecked_set_up = (Lines){0};
    current.n_checked = current.script.n_statements;
  }
  for (size_t i = 0; sets_up && i < lines.n_items; i++)
    PUSH(&current.arena, &current.unchecked_set_up, items, lines.items[i]);
  if (is_checked || sets_up)
    inverter_note_edges(taken.items, taken.n_items);
  samples_offer(aim,
                (SampleOffer){lines.items, lines.n_items, so_far, outcome, is_checked || sets_up});
}

void tally_end_case(bool has_failed) {
  reach_lines(tally_take_edges());
  current.script.n_statements = current.n_checked;
  inverter_end_case(current.n_checked && !has_failed ? &current.script : NULL, current.n_run);
}
