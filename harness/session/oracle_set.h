// Oracles by name, and sets of them.
#ifndef PLANFUZZ_HARNESS_SESSION_ORACLE_SET_H
#define PLANFUZZ_HARNESS_SESSION_ORACLE_SET_H

#include "grammar/tree/tree.h"

// Bit `1 << id` for each OracleId.
typedef uint32_t OracleSet;
enum { MAX_ORACLES = 16 };

#define FOR_EACH_ORACLE_IN(id, set)                                                                \
  for (OracleId(id) = 0; (int)(id) < MAX_ORACLES; (id)++)                                          \
    if (oracle_set_has((set), (id)))

OracleSet every_oracle(void);
// Those that can do without a second engine.
OracleSet single_engine_oracles(void);
bool oracle_set_has(OracleSet set, OracleId id);
// Reads a list such as "norec,tlp". Returns false if a name is unknown.
bool oracle_set_parse(const char *list, OracleSet *set);

// "unknown" for an ID that a later release has saved.
const char *oracle_name(OracleId id);
// What follows the oracle in a variant's name: "where" for TLP_WHERE.
const char *variant_name(Arena *arena, Variant variant);

#endif
