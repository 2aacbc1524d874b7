#include "engines/sqlite/driver/catalog.h"

#include "engines/sqlite/driver/database_parts.h"
#include "grammar/base/text.h"
#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"

#include <string.h>

enum { TYPE, NAME, TABLE_NAME, SQL, SCHEMA };

static Rows ask(State *state, Arena *scratch, const char *sql) {
  return state_ask(state, scratch, sql).rows;
}

Rows list_schemas(State *state, Arena *scratch) {
  return ask(state, scratch, "PRAGMA database_list");
}

// Tables and views come before what belongs to them. Virtual tables come first of all, since VACUUM
// puts them after the tables that they keep their data in. Without a schema it reads them all.
static Rows read_schema(State *state, Arena *scratch, const char *only, const char *condition) {
  Rows schemas = list_schemas(state, scratch);
  Text sql = {.arena = scratch};
  for (size_t i = 0; i < schemas.count; i++) {
    const char *schema = rows_at(&schemas, i)[1].bytes;
    if (!only || same_name(only, schema))
      text_format(
          &sql,
          "%sSELECT type, name, tbl_name, sql, %s, type IN ('index', 'trigger'), "
          "rootpage > 0 OR type = 'view', rowid FROM %s.sqlite_master WHERE typeof(type) || "
          "typeof(name) || typeof(tbl_name) || typeof(sql) = 'texttexttexttext' AND %s",
          sql.length ? " UNION ALL " : "", print_expr(scratch, expr_text(scratch, schema)),
          print_name(scratch, schema), condition);
  }
  text_add(&sql, " ORDER BY 6, 7, 8");
  return ask(state, scratch, text_string(&sql));
}

static bool is_part(const Value *row) {
  return same_name(row[TYPE].bytes, "index") || same_name(row[TYPE].bytes, "trigger");
}

static bool starts_with(const char *name, const char *prefix) {
  return strncasecmp(name, prefix, strlen(prefix)) == 0;
}

bool is_reflective_name(const char *name) {
  return starts_with(name, "sqlite_") || starts_with(name, "pragma_") ||
         same_name(name, "dbstat") || same_name(name, "bytecode") || same_name(name, "tables_used");
}

static char *kept(State *state, const char *text) {
  return arena_text(state->arena, text, strlen(text));
}

// `schema` is NULL for a table that no statement has created.
static void learn_columns(State *state, Arena *scratch, char *schema, const char *name,
                          const Statement *create) {
  enum { COLUMN_NAME = 1, COLUMN_TYPE, HIDING = 6 };
  enum { HIDDEN = 1 };
  const char *quoted = print_name(scratch, name);
  const char *prefix = schema ? arena_format(scratch, "%s.", print_name(scratch, schema)) : "";
  Rows described =
      ask(state, scratch, arena_format(scratch, "PRAGMA %stable_xinfo(%s)", prefix, quoted));
  Object table = {.kind = OBJECT_OPAQUE, .schema = schema, .owner = "", .definition = create};
  for (size_t i = 0; i < described.count; i++) {
    const Value *row = rows_at(&described, i);
    Column column = {.name = kept(state, row[COLUMN_NAME].bytes),
                     .hidden = row[HIDING].integer == HIDDEN,
                     .is_generated = row[HIDING].integer > HIDDEN};
    // ANY has NUMERIC affinity, or none in a STRICT table.
    const char *type = row[COLUMN_TYPE].bytes;
    column.type =
        (Type){same_name(type, "ANY") ? AFFINITY_UNKNOWN : affinity_of_declared_type(type),
               sqlite_column_collation(state->database, schema, name, column.name)};
    PUSH(state->arena, &table.columns, items, column);
  }
  if (!described.count)
    return;
  table.name = kept(state, name);
  table.is_reflective = is_reflective_name(name);
  // The program of a query on a virtual table holds an address, which no replay would give again.
  const char *probe =
      arena_format(scratch, "EXPLAIN QUERY PLAN SELECT rowid FROM %s%s", prefix, quoted);
  table.has_rowid = !strstr(state_ask(state, scratch, probe).message, "no such column");
  catalog_add(&state->catalog, state->arena, table);
}

// NULL if the tree cannot hold it. The stored text names no schema, so an index or a trigger of
// main would otherwise go to a TEMP table of the same name.
static const Statement *definition_of(State *state, const Value *row, char *schema) {
  const Case *parsed = parse_case(state->arena, row[SQL].bytes, row[SQL].length);
  Statement *create = parsed && parsed->n_statements == 1 ? parsed->statements[0] : NULL;
  if (create && (state->catalog.has_left_main || !same_name(schema, "main")))
    create->schema = schema;
  return create && is_create(create->verb) ? create : NULL;
}

static void learn_row(State *state, Arena *scratch, const Value *row) {
  Catalog *catalog = &state->catalog;
  const char *name = row[NAME].bytes;
  char *schema = kept(state, row[SCHEMA].bytes);
  const Statement *create = definition_of(state, row, schema);
  bool is_unlisted = create && create->module == MODULE__unlisted_module;
  if (same_name(row[TYPE].bytes, "table") &&
      (!create || is_unlisted || is_reflective_name(name) || internal_table_owner(catalog, name)))
    learn_columns(state, scratch, schema, name, is_unlisted ? create : NULL);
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
                         .schema = schema,
                         .owner = kept(state, row[TABLE_NAME].bytes)});
  else
    catalog_forget(catalog, state->arena, name);
}

// To compile a query takes no lock.
static bool is_in_some_schema(State *state, const char *name) {
  Arena scratch = {0};
  const char *sql =
      arena_format(&scratch, "EXPLAIN QUERY PLAN SELECT 1 FROM %s", print_name(&scratch, name));
  bool exists = strcmp(state_ask(state, &scratch, sql).message,
                       arena_format(&scratch, "no such table: %s", name)) != 0;
  arena_free(&scratch);
  return exists;
}

bool sqlite_learn_relation(State *state, const char *name) {
  // A transaction would keep the locks that it takes to read the schemas.
  if (database_in_transaction(state->database) && !is_in_some_schema(state, name)) {
    catalog_remove(&state->catalog, state->arena, kept(state, name));
    return false;
  }
  Arena scratch = {0};
  const char *literal = print_expr(&scratch, expr_text(&scratch, name));
  Rows rows = read_schema(state, &scratch, NULL,
                          arena_format(&scratch, "tbl_name = %s COLLATE NOCASE", literal));
  name = arena_text(&scratch, name, strlen(name));
  catalog_remove(&state->catalog, state->arena, name);
  for (size_t i = 0; i < rows.count; i++)
    learn_row(state, &scratch, rows_at(&rows, i));
  if (!rows.count)
    learn_columns(state, &scratch, NULL, name, NULL);
  const Object *learnt = catalog_relation(&state->catalog, name);
  arena_free(&scratch);
  return learnt && learnt->kind != OBJECT_UNKNOWN;
}

void sqlite_learn_schema(State *state, const char *schema) {
  Arena scratch = {0};
  Rows rows = read_schema(state, &scratch, schema, "1");
  for (size_t i = 0; i < rows.count; i++)
    learn_row(state, &scratch, rows_at(&rows, i));
  arena_free(&scratch);
}

void learn_attachments(State *state, Arena *scratch) {
  Catalog *catalog = &state->catalog;
  while (catalog->attachments)
    catalog_apply(catalog, state->arena,
                  statement_of(state->arena, VERB__DETACH, catalog->attachments->schema), NULL);
  Rows schemas = list_schemas(state, scratch);
  for (size_t i = 0; i < schemas.count; i++) {
    const char *schema = kept(state, rows_at(&schemas, i)[1].bytes);
    if (same_name(schema, "main") || same_name(schema, "temp"))
      continue;
    catalog_apply(catalog, state->arena, statement_of(state->arena, VERB__ATTACH, schema), NULL);
    sqlite_learn_schema(state, schema);
  }
}
