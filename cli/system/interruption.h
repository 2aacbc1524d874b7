// Ctrl-C and SIGTERM, for a command that ends in good order when it gets one.
#ifndef PLANFUZZ_CLI_SYSTEM_INTERRUPTION_H
#define PLANFUZZ_CLI_SYSTEM_INTERRUPTION_H

#include <stdbool.h>

// From now on they do not end the process.
void catch_interruptions(void);
// Once one has come, every trial breaks off, so no result that was under way can be believed.
bool is_interrupted(void);

#endif
