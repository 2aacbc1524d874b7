// For jobs whose engine is damaged on purpose, and so cannot be trusted to stay in its sandbox.
#ifndef PLANFUZZ_HARNESS_ISOLATE_CONFINE_H
#define PLANFUZZ_HARNESS_ISOLATE_CONFINE_H

#include <stdbool.h>

// From now on, this process and its children can only compute, and run and answer jobs (job.h). Any
// other system call fails, so they touch no file and print nothing. Nor do its children get the
// memory that it shares so far. Returns false if the kernel refuses.
bool confine_process(void);

#endif
