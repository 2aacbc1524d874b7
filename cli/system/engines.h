// From the value of --sqlite, --base or --reference to files built for that engine.
// scripts/engine.sh does the work and keeps the cache.
//
// A NULL or empty source is the distribution's. Unless stated, a source that is bad or does not
// compile is fatal.
#ifndef PLANFUZZ_CLI_SYSTEM_ENGINES_H
#define PLANFUZZ_CLI_SYSTEM_ENGINES_H

#include "cli/system/rig.h"
#include "harness/source/source_map.h"

// From now on, every engine of this process and of its children loads these.
void engines_load_extensions(Arena *arena, Strings paths);

// Builds products such as "fast:worker" (see the script), side by side. Returns their paths.
Strings engine_products(Arena *arena, const char *source, Strings products);
const char *engine_product(Arena *arena, const char *source, const char *product);
// If it cannot be had, says why and returns NULL.
const char *engine_product_if_possible(Arena *arena, const char *source, const char *product);

// The lines that the script prints for --export, --changes or --uncounted.
Strings engine_script(Arena *arena, const char *option, const char *first, const char *second);

// `unit` is the product of that name.
SourceMap source_map_read(Arena *arena, const char *unit);

// An uninstrumented shared library, quick to build.
#define PLAIN_LIBRARY "plain:library"
// An engine behind a driver has only that, and this worker.
#define DRIVER_WORKER "plain:worker"
// Every engine with a source has this one, with assertions and the sanitizers.
#define ADDRESS_WORKER "address:worker"

// Builds that library and those workers, and asks the engine what it is.
EngineBuild engine_build(Arena *arena, const char *source, const char *library, Strings workers);
// One that has been built already, and has no identity.
EngineBuild engine_in_library(Arena *arena, const char *library);
// The same as engine_build, for the plain library. If that cannot be had, says why and leaves it
// NULL.
EngineBuild engine_build_if_possible(Arena *arena, const char *source);
// The same as engine_build, for a commit of a checkout (checkout.h).
EngineBuild revision_build(Arena *arena, const char *checkout, const char *commit,
                           const char *library, Strings workers);
// The same as engine_build, but `base` may also be a revision of the source `changed`. One that
// is a shared library gets no workers.
EngineBuild base_build(Arena *arena, const char *base, const char *changed, const char *library,
                       Strings workers);
// The source that it would be built from.
const char *base_source(Arena *arena, const char *base, const char *changed);
// Whether the base is a revision, and not the one that is checked out.
bool is_another_commit(Arena *arena, const char *base, const char *changed);
// Whether the source is a shared library.
bool is_compiled(Arena *arena, const char *source);

// Both are false for one that is given as a shared library, of which nothing else can be built. The
// first is false for a server's binary release too, and for an engine behind a driver.
bool engine_has_source(const EngineBuild *engine);
bool engine_has_workers(const EngineBuild *engine);
void engine_add_worker(Arena *arena, EngineBuild *engine, const char *product);
// Builds one more worker of the engine, and of a base with source.
void rig_add_worker(Arena *arena, Rig *rig, const char *product);

// Oldest first.
Strings pinned_releases(Arena *arena);
bool is_pinned_release(Arena *arena, const char *source);

#endif
