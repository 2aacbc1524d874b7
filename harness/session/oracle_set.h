// Oracles by name, sets of them, and which of them an engine can be put to. What needs the list of
// oracles is defined beside it, in oracles/registry.c.
#ifndef PLANFUZZ_HARNESS_SESSION_ORACLE_SET_H
#define PLANFUZZ_HARNESS_SESSION_ORACLE_SET_H

#include "grammar/tree/tree.h"
#include "harness/driver/engine.h"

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

// What the rest of the harness has to know of a variant, so that it never tests for one by its ID.
// A variant's row gives them, and its mismatches carry a copy.
typedef struct {
  // Its second answer is the reference's.
  bool compares_engines;
  // It compares the steps that a query takes, and not its rows. A mismatch is a slowdown.
  bool compares_steps;
  // Its first answer is the engine's report on the database's integrity.
  bool checks_integrity;
  // It reports a statement that compiles and should not, or the reverse. A refusal is then known
  // by its message alone.
  bool checks_compilation;
  // Its first step is another query than the script's, which `plain_variant` can check by itself.
  bool changes_query;
  Variant plain_variant;
  // What it injects, as in "after an I/O error", or NULL.
  const char *fault;
} VariantTraits;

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
