// Engines from shared libraries.
#ifndef PLANFUZZ_ENGINES_SQLITE_DRIVER_ENGINE_LOADED_H
#define PLANFUZZ_ENGINES_SQLITE_DRIVER_ENGINE_LOADED_H

#include "harness/driver/engine.h"

// As `load` in EngineKind.
Engine *sqlite_load(const char *path, const char **error);

#endif
