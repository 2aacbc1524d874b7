// The functions behind database_allow_probes.
#include "engines/sqlite/functions/functions.h"
#include "grammar/base/text.h"

#include <string.h>

// The engine that is being probed. A callback could not reach its user data without it.
static const SqliteApi *api;

static void fingerprint(sqlite3_context *context, int count, sqlite3_value **values) {
  uint64_t hash = HASH_START;
  for (int i = 0; i < count; i++) {
    int type = api->value_type(values[i]);
    hash = hash_bytes(hash, &type, sizeof type);
    if (type == SQLITE_INTEGER) {
      hash = hash_bytes(hash, &(int64_t){api->value_int64(values[i])}, sizeof(int64_t));
    } else if (type == SQLITE_FLOAT) {
      hash = hash_bytes(hash, &(double){api->value_double(values[i])}, sizeof(double));
    } else if (type != SQLITE_NULL) {
      const void *bytes =
          type == SQLITE_TEXT ? api->value_text(values[i]) : api->value_blob(values[i]);
      int length = bytes ? api->value_bytes(values[i]) : 0;
      hash = hash_bytes(hash_bytes(hash, &length, sizeof length), bytes, (size_t)length);
    }
  }
  api->result_int64(context, (sqlite3_int64)hash);
}

static void magnitude(sqlite3_context *context, int count, sqlite3_value **values) {
  int type = api->value_numeric_type(values[0]);
  if (type == SQLITE_NULL)
    return;
  double size = api->value_double(values[0]);
  size = size < 0 ? -size : size;
  if (!(size < EXACT_SUM_LIMIT) || size * 1024 != (double)(int64_t)(size * 1024))
    size = EXACT_SUM_LIMIT;
  if (type == SQLITE_INTEGER)
    api->result_int64(context, (sqlite3_int64)size);
  else
    api->result_double(context, size);
}

static void malformed(sqlite3_context *context, int count, sqlite3_value **values) {
  const char *text = (const char *)api->value_text(values[0]);
  size_t length = (size_t)api->value_bytes(values[0]);
  api->result_int64(context, text && (!is_valid_utf8(text, length) || strlen(text) != length));
}

void define_probe_functions(SqliteEngine *engine, sqlite3 *connection) {
  api = &engine->api;
  int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC;
  api->create_function(connection, "planfuzz_fingerprint", -1, flags, NULL, fingerprint, NULL,
                       NULL);
  api->create_function(connection, "planfuzz_magnitude", 1, flags, NULL, magnitude, NULL, NULL);
  api->create_function(connection, "planfuzz_malformed", 1, flags, NULL, malformed, NULL, NULL);
}
