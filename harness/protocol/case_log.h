// A log of the cases that an explorer has run, and when, for bench/flips.c.
#ifndef PLANFUZZ_HARNESS_PROTOCOL_CASE_LOG_H
#define PLANFUZZ_HARNESS_PROTOCOL_CASE_LOG_H

#include <stdint.h>

// Each packed case follows one of these. The last may have been cut short.
typedef struct {
  // The CPU time of the explorer's process, which starts again from 0 when that does.
  double cpu_s;
  uint64_t size;
} LoggedCase;

#endif
