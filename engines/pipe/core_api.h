// The few of SQLite's functions that any library with its C API has.
#ifndef PLANFUZZ_ENGINES_PIPE_CORE_API_H
#define PLANFUZZ_ENGINES_PIPE_CORE_API_H

#include <sqlite3.h>

// clang-format off
#define CORE_FUNCTIONS(F) \
  F(bind_blob) F(bind_double) F(bind_int64) F(bind_parameter_count) F(bind_text) F(changes) \
  F(close) F(column_blob) F(column_bytes) F(column_count) F(column_double) F(column_int64) \
  F(column_text) F(column_type) F(errmsg) F(finalize) F(get_autocommit) F(last_insert_rowid) \
  F(libversion) F(open) F(prepare_v2) F(step) F(total_changes)
// Each of these may be missing, or do nothing.
#define OPTIONAL_FUNCTIONS(F) F(interrupt) F(limit) F(progress_handler) F(stmt_status)
// clang-format on

typedef struct {
#define DECLARE(name) __typeof__(sqlite3_##name) *(name);
  CORE_FUNCTIONS(DECLARE)
  OPTIONAL_FUNCTIONS(DECLARE)
#undef DECLARE
} CoreApi;

// Loads the library for good. Returns why it cannot serve, or NULL.
const char *core_api_load(CoreApi *api, const char *path);

#endif
