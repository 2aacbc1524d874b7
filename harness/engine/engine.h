// One build of SQLite, behind a table of functions, so that a linked engine and a loaded one look
// alike. There is no global engine: a process may hold several.
#ifndef PLANFUZZ_HARNESS_ENGINE_ENGINE_H
#define PLANFUZZ_HARNESS_ENGINE_ENGINE_H

#include "grammar/tree/dialect.h"

#include <stdint.h>

typedef struct Engine Engine;

// One optimisation that SQLITE_TESTCTRL_OPTIMIZATIONS can turn off. The bits differ between
// releases, so an engine's build reads them from its source and exports
//   const EngineSwitch planfuzz_switches[] = {{"QueryFlattener", 0x1}, ..., {0, 0}};
// with only single-bit masks. An engine without that symbol gets switches named by their masks.
typedef struct {
  const char *name;
  uint32_t mask;
} EngineSwitch;

// The SQLite that this executable was linked with.
Engine *engine_linked(void);
// Loads a shared library for the rest of the process's life. On failure, returns NULL and
// sets `*error`.
Engine *engine_load(const char *path, const char **error);

// Such as "3.41.1".
const char *engine_version(const Engine *engine);
Dialect engine_dialect(const Engine *engine);
// Ends with a NULL name.
const EngineSwitch *engine_switches(const Engine *engine);

#endif
