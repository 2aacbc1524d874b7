// Tells the code that opens or closes a connection from the code that runs statements.
#ifndef PLANFUZZ_HARNESS_DRIVER_START_UP_H
#define PLANFUZZ_HARNESS_DRIVER_START_UP_H

#include <stdbool.h>

// A driver calls it before and after each such stretch, which do not nest.
void note_start_up(bool begins);
// The process has one watcher, which is told of them. NULL is none.
void watch_start_up(void (*watcher)(bool begins));

#endif
