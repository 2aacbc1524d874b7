// What makes a worker (worker.c) one for a prebuilt engine, which runs in another process.
// PLANFUZZ_KIND and PLANFUZZ_LIBRARY name that engine.
#include "engines/engine_kind.h"
#include "fuzz/feedback/feedback.h"

#include <err.h>
#include <stdlib.h>

// libFuzzer's. Instrumented code calls it for its own counters.
void announce_counters(uint8_t *start, uint8_t *end) __asm__("__sanitizer_cov_8bit_counters_init");

static __attribute__((constructor)) void choose_kind(void) {
  const char *kind = getenv("PLANFUZZ_KIND");
  if (kind && engine_kind_named(kind))
    engine_kind_choose(engine_kind_named(kind));
}

static Engine *load_engine(void) {
  const char *library = getenv("PLANFUZZ_LIBRARY");
  const char *error = "only 'planfuzz' starts workers";
  Engine *engine = library ? engine_kind()->load(library, &error) : NULL;
  if (!engine)
    errx(EXIT_FAILURE, "%s", error);
  EngineEdges edges = engine_edges(engine);
  edge_map_set((Bytes){edges.counters, edges.count});
  if (edges.count)
    announce_counters(edges.counters, edges.counters + edges.count);
  return engine;
}

Engine *engine_linked(void) {
  static Engine *engine;
  return engine ? engine : (engine = load_engine());
}
