// Structure-aware mutation and crossover, on trees and on packed cases.
//
// A worker runs the trees as they are, and packs only what it keeps or reports. The bare targets
// take the path through bytes.
#ifndef PLANFUZZ_GRAMMAR_MUTATE_MUTATE_H
#define PLANFUZZ_GRAMMAR_MUTATE_MUTATE_H

#include "grammar/generate/generate.h"

// These promise what generate_case does. The parent and the donor must be well shaped (shape.h) and
// are not changed, but the result shares their strings, so they must live as long as it does.
//
// The result is always made from the parent, and gains a fresh case's statements only if that
// leaves it without a table. In a crossover, statements take parts from the donor's, and some give
// way to them whole.
Case *mutate_case(MutationOptions options, const Case *parent);
// The parent's set-up, with rows for its empty tables, and then some of its checked statements,
// varied, and fresh ones.
Case *build_on_case(MutationOptions options, const Case *parent);
Case *cross_cases(MutationOptions options, const Case *parent, const Case *donor);

// Only a case that somebody wrote is worth mutating, since it may hold what the generator cannot
// make. Children of generated ones find fewer bugs than fresh cases do (docs/benchmarks.md).
bool is_worthy_parent(const Case *script);

// The share of the turns that do not even look for a parent.
enum { FRESH_CASE_PERCENT = 85 };
// True of that share of seeds, and unrelated to all else that a seed decides.
bool wants_fresh_case(uint64_t seed);

// The packed result of generate_case if wants_fresh_case(options.seed) or the input is no worthy
// parent, and otherwise of cross_cases. Size 0 means that nothing fitted.
Bytes mutate_input(MutationOptions options, const uint8_t *data, size_t size);
Bytes cross_inputs(MutationOptions options, const uint8_t *data, size_t size,
                   const uint8_t *other_data, size_t other_size);

#endif
