#include "fuzz/directed/tally.h"

#include "fuzz/feedback/feedback.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

static Arena arena;
static Aim *aim;
static const uint8_t *counters[VERSION_COUNT];
// For each aimed edge. The counters are the fuzzer's, so they are compared and never cleared.
static uint8_t *last_counts;
static uint32_t *taken_edges;
// For each line, the latest statement that was credited with it.
static uint64_t *credited;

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
  taken_edges = NEW_ARRAY(&arena, uint32_t, aim->n_edges);
  credited = NEW_ARRAY(&arena, uint64_t, aim->n_lines);
  tally_lines(tally_take_edges(), NULL);
}

TakenEdges tally_take_edges(void) {
  size_t count = 0;
  for (uint32_t i = 0; i < aim->n_edges; i++) {
    uint8_t now = counters[aim->edges[i].version][aim->edges[i].counter];
    if (now != last_counts[i])
      taken_edges[count++] = i;
    last_counts[i] = now;
  }
  return (TakenEdges){taken_edges, count};
}

// The `error` oracle gives a verdict only on a failure, so any agreement is about rows.
static bool was_found_right(const Outcome *outcome) {
  FOR_EACH(check, outcome->checks, outcome->n_checks) {
    if (check->verdict == VERDICT_AGREE && outcome->answer.status == STATUS_OK)
      return true;
  }
  return false;
}

// Otherwise it may have been a query of an oracle's that ran the line.
static bool ran_alone(const Outcome *outcome) {
  FOR_EACH(check, outcome->checks, outcome->n_checks) {
    if (oracle_set_has(single_engine_oracles(), check->oracle))
      return false;
  }
  return true;
}

// A check counts most, then running alone, then rows, then brevity.
static uint32_t merit_of(const Outcome *outcome, bool is_checked) {
  enum { LONGEST = 1 << 16 };
  uint32_t rank = 4 * is_checked + 2 * ran_alone(outcome) + (outcome->answer.rows.count > 0);
  return (rank + 1) * LONGEST - (uint32_t)strnlen(outcome->sql, LONGEST - 1);
}

static void offer_sample(LineTally *line, const char *sql, uint32_t merit) {
  if (merit <= line->sample_merit || __atomic_test_and_set(&line->is_locked, __ATOMIC_ACQUIRE))
    return;
  int room = SAMPLE_BYTES - (int)sizeof " ...";
  snprintf(line->sample, SAMPLE_BYTES, "%.*s%s", room, sql,
           strlen(sql) > (size_t)room ? " ..." : "");
  line->sample_merit = merit;
  __atomic_clear(&line->is_locked, __ATOMIC_RELEASE);
}

void tally_lines(TakenEdges taken, const Outcome *outcome) {
  static uint64_t statement;
  statement++;
  bool is_checked = outcome && was_found_right(outcome);
  uint32_t merit = outcome ? merit_of(outcome, is_checked) : 0;
  FOR_EACH(index, taken.items, taken.n_items) {
    const AimedEdge *edge = &aim->edges[*index];
    FOR_EACH(link, aim->links + edge->first_link, edge->n_links) {
      if (credited[*link] == statement)
        continue;
      credited[*link] = statement;
      LineTally *line = &aim->lines[*link];
      __atomic_fetch_add(&line->reached, 1, __ATOMIC_RELAXED);
      __atomic_fetch_add(&line->checked, is_checked, __ATOMIC_RELAXED);
      if (outcome)
        offer_sample(line, outcome->sql, merit);
    }
  }
}
