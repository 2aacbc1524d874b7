// The table of SQLite's functions. Only this folder includes it, and through it sqlite3.h.
#ifndef PLANFUZZ_ENGINES_SQLITE_DRIVER_SQLITE_API_H
#define PLANFUZZ_ENGINES_SQLITE_DRIVER_SQLITE_API_H

#include "engines/sqlite/driver/heap.h"
#include "harness/driver/driver.h"

#include <sqlite3.h>

// All of these exist in 3.28.0.
// clang-format off
#define SQLITE_FUNCTIONS(F) \
  F(backup_finish) F(backup_init) F(backup_step) F(bind_blob) F(bind_double) F(bind_int64) \
  F(bind_parameter_count) F(bind_text) F(changes) F(close_v2) F(column_blob) F(column_bytes) \
  F(column_count) F(column_double) F(column_int64) F(column_text) F(column_type) \
  F(compileoption_used) F(config) F(create_function) F(create_module) F(db_config) \
  F(declare_vtab) F(errmsg) F(exec) F(file_control) F(finalize) F(get_autocommit) F(initialize) \
  F(last_insert_rowid) F(libversion) F(libversion_number) F(limit) F(mprintf) F(open) F(open_v2) \
  F(prepare_v2) F(progress_handler) F(randomness) F(reset) F(result_double) F(result_int64) \
  F(set_authorizer) F(set_last_insert_rowid) F(shutdown) F(sourceid) F(step) F(stmt_readonly) \
  F(stmt_status) F(table_column_metadata) F(test_control) F(total_changes) F(value_blob) \
  F(value_bytes) F(value_double) F(value_int64) F(value_numeric_type) F(value_text) F(value_type) \
  F(db_filename) F(vfs_find) F(vfs_register) F(vfs_unregister)
// clang-format on

typedef struct {
#define DECLARE(name) __typeof__(sqlite3_##name) *(name);
  SQLITE_FUNCTIONS(DECLARE)
  // NULL in a build that leaves it out.
  DECLARE(load_extension)
#undef DECLARE
} SqliteApi;

// One optimisation that SQLITE_TESTCTRL_OPTIMIZATIONS can turn off. The bits differ between
// releases, so an engine's build reads them from its source and exports
//   const ExportedSwitch planfuzz_switches[] = {{"QueryFlattener", 0x1}, ..., {0, 0}};
// with only single-bit masks.
typedef struct {
  const char *name;
  unsigned mask;
} ExportedSwitch;
enum { SWITCH_BITS = 32 };

// One of a checkout's extensions that is compiled into its engine (recipe/extensions.sh), which
// then exports a list of them as planfuzz_extensions. The last has no path.
typedef struct {
  const char *path;
  int (*start)(sqlite3 *connection, char **error, const sqlite3_api_routines *unused);
} BuiltInExtension;

// Whoever loads it fills in `api`, `exported`, `built_in` and `edges`, and calls engine_start.
typedef struct {
  Engine head;
  SqliteApi api;
  // Each is NULL if the library has no such symbol.
  const ExportedSwitch *exported;
  const BuiltInExtension *built_in;
  EngineEdges edges;
  Vocabulary vocabulary;
  EngineSwitch switches[MOST_SWITCHES + 1];
  // Each engine links its own into a list.
  sqlite3_vfs vfs;
  // The one that reaches real files. It is not registered, so no URI can name it.
  sqlite3_vfs *native_vfs;
} SqliteEngine;

extern const Driver SQLITE_DRIVER;

// The command's own status for bad input, which it passes on from a child.
enum { EXIT_UNUSABLE_INPUT = 2 };

// These two go around calls into the engine.
void sqlite_enter(const SqliteEngine *engine, Heap *heap);
void sqlite_leave(void);

#endif
