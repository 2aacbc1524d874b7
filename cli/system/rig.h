// The engines and oracles that a command works with.
#ifndef PLANFUZZ_CLI_SYSTEM_RIG_H
#define PLANFUZZ_CLI_SYSTEM_RIG_H

#include "grammar/base/string_list.h"
#include "grammar/tree/dialect.h"
#include "harness/oracles/selection.h"

// Which code an engine is. Whatever is not known is "".
typedef struct {
  const char *version;
  const char *source_id;
  // Of a checkout, and whether its files differ from that commit.
  const char *commit;
  bool has_edits;
  // A hash that differs between any two engines.
  const char *identity;
  // The paths of those that it loads, one to a line.
  const char *extensions;
} Provenance;

typedef struct {
  // As scripts/engine.sh takes it.
  const char *source;
  // NULL if there is no such engine.
  const char *library;
  Provenance provenance;
  // As engine_release has it.
  int release;
  Dialect dialect;
  const OracleSupport *oracle_support;
  // As in EngineKind.
  bool is_prebuilt;
  bool counts_edges;
  // Only of an engine behind a driver, as in EngineFacts; and the judge's features that it lacks.
  const char *judge_library;
  bool cannot_be_interrupted;
  Strings lacked_features;
  // Workers to try a crash on, the one with the best reports first, and the products that they are.
  Strings workers;
  Strings worker_products;
} EngineBuild;

typedef struct {
  EngineBuild engine;
  // From --base or --reference.
  EngineBuild second;
  bool second_is_base;
  OracleSet oracles;
  // As in SessionOptions, and whether such a query fails a run.
  double slowdown_ratio;
  bool slowdowns_fail;
  // Optional: a library for the `reference` oracle, where the second engine is only a witness.
  const char *reference;
} Rig;

// The engine by itself, with those of the oracles that need no second one.
static inline Rig rig_of(EngineBuild engine, OracleSet oracles) {
  return (Rig){.engine = engine, .oracles = oracles & single_engine_oracles()};
}

#endif
