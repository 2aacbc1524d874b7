// Sets of oracles. harness/oracles/selection.h makes them from names.
#ifndef PLANFUZZ_HARNESS_RESULTS_ORACLE_SET_H
#define PLANFUZZ_HARNESS_RESULTS_ORACLE_SET_H

#include "grammar/tree/tree.h"

// Bit `1 << id` for each OracleId.
typedef uint32_t OracleSet;
enum { MAX_ORACLES = 16 };

#define FOR_EACH_ORACLE_IN(id, set)                                                                \
  for (OracleId(id) = 0; (int)(id) < MAX_ORACLES; (id)++)                                          \
    if (oracle_set_has((set), (id)))

static inline bool oracle_set_has(OracleSet set, OracleId id) {
  return (unsigned)id < MAX_ORACLES && (set & 1U << id);
}

#endif
