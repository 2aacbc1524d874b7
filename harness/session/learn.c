#include "harness/session/learn.h"

#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"

#include <string.h>

enum { TYPE, NAME, TABLE_NAME, SQL };

static Rows ask(State *state, Arena *scratch, const char *sql) {
  return database_run(state->database, scratch, sql, NULL).rows;
}

// Tables and views come before what belongs to them. Virtual tables come first of all, since VACUUM
// puts them after the tables that they keep their data in.
static Rows read_schema(State *state, Arena *scratch, const char *condition) {
  const char *arm = arena_format(scratch,
                                 "WHERE typeof(type) || typeof(name) || typeof(tbl_name) || "
                                 "typeof(sql) = 'texttexttexttext' AND %s",
                                 condition);
  return ask(state, scratch,
             arena_format(
                 scratch,
                 "SELECT type, name, tbl_name, sql, type IN ('index', 'trigger'), "
                 "rootpage > 0 OR type = 'view', rowid FROM sqlite_master %s UNION ALL "
                 "SELECT type, name, tbl_name, sql, type IN ('index', 'trigger'), "
                 "rootpage > 0 OR type = 'view', rowid FROM sqlite_temp_master %s ORDER BY 5, 6, 7",
                 arm, arm));
}

static bool is_part(const Value *row) {
  return same_name(row[TYPE].bytes, "index") || same_name(row[TYPE].bytes, "trigger");
}

static bool starts_with(const char *name, const char *prefix) {
  return strncasecmp(name, prefix, strlen(prefix)) == 0;
}

static bool is_reflective(const char *name) {
  return starts_with(name, "sqlite_") || starts_with(name, "pragma_") ||
         same_name(name, "dbstat") || same_name(name, "bytecode") || same_name(name, "tables_used");
}

static char *kept(State *state, const char *text) {
  return arena_text(state->arena, text, strlen(text));
}

static void learn_columns(State *state, Arena *scratch, const char *name, const Statement *create) {
  enum { COLUMN_NAME = 1, COLUMN_TYPE, HIDING = 6 };
  enum { HIDDEN = 1 };
  const char *quoted = print_name(scratch, name);
  Rows described = ask(state, scratch, arena_format(scratch, "PRAGMA table_xinfo(%s)", quoted));
  Object table = {.kind = OBJECT_OPAQUE, .owner = "", .definition = create};
  for (size_t i = 0; i < described.count; i++) {
    const Value *row = rows_at(&described, i);
    Column column = {.name = kept(state, row[COLUMN_NAME].bytes),
                     .hidden = row[HIDING].integer == HIDDEN,
                     .is_generated = row[HIDING].integer > HIDDEN};
    // ANY has NUMERIC affinity, or none in a STRICT table.
    const char *type = row[COLUMN_TYPE].bytes;
    column.type =
        (Type){same_name(type, "ANY") ? AFFINITY_UNKNOWN : affinity_of_declared_type(type),
               database_column_collation(state->database, name, column.name)};
    PUSH(state->arena, &table.columns, items, column);
  }
  if (!described.count)
    return;
  table.name = kept(state, name);
  table.is_reflective = is_reflective(name);
  const char *probe = arena_format(scratch, "EXPLAIN SELECT rowid FROM %s", quoted);
  table.has_rowid =
      !strstr(database_run(state->database, scratch, probe, NULL).message, "no such column");
  catalog_add(&state->catalog, state->arena, table);
}

// NULL if the tree cannot hold it.
static const Statement *definition_of(State *state, const Value *row) {
  const Case *parsed = parse_case(state->arena, row[SQL].bytes, row[SQL].length);
  const Statement *create = parsed && parsed->n_statements == 1 ? parsed->statements[0] : NULL;
  return create && is_create(create->verb) ? create : NULL;
}

static void learn_row(State *state, Arena *scratch, const Value *row) {
  Catalog *catalog = &state->catalog;
  const char *name = row[NAME].bytes;
  const Statement *create = definition_of(state, row);
  bool is_unlisted = create && create->module == MODULE__unlisted_module;
  if (same_name(row[TYPE].bytes, "table") &&
      (!create || is_unlisted || is_reflective(name) || shadow_table_owner(catalog, name)))
    learn_columns(state, scratch, name, is_unlisted ? create : NULL);
  else if (create && create->verb == VERB__CREATE_VIEW)
    catalog_apply_bound(
        catalog, state->arena, create,
        bind_statement(scratch, catalog, engine_dialect(state->options.engine), create));
  else if (create)
    catalog_apply(catalog, state->arena, create, NULL);
  else if (is_part(row))
    catalog_add(catalog, state->arena,
                (Object){.kind = OBJECT_OPAQUE_PART,
                         .name = kept(state, name),
                         .owner = kept(state, row[TABLE_NAME].bytes)});
  else
    catalog_forget(catalog, state->arena, name);
}

bool learn_relation(State *state, const char *name) {
  Arena scratch = {0};
  const char *literal = print_expr(&scratch, expr_text(&scratch, name));
  Rows rows =
      read_schema(state, &scratch, arena_format(&scratch, "tbl_name = %s COLLATE NOCASE", literal));
  name = arena_text(&scratch, name, strlen(name));
  bool is_shared = rows.count > 1 && !is_part(rows_at(&rows, 1));
  catalog_remove(&state->catalog, state->arena, name);
  for (size_t i = 0; i < rows.count; i++)
    learn_row(state, &scratch, rows_at(&rows, i));
  if (!rows.count)
    learn_columns(state, &scratch, name, NULL);
  if (is_shared)
    catalog_forget(&state->catalog, state->arena, name);
  const Object *learnt = catalog_relation(&state->catalog, name);
  arena_free(&scratch);
  return learnt && learnt->kind != OBJECT_UNKNOWN;
}

void learn_whole_schema(State *state) {
  Arena scratch = {0};
  Rows rows = read_schema(state, &scratch, "1");
  for (size_t i = 0; i < rows.count; i++)
    learn_row(state, &scratch, rows_at(&rows, i));
  arena_free(&scratch);
}
