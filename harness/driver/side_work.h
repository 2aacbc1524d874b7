// Marks the work of an engine that has no answer for an oracle to check: opening or closing a
// connection, and describing a plan.
#ifndef PLANFUZZ_HARNESS_DRIVER_SIDE_WORK_H
#define PLANFUZZ_HARNESS_DRIVER_SIDE_WORK_H

#include <stdbool.h>

// Call it before and after each such stretch, which do not nest.
void note_side_work(bool begins);
// The process has one watcher, which is told of them. NULL is none.
void watch_side_work(void (*watcher)(bool begins));

#endif
