// Time, for supervising and for reporting. Nothing that decides a verdict may read it.
#ifndef PLANFUZZ_HARNESS_PROTOCOL_CLOCK_H
#define PLANFUZZ_HARNESS_PROTOCOL_CLOCK_H

// A monotonic clock.
double seconds_now(void);
// The CPU time of this process alone, which does not depend on the machine's load.
double own_cpu_seconds(void);

#endif
