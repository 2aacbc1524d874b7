// What the fuzzer learns from an input, under libFuzzer and AFL++ alike.
//
// Edges come from the engine's instrumentation. This module takes back those that an input has not
// earned. In a process without a fuzzer it does nothing.
#ifndef PLANFUZZ_FUZZ_FEEDBACK_FEEDBACK_H
#define PLANFUZZ_FUZZ_FEEDBACK_FEEDBACK_H

#include <stdbool.h>

// Ends every input. libFuzzer refuses to start unless one of the first inputs has some coverage,
// and those may all be junk or mismatches.
void feedback_show_life(void);

// Coverage between these two calls is forgotten. They may nest.
void feedback_pause(void);
void feedback_resume(void);
// For SessionOptions.on_probing.
void feedback_pause_for_probes(bool begins);

// Call it when an input has run. Reduces each edge's count to whether it was taken: a case has
// dozens of queries, so counts are noise, and would get half of all inputs kept.
void feedback_settle(void);

// Forgets those of the settled input's edges that were there when this was called before, and
// returns whether any is left. libFuzzer is slow over each edge that it is shown.
bool feedback_keep_only_news(void);

// Forgets all coverage of the current input, which keeps it out of the corpus.
void feedback_discard(void);

#endif
