// What can be made to go wrong while a statement runs.
#ifndef PLANFUZZ_HARNESS_DRIVER_FAULT_H
#define PLANFUZZ_HARNESS_DRIVER_FAULT_H

#include <stdint.h>

typedef enum {
  FAULT_NONE,
  // One allocation fails.
  FAULT_NO_MEMORY,
  // One read, write, truncation, sync or deletion fails.
  FAULT_IO_ERROR,
  // No file can grow from then on.
  FAULT_FULL_DISK,
  // All calls fail from then on, and what has not been synced may be lost, a sector at a time.
  // If the statement makes too few calls, that happens as soon as it has returned.
  FAULT_POWER_LOSS,
} FaultKind;

typedef struct {
  FaultKind kind;
  // Which of the calls that could fail in this way does so, from 1. With 0 they are only counted.
  uint64_t call;
} Fault;

#endif
