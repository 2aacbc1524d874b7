// What can be made to go wrong while a statement runs.
#ifndef PLANFUZZ_HARNESS_ENGINE_MISHAP_H
#define PLANFUZZ_HARNESS_ENGINE_MISHAP_H

#include <stdint.h>

typedef enum {
  MISHAP_NONE,
  // One allocation fails.
  MISHAP_NO_MEMORY,
  // One read, write, truncation, sync or deletion fails.
  MISHAP_IO_ERROR,
  // No file can grow from then on.
  MISHAP_FULL_DISK,
  // All calls fail from then on, and what has not been synced may be lost, a sector at a time.
  // If the statement makes too few calls, that happens as soon as it has returned.
  MISHAP_POWER_LOSS,
} MishapKind;

typedef struct {
  MishapKind kind;
  // Which of the calls that could fail in this way does so, from 1. With 0 they are only counted.
  uint64_t call;
} Mishap;

#endif
