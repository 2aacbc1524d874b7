// Holds a driver to docs/pipe.md, for its author.
#ifndef PLANFUZZ_ENGINES_PIPE_CONFORMANCE_H
#define PLANFUZZ_ENGINES_PIPE_CONFORMANCE_H

#include "engines/pipe/client.h"

// Prints a line for each rule, with what the driver gets wrong. Returns how many it breaks.
size_t print_conformance(Client *client);
// Why nothing could be tested through the driver, or NULL.
const char *why_unusable(Arena *arena, Client *client);

#endif
