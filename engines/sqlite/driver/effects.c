// Learns from SQLite's authorizer what a statement does.
#include "engines/sqlite/driver/database_parts.h"
#include "grammar/syntax/lex.h"

static const char *touched_table(int action, const char *first, const char *second) {
  switch (action) {
  case SQLITE_CREATE_TABLE:
  case SQLITE_CREATE_TEMP_TABLE:
  case SQLITE_CREATE_VIEW:
  case SQLITE_CREATE_TEMP_VIEW:
  case SQLITE_CREATE_VTABLE:
  case SQLITE_DROP_TABLE:
  case SQLITE_DROP_TEMP_TABLE:
  case SQLITE_DROP_VIEW:
  case SQLITE_DROP_TEMP_VIEW:
  case SQLITE_DROP_VTABLE: return first;
  case SQLITE_CREATE_INDEX:
  case SQLITE_CREATE_TEMP_INDEX:
  case SQLITE_CREATE_TRIGGER:
  case SQLITE_CREATE_TEMP_TRIGGER:
  case SQLITE_DROP_INDEX:
  case SQLITE_DROP_TEMP_INDEX:
  case SQLITE_ALTER_TABLE: return second;
  default: return NULL;
  }
}

// As they run, VACUUM and CREATE VIRTUAL TABLE make tables and attach files for their own ends.
static void note_schema_change(SqliteDatabase *database, int action, const char *table) {
  Effects *effects = database->options->effects;
  if (database->compiled && !database->is_query_or_write)
    return;
  effects->attaches |= action == SQLITE_ATTACH || action == SQLITE_DETACH;
  if (table)
    add_name(database->arena, &effects->touched, table);
}

static void note_pragma(SqliteDatabase *database, const char *name, const char *value) {
  Effects *effects = database->options->effects;
  if (!effects->setting && !database->compiled && !database->is_query_or_write)
    effects->setting = arena_format(database->arena, "%s", name);
  if (value)
    add_name(database->arena, &effects->settings_changed, name);
}

static int authorize(void *context, int action, const char *first, const char *second,
                     const char *schema, const char *trigger) {
  SqliteDatabase *database = context;
  Effects *effects = database->options->effects;
  bool writes = action == SQLITE_INSERT || action == SQLITE_UPDATE || action == SQLITE_DELETE;
  if (first && (writes || action == SQLITE_READ))
    add_name(database->arena, &effects->used, first);
  if (first && writes)
    add_name(database->arena, &effects->written, first);
  note_schema_change(database, action, touched_table(action, first, second));
  if (action != SQLITE_PRAGMA)
    return SQLITE_OK;
  note_pragma(database, first, second);
  // Many pragmas act as they are compiled.
  return database->options->only_compiles && second ? SQLITE_IGNORE : SQLITE_OK;
}

void watch_effects(SqliteDatabase *database, const char *sql) {
  static const char *const verbs[] = {"SELECT", "VALUES", "WITH",    "INSERT",
                                      "UPDATE", "DELETE", "REPLACE", NULL};
  database->is_query_or_write = starts_with_keyword(sql, verbs);
  database->api->set_authorizer(database->connection, authorize, database);
}
