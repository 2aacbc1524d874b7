// From the value of --sqlite or --reference to files built for that engine. scripts/engine.sh does
// the work and keeps the cache.
//
// A NULL source is the distribution's. A source that is bad or does not compile is fatal.
#ifndef PLANFUZZ_CLI_SYSTEM_ENGINES_H
#define PLANFUZZ_CLI_SYSTEM_ENGINES_H

#include "cli/system/cli.h"
#include "harness/engine/engine.h"

// The path of an uninstrumented shared library, quick to build.
const char *engine_library(Arena *arena, const char *source);
// False for one that is given as a shared library, of which nothing else can be built.
bool engine_has_source(Arena *arena, const char *source);
// engine_load, but a failure is fatal. For child processes only.
Engine *engine_load_or_fail(const char *library);

// Builds products such as "fast:worker" (see the script), side by side. Returns their paths.
Strings engine_products(Arena *arena, const char *source, Strings products);
const char *engine_product(Arena *arena, const char *source, const char *product);

typedef struct {
  char version[32];
  Dialect dialect;
} EngineFacts;
// Asks the library, in a child process.
EngineFacts engine_facts(const char *library);

// Oldest first.
Strings pinned_releases(Arena *arena);

#endif
