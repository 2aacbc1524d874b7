// For each edge at the change, the best few of the tests' statements that take it.
//
// They are kept diverse. An edge has one statement of each shape, which is the edges at the change
// that it takes and the constructs that it uses, and only some from any one file. Among equally
// good shapes it keeps a fair sample, whatever order they come in.
#ifndef PLANFUZZ_CLI_CAMPAIGN_SEEDS_SUITE_SHORTLIST_H
#define PLANFUZZ_CLI_CAMPAIGN_SEEDS_SUITE_SHORTLIST_H

#include "harness/driver/answer.h"
#include "harness/protocol/aim.h"

// It is in shared memory, and so outlasts a crash.
typedef struct Shortlist Shortlist;

Shortlist *shortlist_open(const Aim *aim);
void shortlist_close(Shortlist *shortlist);
size_t shortlist_count_edges(const Shortlist *shortlist);

typedef struct {
  uint32_t file;
  uint32_t statement;
} TestPlace;

// A statement that has just run.
typedef struct {
  TestPlace place;
  Statement *tree;
  const Answer *answer;
  // The change has added or edited it.
  bool is_touched;
} TestRun;

// Credits it with the edges at the change whose counters are not 0. It clears those counters, and
// sets them in `cleared`. With a NULL `run`, nothing is credited.
void shortlist_observe(Shortlist *shortlist, Arena *scratch, const TestRun *run, uint8_t *counters,
                       uint8_t *cleared);

typedef struct {
  TestPlace place;
  // The edge that it was picked for.
  uint32_t counter;
} Pick;

typedef struct {
  Pick *items;
  size_t n_items;
} Picks;

// Up to `most` statements, best first: those that are touched, and those that take an edge which is
// changed and which few others take.
Picks shortlist_pick(const Shortlist *shortlist, Arena *arena, size_t most);

#endif
