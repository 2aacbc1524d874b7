// Asks an engine which functions it has beyond those of the grammar. Releases before 3.31.0 cannot
// say, so nothing is known of theirs.
#include "engines/sqlite/driver/catalog.h"
#include "engines/sqlite/functions/functions.h"
#include "grammar/base/string_list.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/functions.h"

#include <stdio.h>
#include <stdlib.h>

// The columns of PRAGMA function_list, and its flags, which older headers lack.
enum { NAME, IS_BUILT_IN, TYPE, ENCODING, ARGUMENTS, FLAGS, COLUMNS };
enum { DETERMINISTIC = 0x800, DIRECT_ONLY = 0x80000, READS_SUBTYPE = 0x100000 };
enum { MOST_GENERATED_ARGUMENTS = 8 };

// ---- Functions ----

typedef struct {
  Vocabulary *vocabulary;
  bool has_loaded_extensions;
} Listing;

// One without arguments, such as fts5_source_id(), has nothing else to tell of. SQLite's own
// sqlite_ functions tell of the build or of storage.
static bool may_tell_of_build(char **row) {
  return strcmp(row[ARGUMENTS], "0") == 0 || strncmp(row[NAME], "sqlite_", strlen("sqlite_")) == 0;
}

// Older releases do not flag the functions that read a subtype, which are the JSON family.
static Fn kind_of(char **row, long flags) {
  if (*row[TYPE] != 's')
    return FN__unlisted_aggregate;
  if (!(flags & DETERMINISTIC) || may_tell_of_build(row))
    return FN__unlisted_function;
  bool has_subtypes = (flags & READS_SUBTYPE) || strncmp(row[NAME], "json", strlen("json")) == 0 ||
                      same_name(row[NAME], "subtype");
  return has_subtypes ? FN__unlisted_json : FN__unlisted_scalar;
}

static bool has_function(const Vocabulary *vocabulary, const UnlistedFunction *function) {
  FOR_EACH(other, vocabulary->functions, vocabulary->count) {
    if (other->n_args == function->n_args && same_name(other->name, function->name))
      return true;
  }
  return false;
}

static bool is_core(Fn fn) {
  Family family = function_of(fn)->family;
  return (family == FAMILY_CORE || family == FAMILY_AGGREGATE) && !function_has(fn, FN_IS_JSON);
}

static int learn_function(void *context, int width, char **row, char **names) {
  const Listing *listing = context;
  Vocabulary *vocabulary = listing->vocabulary;
  vocabulary->replaces_core |= *row[IS_BUILT_IN] == '0' && is_core(function_named(row[NAME]));
  if (width < COLUMNS || function_named(row[NAME]) != FN__unlisted_function ||
      strlen(row[NAME]) > LONGEST_FUNCTION_NAME || vocabulary->count == MOST_UNLISTED_FUNCTIONS)
    return 0;
  long flags = strtol(row[FLAGS], NULL, 10);
  int count = (int)strtol(row[ARGUMENTS], NULL, 10);
  UnlistedFunction function = {.n_args = count < 0 ? ANY_ARGUMENTS : count,
                               .fn = kind_of(row, flags),
                               .has_side_effects = (flags & DIRECT_ONLY) != 0};
  snprintf(function.name, sizeof function.name, "%s", row[NAME]);
  // Many extensions flag nothing. What SQLite does not flag is an operator, or needs a cursor.
  function.is_worth_calling =
      !function.has_side_effects && count <= MOST_GENERATED_ARGUMENTS && *row[NAME] != '-' &&
      (function.fn != FN__unlisted_function || listing->has_loaded_extensions);
  if (!has_function(vocabulary, &function))
    vocabulary->functions[vocabulary->count++] = function;
  return 0;
}

static int compare_functions(const void *left, const void *right) {
  const UnlistedFunction *a = left;
  const UnlistedFunction *b = right;
  int order = strcmp(a->name, b->name);
  return order ? order : a->n_args - b->n_args;
}

// ---- Tables ----

typedef struct {
  Arena arena;
  Strings names;
} Modules;

static int note_module(void *context, int width, char **row, char **names) {
  Modules *modules = context;
  PUSH(&modules->arena, &modules->names, items, arena_format(&modules->arena, "%s", row[0]));
  return 0;
}

static int learn_column(void *context, int width, char **row, char **names) {
  enum { COLUMN_NAME = 1, HIDING = 6 };
  UnlistedTable *table = context;
  if (*row[HIDING] != '0')
    table->n_args++;
  else if (table->n_columns < MOST_UNLISTED_COLUMNS &&
           strlen(row[COLUMN_NAME]) <= LONGEST_FUNCTION_NAME)
    snprintf(table->columns[table->n_columns++], sizeof *table->columns, "%s", row[COLUMN_NAME]);
  return 0;
}

// A module that needs a CREATE VIRTUAL TABLE shows no columns.
static void learn_table(SqliteEngine *engine, sqlite3 *connection, Arena *arena, const char *name) {
  Vocabulary *vocabulary = &engine->vocabulary;
  if (vocabulary->n_tables == MOST_UNLISTED_TABLES || strlen(name) > LONGEST_FUNCTION_NAME ||
      is_reflective_name(name))
    return;
  UnlistedTable table = {0};
  snprintf(table.name, sizeof table.name, "%s", name);
  const char *sql = arena_format(arena, "PRAGMA table_xinfo(%s)", print_name(arena, name));
  engine->api.exec(connection, sql, learn_column, &table, NULL);
  if (table.n_columns)
    vocabulary->tables[vocabulary->n_tables++] = table;
}

// Only the tables of changed extensions, since those of one that the user names may do anything.
static void start_and_learn_tables(SqliteEngine *engine, sqlite3 *connection) {
  Modules modules = {0};
  engine->api.exec(connection, "PRAGMA module_list", note_module, &modules, NULL);
  Strings before = modules.names;
  modules.names = (Strings){0};
  extensions_start_changed(engine, connection);
  engine->api.exec(connection, "PRAGMA module_list", note_module, &modules, NULL);
  FOR_EACH(name, modules.names.items, modules.names.n_items) {
    if (!has_string(before, *name))
      learn_table(engine, connection, &modules.arena, *name);
  }
  arena_free(&modules.arena);
}

// ---- Both ----

void vocabulary_learn(SqliteEngine *engine, sqlite3 *connection) {
  Vocabulary *vocabulary = &engine->vocabulary;
  engine->api.exec(connection, "PRAGMA function_list", learn_function, &(Listing){vocabulary},
                   NULL);
  size_t of_its_own = vocabulary->count;
  start_and_learn_tables(engine, connection);
  extensions_load_named(engine, connection);
  engine->api.exec(connection, "PRAGMA function_list", learn_function, &(Listing){vocabulary, true},
                   NULL);
  vocabulary->has_extensions = vocabulary->count > of_its_own;
  qsort(vocabulary->functions, vocabulary->count, sizeof *vocabulary->functions, compare_functions);
}
