// Oracles by name, sets of them, and which of them an engine can be put to. What needs the list of
// oracles is defined beside it, in registry.c.
#ifndef PLANFUZZ_HARNESS_ORACLES_SELECTION_H
#define PLANFUZZ_HARNESS_ORACLES_SELECTION_H

#include "harness/driver/engine.h"
#include "harness/results/oracle_set.h"

OracleSet every_oracle(void);
// Those that can do without a second engine.
OracleSet single_engine_oracles(void);
// Reads a list such as "norec,tlp". Returns false if a name is unknown.
bool oracle_set_parse(const char *list, OracleSet *set);

// "unknown" for an ID that a later release has saved.
const char *oracle_name(OracleId id);
// What follows the oracle in a variant's name: "where" for TLP_WHERE.
const char *variant_name(Arena *arena, Variant variant);

// ---- What an engine supports ----

typedef struct {
  OracleId oracle;
  Variant variant;
  Capabilities missing;
} LeftOut;

enum { MOST_VARIANTS = 128 };

// Plain data, so that a child process can report it.
typedef struct {
  // The oracles that have at least one variant left.
  OracleSet usable;
  LeftOut left_out[MOST_VARIANTS];
  size_t n_left_out;
} OracleSupport;

OracleSupport oracle_support(const Engine *engine);
// One line that tells the user which of the chosen oracles and their variants are left out, and
// why. NULL if none is.
const char *left_out_text(Arena *arena, const OracleSupport *support, OracleSet chosen);

#endif
