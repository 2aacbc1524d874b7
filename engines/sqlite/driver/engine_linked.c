// The only file that refers to SQLite's symbols, so that a program which loads its engines does
// not have to link one.
#include "engines/sqlite/driver/sqlite_api.h"

#include <stddef.h>

extern const EngineSwitch planfuzz_switches[] __attribute__((weak));
#pragma weak sqlite3_load_extension

Engine *engine_linked(void) {
#define ADDRESS(name) sqlite3_##name,
  static Engine engine = {.api = {SQLITE_FUNCTIONS(ADDRESS) sqlite3_load_extension}};
#undef ADDRESS
  if (!engine.switches)
    engine_start(&engine, planfuzz_switches);
  return &engine;
}
