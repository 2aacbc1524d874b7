// What a seed costs. Of two that come as close to a bug, the cheaper is quicker to run, has fewer
// terms that could mask the bug, and leaves more room for a context.
#ifndef PLANFUZZ_FUZZ_DIRECTED_SEED_COST_H
#define PLANFUZZ_FUZZ_DIRECTED_SEED_COST_H

#include "harness/results/outcome.h"

// Its nodes, with those of the views that it reads and of the triggers on its tables.
size_t size_of_last_statement(const Case *script);

// That size, and more if the statement writes, is slow, reads no table, returns no rows or got no
// verdict. `set_up_steps` is what the engine took for the statements before it.
size_t seed_cost(const Case *script, const Outcome *outcome, uint64_t set_up_steps);

#endif
