// Learns from the engine the tables and views whose SQL the tree cannot hold.
#include "engines/postgres/postgres.h"
#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"
#include "harness/subject/state.h"

// A row for each column, in order, with the relation's kind and a view's query.
static const char DESCRIPTION[] =
    "SELECT relkind::text, attname::text, format_type(atttypid, atttypmod), "
    "pg_get_viewdef(pg_class.oid) FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid "
    "WHERE pg_class.oid = to_regclass(quote_ident(%s)) AND attnum > 0 AND NOT attisdropped "
    "AND relnamespace <> 'pg_catalog'::regnamespace ORDER BY attnum";
enum { KIND, COLUMN_NAME, COLUMN_TYPE, QUERY };

static Statement *table_from(Arena *arena, const char *name, const Rows *rows) {
  Statement *create = statement_of(arena, VERB__CREATE_TABLE, name);
  create->table = NODE(arena, table_def);
  for (size_t i = 0; i < rows->count; i++) {
    ColumnDef *column = NODE(arena, column_def);
    column->name = (char *)rows_at(rows, i)[COLUMN_NAME].bytes;
    column->type = (char *)rows_at(rows, i)[COLUMN_TYPE].bytes;
    PUSH(arena, create->table, columns, column);
  }
  return create;
}

// NULL if the tree cannot hold its query.
static Statement *view_from(Arena *arena, const char *name, const Rows *rows) {
  const Value *query = &rows->values[QUERY];
  const Case *parsed = parse_case(arena, query->bytes, query->length);
  if (!parsed || parsed->n_statements != 1 || parsed->statements[0]->verb != VERB__SELECT)
    return NULL;
  Statement *create = statement_of(arena, VERB__CREATE_VIEW, name);
  create->select = parsed->statements[0]->select;
  for (size_t i = 0; i < rows->count; i++)
    PUSH(arena, create, columns, (char *)rows_at(rows, i)[COLUMN_NAME].bytes);
  return create;
}

bool postgres_learn_relation(State *state, const char *wanted) {
  Arena *arena = state->arena;
  const char *name = arena_format(arena, "%s", wanted);
  Rows rows = state_ask(state, arena,
                        arena_format(arena, DESCRIPTION, print_expr(arena, expr_text(arena, name))))
                  .rows;
  char kind = *(rows.count ? rows.values[KIND].bytes : "?");
  const Statement *create = kind == 'v'           ? view_from(arena, name, &rows)
                            : strchr("rpm", kind) ? table_from(arena, name, &rows)
                                                  : NULL;
  if (!create) {
    catalog_forget(&state->catalog, arena, name);
    return false;
  }
  catalog_remove(&state->catalog, arena, name);
  catalog_apply(&state->catalog, arena, create, NULL);
  ((Object *)state->catalog.newest)->is_partly_known = true;
  return true;
}
