#include "engines/sqlite/functions/counters.h"

#include "grammar/syntax/lex.h"

#include <string.h>

// Of the connection that is running. A callback could not reach its user data without first
// knowing the engine.
static const Counters *running;

static int written_so_far(const Counters *counters) {
  return counters->api->total_changes(counters->connection) - counters->total_at_start;
}

// A trigger sees the count of the statement before it in its body.
static void own_changes(sqlite3_context *context, int count, sqlite3_value **values) {
  int changes = running->api->changes(running->connection);
  bool is_stale = changes == running->changes_at_start && !written_so_far(running);
  running->api->result_int64(context, is_stale ? running->changes : changes);
}

static void own_total_changes(sqlite3_context *context, int count, sqlite3_value **values) {
  running->api->result_int64(context, running->total_changes + written_so_far(running));
}

// SQLite has no call that sets these two counts, so their functions are replaced.
static void replace_functions(Counters *counters) {
  counters->api->create_function(counters->connection, "changes", 0, SQLITE_UTF8, NULL, own_changes,
                                 NULL, NULL);
  counters->api->create_function(counters->connection, "total_changes", 0, SQLITE_UTF8, NULL,
                                 own_total_changes, NULL, NULL);
  counters->has_functions = true;
}

static bool names_a_count(const char *sql) {
  for (Token token = lex_token(sql); token.kind != TOKEN_END;
       token = lex_token(token.text + token.length)) {
    size_t quote = token.kind == TOKEN_QUOTED_NAME;
    Token word = {TOKEN_WORD, token.text + quote, token.length - 2 * quote};
    if ((quote || token.kind == TOKEN_WORD) &&
        (token_is(&word, "CHANGES") || token_is(&word, "TOTAL_CHANGES")))
      return true;
  }
  return false;
}

void counters_select(const Counters *counters) {
  running = counters;
}

void counters_begin(Counters *counters, const char *sql) {
  const SqliteApi *api = counters->api;
  api->set_last_insert_rowid(counters->connection, counters->last_rowid);
  counters->changes_at_start = api->changes(counters->connection);
  counters->total_at_start = api->total_changes(counters->connection);
  // The search only saves the time that tokens take.
  if (!counters->has_functions && strcasestr(sql, "changes") && names_a_count(sql))
    replace_functions(counters);
}

void counters_end(Counters *counters, bool is_write) {
  const SqliteApi *api = counters->api;
  int written = written_so_far(counters);
  counters->last_rowid = api->last_insert_rowid(counters->connection);
  counters->total_changes += written;
  counters->total_at_start += written;
  counters->changes_at_start = api->changes(counters->connection);
  if (is_write || written)
    counters->changes = counters->changes_at_start;
}
