// generate_series(START [, STOP [, STEP]]), which the stock shell has and the library lacks.
#include "engines/sqlite/functions/functions.h"

#include <stdlib.h>

enum { VALUE, START, STOP, STEP, COLUMNS };

typedef struct {
  sqlite3_vtab base;
  const SqliteApi *api;
} Table;

typedef struct {
  sqlite3_vtab_cursor base;
  const SqliteApi *api;
  int64_t columns[COLUMNS];
  bool has_ended;
} Cursor;

static int connect_table(sqlite3 *connection, void *api, int count, const char *const *arguments,
                         sqlite3_vtab **made, char **error) {
  Table *table = calloc(1, sizeof *table);
  if (!table)
    exit_out_of_memory();
  table->api = api;
  int code = table->api->declare_vtab(
      connection, "CREATE TABLE x(value, start HIDDEN, stop HIDDEN, step HIDDEN)");
  if (code == SQLITE_OK)
    *made = &table->base;
  else
    free(table);
  return code;
}

static int disconnect_table(sqlite3_vtab *table) {
  free(table);
  return SQLITE_OK;
}

// The plan is a bit for each argument that is given.
static int choose_plan(sqlite3_vtab *table, sqlite3_index_info *plan) {
  int unusable = 0;
  int count = 0;
  for (int column = START; column < COLUMNS; column++) {
    for (int i = 0; i < plan->nConstraint && !(plan->idxNum & 1 << column); i++) {
      const struct sqlite3_index_constraint *term = &plan->aConstraint[i];
      if (term->iColumn != column || term->op != SQLITE_INDEX_CONSTRAINT_EQ)
        continue;
      *(term->usable ? &plan->idxNum : &unusable) |= 1 << column;
      if (term->usable)
        plan->aConstraintUsage[i] = (struct sqlite3_index_constraint_usage){++count, true};
    }
  }
  plan->estimatedCost = plan->idxNum & 1 << STOP ? 1e3 : 1e9;
  if (unusable & ~plan->idxNum)
    return SQLITE_CONSTRAINT;
  if (plan->idxNum & 1 << START)
    return SQLITE_OK;
  table->zErrMsg = ((Table *)table)->api->mprintf("generate_series() needs its first argument");
  return SQLITE_ERROR;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **made) {
  Cursor *cursor = calloc(1, sizeof *cursor);
  if (!cursor)
    exit_out_of_memory();
  cursor->api = ((Table *)table)->api;
  *made = &cursor->base;
  return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *cursor) {
  free(cursor);
  return SQLITE_OK;
}

static int start_scan(sqlite3_vtab_cursor *base, int plan, const char *unused, int count,
                      sqlite3_value **arguments) {
  Cursor *cursor = (Cursor *)base;
  int64_t *columns = cursor->columns;
  columns[STOP] = UINT32_MAX;
  columns[STEP] = 1;
  cursor->has_ended = false;
  for (int column = START; column < COLUMNS; column++) {
    if (!(plan & 1 << column))
      continue;
    cursor->has_ended |= cursor->api->value_type(*arguments) == SQLITE_NULL;
    columns[column] = cursor->api->value_int64(*arguments++);
  }
  columns[STEP] += !columns[STEP];
  columns[VALUE] = columns[START];
  return SQLITE_OK;
}

static int advance(sqlite3_vtab_cursor *base) {
  Cursor *cursor = (Cursor *)base;
  int64_t *columns = cursor->columns;
  cursor->has_ended = __builtin_add_overflow(columns[VALUE], columns[STEP], &columns[VALUE]);
  return SQLITE_OK;
}

static int is_at_end(sqlite3_vtab_cursor *base) {
  const Cursor *cursor = (Cursor *)base;
  const int64_t *columns = cursor->columns;
  return cursor->has_ended ||
         (columns[STEP] > 0 ? columns[VALUE] > columns[STOP] : columns[VALUE] < columns[STOP]);
}

static int read_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int column) {
  const Cursor *cursor = (Cursor *)base;
  cursor->api->result_int64(context, cursor->columns[column]);
  return SQLITE_OK;
}

static int read_rowid(sqlite3_vtab_cursor *cursor, sqlite3_int64 *rowid) {
  *rowid = ((Cursor *)cursor)->columns[VALUE];
  return SQLITE_OK;
}

void series_define(const SqliteEngine *engine, sqlite3 *connection) {
  static const sqlite3_module module = {.xConnect = connect_table,
                                        .xBestIndex = choose_plan,
                                        .xDisconnect = disconnect_table,
                                        .xOpen = open_cursor,
                                        .xClose = close_cursor,
                                        .xFilter = start_scan,
                                        .xNext = advance,
                                        .xEof = is_at_end,
                                        .xColumn = read_column,
                                        .xRowid = read_rowid};
  if (!extension_is_built_in(engine, SERIES_PATH))
    engine->api.create_module(connection, "generate_series", &module, (void *)&engine->api);
}
