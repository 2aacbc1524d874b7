#include "fuzz/feedback/edge_map.h"

// The linker and the fuzzers' runtimes define these, where there is a fuzzer.
extern uint8_t libfuzzer_counters_start[] __asm__("__start___sancov_cntrs") __attribute__((weak));
extern uint8_t libfuzzer_counters_end[] __asm__("__stop___sancov_cntrs") __attribute__((weak));
extern uint8_t *afl_map __asm__("__afl_area_ptr") __attribute__((weak));
extern uint32_t afl_last_edge __asm__("__afl_final_loc") __attribute__((weak));

bool edge_map_is_afls(void) {
  return &afl_map && &afl_last_edge;
}

EdgeMap edge_map(void) {
  if (edge_map_is_afls())
    return (EdgeMap){afl_map, afl_last_edge + 1};
  return (EdgeMap){libfuzzer_counters_start,
                   (size_t)(libfuzzer_counters_end - libfuzzer_counters_start)};
}
