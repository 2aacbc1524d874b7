// A session's database as statements that make it again.
#include "engines/sqlite/kind.h"
#include "grammar/base/text.h"
#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/nodes.h"

// The reducer drops whole statements quickly, and rows of one statement slowly. But the model may
// read the whole table for each statement, so their number has a limit.
enum { SAMPLE_ROWS = 6, LONGEST_SAMPLE = 100, ROWS_IN_A_STATEMENT = 50, MOST_STATEMENTS = 100 };

typedef struct {
  Session *session;
  Arena *arena;
  DumpExtent extent;
  Case *script;
  bool is_too_large;
} Dump;

static Rows ask(Dump *dump, const char *sql) {
  Answer answer = session_ask(dump->session, dump->arena, sql);
  dump->is_too_large |= answer.status == STATUS_OVER_BUDGET;
  return answer.rows;
}

static void add_sql(Dump *dump, const char *sql) {
  const Case *parsed = parse_case(dump->arena, sql, strlen(sql));
  if (parsed && parsed->n_statements == 1)
    PUSH(dump->arena, dump->script, statements, parsed->statements[0]);
}

static Expr *literal_of(const Dump *dump, Value value) {
  bool has_bytes = value.type == VALUE_TEXT || value.type == VALUE_BLOB;
  if (has_bytes && dump->extent == DUMP_SAMPLE && value.length > LONGEST_SAMPLE) {
    value.length = LONGEST_SAMPLE;
    while (value.type == VALUE_TEXT && value.length && (value.bytes[value.length] & 0xc0) == 0x80)
      value.length--;
    value.bytes = arena_text(dump->arena, value.bytes, value.length);
  }
  return value_to_expr(dump->arena, &value);
}

static void add_inserts(Dump *dump, const Statement *model, const Rows *rows) {
  Arena *arena = dump->arena;
  Core *values = NULL;
  size_t share = rows->count / MOST_STATEMENTS;
  for (size_t i = 0; i < rows->count; i++) {
    if (i % (share > ROWS_IN_A_STATEMENT ? share : ROWS_IN_A_STATEMENT) == 0) {
      Statement *insert = tree_clone(arena, model);
      insert->select = select_of(arena, values = NODE(arena, core));
      PUSH(arena, dump->script, statements, insert);
    }
    Row *row = NODE(arena, row);
    for (size_t j = 0; j < rows->width; j++)
      PUSH(arena, row, values, literal_of(dump, rows_at(rows, i)[j]));
    PUSH(arena, values, rows, row);
  }
}

// Rowids that count up from 1 come back by themselves.
static bool needs_rowids(Dump *dump, const Object *table) {
  FOR_EACH(column, table->columns.items, table->columns.n_items) {
    if (column->is_rowid)
      return false;
  }
  const char *rowid = rowid_name(table);
  return rowid && dump->extent == DUMP_EVERYTHING && table->kind != OBJECT_RTREE &&
         ask(dump,
             arena_format(dump->arena,
                          "SELECT 1 FROM (SELECT min(%s) AS low, max(%s) AS high, count(*) AS "
                          "n FROM %s) WHERE low <> 1 OR high <> n",
                          rowid, rowid, print_name(dump->arena, table->name)))
             .count;
}

static void add_rows(Dump *dump, const char *name) {
  Arena *arena = dump->arena;
  const Object *table = catalog_relation(session_catalog(dump->session), name);
  if (!table)
    return;
  Statement *model = statement_of(arena, VERB__INSERT, table->name);
  model->write->conflict = dump->extent == DUMP_SAMPLE ? CONFLICT__OR_IGNORE : CONFLICT__UNSTATED;
  Select *select = select_of(arena, core_from(arena, source_named(arena, table->name, "")));
  select->cores[0]->from[0]->not_indexed = true;
  select->limit = dump->extent == DUMP_SAMPLE ? expr_integer(arena, SAMPLE_ROWS) : NULL;
  FOR_EACH(column, table->columns.items, table->columns.n_items) {
    if (!column->hidden && !column->is_generated)
      PUSH(arena, model, columns, column->name);
  }
  if (needs_rowids(dump, table))
    PUSH(arena, model, columns, (char *)rowid_name(table));
  for (size_t i = 0; i < model->n_columns; i++)
    core_add_result(arena, select->cores[0], expr_column(arena, "", model->columns[i]), "");
  // Without the list, the reducer can drop a column from the table and its rows together.
  model->n_columns = model->n_columns == table->columns.n_items && !needs_rowids(dump, table)
                         ? 0
                         : model->n_columns;
  Rows rows = ask(dump, print_select(arena, select));
  add_inserts(dump, model, &rows);
}

static void add_statistics(Dump *dump) {
  if (!ask(dump, "SELECT 1 FROM sqlite_stat1").count)
    return;
  add_sql(dump, "ANALYZE sqlite_master");
  add_rows(dump, "sqlite_stat1");
  add_sql(dump, "ANALYZE sqlite_master");
}

// Triggers come last, so that no row fires them.
static const char OBJECTS[] =
    "SELECT sql, tbl_name, type = 'table' AS is_table FROM (SELECT *, rowid AS place FROM "
    "sqlite_master UNION ALL SELECT *, rowid FROM sqlite_temp_master) WHERE sql NOTNULL AND name "
    "NOT GLOB 'sqlite_*' ORDER BY is_table DESC, type = 'trigger', place";

Case *dump_database(Session *session, Arena *arena, DumpExtent extent) {
  enum { SQL, NAME, IS_TABLE };
  Dump dump = {session, arena, extent == DUMP_EVERYTHING ? extent : DUMP_SAMPLE, NODE(arena, case)};
  const char *encoding = ask(&dump, "PRAGMA encoding").values[0].bytes;
  if (strcmp(encoding, "UTF-8") != 0)
    add_sql(&dump, arena_format(arena, "PRAGMA encoding = '%s'", encoding));
  Rows objects = ask(&dump, OBJECTS);
  for (size_t i = 0; i < objects.count; i++) {
    const Value *object = rows_at(&objects, i);
    if (internal_table_owner(session_catalog(session), object[NAME].bytes))
      continue;
    add_sql(&dump, object[SQL].bytes);
    if (object[IS_TABLE].integer)
      add_rows(&dump, object[NAME].bytes);
  }
  dump.extent = DUMP_EVERYTHING;
  if (extent != DUMP_SAMPLE)
    add_statistics(&dump);
  return dump.is_too_large ? NULL : dump.script;
}

void add_stand_ins(Session *session, Arena *arena, const Source *source, Case *script) {
  Dump dump = {session, arena, DUMP_SAMPLE, script};
  Source *alone = source_named(arena, source->name, "");
  alone->arguments = source->arguments;
  alone->n_arguments = source->n_arguments;
  alone->columns = source->columns;
  alone->n_columns = source->n_columns;
  Statement *view =
      statement_of(arena, VERB__CREATE_VIEW, arena_format(arena, "%s_view", source->name));
  view->select = select_all_from(arena, alone);
  Rows rows = ask(
      &dump, arena_format(arena, "%s LIMIT %d", print_select(arena, view->select), SAMPLE_ROWS));
  FOR_EACH(earlier, script->statements, script->n_statements) {
    if (same_name((*earlier)->name, view->name))
      return;
  }
  if (!rows.count)
    return;
  PUSH(arena, script, statements, view);
  const char *name = arena_format(arena, "%s_rows", source->name);
  Text columns = {.arena = arena};
  for (size_t i = 0; i < source->n_columns; i++)
    text_format(&columns, "%s%s", i ? ", " : "", print_name(arena, source->columns[i]));
  add_sql(&dump, arena_format(arena, "CREATE TABLE %s(%s)", print_name(arena, name),
                              text_string(&columns)));
  add_inserts(&dump, statement_of(arena, VERB__INSERT, name), &rows);
}
