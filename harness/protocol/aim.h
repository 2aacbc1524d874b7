// Where a change lies among the edges of the engine and the base, and what has been tested of it.
//
// It is part of the board. The campaign fills in the edges and links before any worker starts, and
// the explorers keep the tallies.
#ifndef PLANFUZZ_HARNESS_PROTOCOL_AIM_H
#define PLANFUZZ_HARNESS_PROTOCOL_AIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  // Each is more than a whole engine needs. Memory that is not written costs nothing.
  MOST_AIMED_EDGES = 1 << 19,
  MOST_AIMED_LINKS = 1 << 20,
  MOST_AIMED_LINES = 1 << 18,
  SAMPLE_BYTES = 500,
};

typedef enum { IN_ENGINE, IN_BASE, VERSION_COUNT } Version;

// An edge in a changed function.
typedef struct {
  Version version;
  // Which of that version's counters.
  uint32_t counter;
  // In lines, from the nearest change. It is 0 if the edge runs a changed line.
  uint32_t distance;
  // Its part of `links`.
  uint32_t first_link;
  uint32_t n_links;
} AimedEdge;

// Of one changed line that can run.
typedef struct {
  // Statements that ran it, and those of them whose rows an oracle found right.
  uint64_t reached;
  uint64_t checked;
  // The plainest such statement so far, cut to fit. A worker writes it only while it holds
  // `is_locked`, and passes on if another does.
  bool is_locked;
  uint32_t sample_merit;
  char sample[SAMPLE_BYTES];
} LineTally;

typedef struct {
  // Whether the two engines were built from different code.
  bool is_set;
  size_t n_edges;
  size_t n_links;
  size_t n_lines;
  // Statements that the two compiled to different programs.
  uint64_t programs_differing;
  AimedEdge edges[MOST_AIMED_EDGES];
  // Indexes into `lines`.
  uint32_t links[MOST_AIMED_LINKS];
  LineTally lines[MOST_AIMED_LINES];
} Aim;

#endif
