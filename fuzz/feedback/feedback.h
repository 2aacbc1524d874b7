// What the fuzzer learns from an input, under libFuzzer and AFL++ alike.
//
// Edges come from the engine's instrumentation. This module takes back those that an input has not
// earned. In a process without a fuzzer it does nothing.
#ifndef PLANFUZZ_FUZZ_FEEDBACK_FEEDBACK_H
#define PLANFUZZ_FUZZ_FEEDBACK_FEEDBACK_H

#include "grammar/tree/wire.h"

// The counters that the instrumentation writes, a byte for each edge. They are libFuzzer's or
// AFL++'s, and there are none in a build that has neither.
Bytes edge_map(void);
bool edge_map_is_afls(void);
// For an engine in another process: from now on they are these, which its driver keeps.
void edge_map_set(Bytes counters);

// Ends every input. libFuzzer refuses to start unless one of the first inputs has some coverage,
// and those may all be junk or mismatches.
void feedback_show_life(void);

// Coverage between the beginning of a pause and its end is forgotten. Pauses may nest.
void feedback_pause(bool begins);

// Call it when an input has run. Reduces each edge's count to whether it was taken: a case has
// dozens of queries, so counts are noise, and would get half of all inputs kept.
void feedback_settle(void);

// Forgets those of the settled input's edges that were there when this was called before, and
// returns whether any is left. libFuzzer is slow over each edge that it is shown.
bool feedback_keep_only_news(void);

// Forgets all coverage of the current input, which keeps it out of the corpus.
void feedback_discard(void);

#endif
