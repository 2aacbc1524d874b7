// Where a change lies among the edges of the engine and the base, and what has been tested of it.
//
// It is part of the board. The campaign fills in the edges and links before any worker starts, and
// the ways once it has the flip build. The explorers keep the tallies.
#ifndef PLANFUZZ_HARNESS_PROTOCOL_AIM_H
#define PLANFUZZ_HARNESS_PROTOCOL_AIM_H

#include "grammar/generate/hints.h"
#include "grammar/tree/wire.h"

#include <limits.h>

enum {
  // Each is more than a whole engine needs. Memory that is not written costs nothing.
  MOST_AIMED_EDGES = 1 << 19,
  MOST_AIMED_LINKS = 1 << 20,
  MOST_AIMED_LINES = 1 << 18,
  MOST_WAYS = 1 << 17,
  MOST_WATCHED_SITES = 1 << 18,
  // Further functions get no sample.
  MOST_SAMPLED_FUNCTIONS = 128,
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

// Guards a sample. A worker writes a better one only while it holds the lock, and passes on if
// another does.
typedef struct {
  bool is_locked;
  uint64_t merit;
} SampleLock;

// Of one changed line that can run.
typedef struct {
  // The number of its function among those with such lines.
  uint32_t function;
  // Of its ways, those that nothing has noticed, and those of them that have been tried.
  uint32_t open_ways;
  uint32_t unnoticed;
  // Statements that ran it, and those of them that were checked (tally.h).
  uint64_t reached;
  uint64_t checked;
  // The plainest such statement so far, cut to fit.
  SampleLock lock;
  char sample[SAMPLE_BYTES];
} LineTally;

// A packed case whose last statement has run much of what was changed in one function.
typedef struct {
  SampleLock lock;
  size_t size;
  uint8_t bytes[MAX_FUZZ_INPUT_BYTES];
} SampleCase;

// The checks of a write run queries, so only a replay can tell whether it ran those lines itself.
// That is why a function keeps a sample of each kind.
typedef enum { SAMPLE_OF_QUERY, SAMPLE_OF_OTHER, SAMPLE_KINDS } SampleKind;

// One way to invert a changed condition: whenever it has one outcome, it is given the other.
typedef struct {
  // That outcome in the flip build (harness/source/flips.h).
  uint32_t branch;
  // An index into `lines`, and the compiler's column there.
  uint32_t line;
  uint32_t column;
  bool is_case;
  // Whether a checked statement has had that outcome.
  bool is_reached;
  // Whether inverting it has changed the answer to one.
  bool is_noticed;
  // The statements in which it has been inverted.
  uint64_t tried;
} Way;

typedef enum { WAYS_AWAITED, WAYS_LISTED, WAYS_UNAVAILABLE } WaysState;

typedef struct {
  // Whether the two engines were built from different code.
  bool is_set;
  size_t n_edges;
  size_t n_links;
  size_t n_lines;
  // Statements that the two compiled to different programs.
  uint64_t programs_differing;
  // The next three, and `ways`, are there once this is WAYS_LISTED.
  _Atomic WaysState ways_state;
  char flip_library[PATH_MAX];
  size_t n_branches;
  size_t n_ways;
  // The CPU time that inverting has taken.
  uint64_t inverting_us;
  AimedEdge edges[MOST_AIMED_EDGES];
  // Indexes into `lines`.
  uint32_t links[MOST_AIMED_LINKS];
  LineTally lines[MOST_AIMED_LINES];
  Way ways[MOST_WAYS];
  SampleCase samples[MOST_SAMPLED_FUNCTIONS][SAMPLE_KINDS];
  // Those of the changed functions' source, and then the operands that they have compared.
  Constants constants;
  // For each site of the flip build, how many more times its operands are to be added to those.
  uint8_t operands_wanted[MOST_WATCHED_SITES];
} Aim;

#endif
