// Linked into an engine's shared library, where no fuzzer collects the counters. It keeps what the
// instrumentation announces, for engine_edges (harness/driver/engine.h).
#include "harness/driver/engine.h"

EngineEdges planfuzz_edges;

__attribute__((visibility("hidden"))) void __sanitizer_cov_8bit_counters_init(uint8_t *start,
                                                                              const uint8_t *end) {
  planfuzz_edges.counters = start;
  planfuzz_edges.count = (size_t)(end - start);
}

__attribute__((visibility("hidden"))) void __sanitizer_cov_pcs_init(const EdgePlace *places) {
  planfuzz_edges.places = places;
}
