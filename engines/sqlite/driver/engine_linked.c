// The only file that refers to SQLite's symbols, so that a program which loads its engines does
// not have to link one.
#include "engines/engine_kind.h"
#include "engines/sqlite/driver/sqlite_api.h"

#include <stddef.h>

extern const ExportedSwitch planfuzz_switches[] __attribute__((weak));
extern const BuiltInExtension planfuzz_extensions[] __attribute__((weak));
#pragma weak sqlite3_load_extension

Engine *engine_linked(void) {
#define ADDRESS(name) sqlite3_##name,
  static SqliteEngine engine = {.api = {SQLITE_FUNCTIONS(ADDRESS) sqlite3_load_extension},
                                .exported = planfuzz_switches,
                                .built_in = planfuzz_extensions};
#undef ADDRESS
  if (!engine.head.driver)
    engine_start(&engine.head, &SQLITE_DRIVER);
  return &engine.head;
}
