// SQL functions that only the harness's probes call.
//
//   planfuzz_fingerprint(x, ...)  A hash of the types and exact bytes. quote() and hex() would
//                                 lose the sign of zero, and quote() the text after a NUL.
//   planfuzz_magnitude(x)         The size of what sum() would add, as an integer if it would add
//                                 an integer. EXACT_SUM_LIMIT if that is no multiple of 2^-10.
//   planfuzz_malformed(x)         Whether x, as text, is invalid Unicode or holds a NUL.
#ifndef PLANFUZZ_HARNESS_ENGINE_SQLITE_PROBE_FUNCTIONS_H
#define PLANFUZZ_HARNESS_ENGINE_SQLITE_PROBE_FUNCTIONS_H

#include "harness/engine/engine.h"

// Multiples of 2^-10 add exactly, in any order, while their magnitudes total less than this.
#define EXACT_SUM_LIMIT (INT64_C(1) << 43)

struct sqlite3;
// Call it before each round of probes: the functions serve the engine that was given last.
void define_probe_functions(Engine *engine, struct sqlite3 *connection);

#endif
