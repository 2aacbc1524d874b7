// The counters that the engine's instrumentation writes, a byte for each edge.
#ifndef PLANFUZZ_FUZZ_FEEDBACK_EDGE_MAP_H
#define PLANFUZZ_FUZZ_FEEDBACK_EDGE_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint8_t *bytes;
  size_t size;
} EdgeMap;

// libFuzzer's or AFL++'s. It is empty in a build that has neither.
EdgeMap edge_map(void);
bool edge_map_is_afls(void);

#endif
