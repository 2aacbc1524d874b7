// For jobs whose engine is damaged on purpose, and so cannot be trusted to stay in its sandbox.
#ifndef PLANFUZZ_HARNESS_ISOLATE_CONFINE_H
#define PLANFUZZ_HARNESS_ISOLATE_CONFINE_H

#include <stdbool.h>
#include <stddef.h>

// From now on, this process and its children can only compute, and run and answer jobs (job.h). Any
// other system call fails, so they touch no file and print nothing. Nor do its children get the
// memory that it shares so far. Returns false if the kernel refuses.
bool confine_process(void);

typedef struct {
  char *start;
  size_t size;
} Region;

typedef struct {
  Region items[1024];
  size_t n_items;
} Regions;

// For a child of the process that has confined itself, while that waits: the writable memory that
// it has inherited and does not share, with all of its own heap. Returns false if there is too
// much.
bool inherited_private_memory(Regions *regions);

#endif
