// Keeps in the aim the plainest statement that has run each changed line, and for each changed
// function the case that has run the most of it.
#ifndef PLANFUZZ_FUZZ_DIRECTED_SAMPLES_H
#define PLANFUZZ_FUZZ_DIRECTED_SAMPLES_H

#include "harness/protocol/aim.h"
#include "harness/results/outcome.h"

typedef struct {
  // Indexes into the aim's lines, without repeats.
  const uint32_t *lines;
  size_t n_lines;
  // It ends with the statement that has run them.
  const Case *so_far;
  const Outcome *outcome;
  bool is_checked;
} SampleOffer;

void samples_offer(Aim *aim, SampleOffer offer);

#endif
