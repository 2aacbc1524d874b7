// Makes a table of the reference hold what the engine's does, without firing a trigger or a key.
#include "engines/sqlite/followers/files.h"
#include "engines/sqlite/followers/hooks.h"
#include "engines/sqlite/model/host.h"
#include "grammar/syntax/print.h"
#include "harness/subject/state.h"

static bool write_to_reference(const Subject *subject, const char *sql, const Value *parameters,
                               size_t count) {
  const RunOptions options = {parameters, count, .fires_nothing = true};
  return database_run(subject->progress->state->reference, subject->arena, sql, &options).status ==
         STATUS_OK;
}

// A copy could meet another connection's lock, or take one. A temporary trigger always fires.
static bool can_be_written(const Subject *subject, const Object *table) {
  FOR_EACH_OBJECT(object, subject->catalog) {
    if (!is_relation(object) && object->kind != OBJECT_INDEX && is_in_schema(object, "temp") &&
        same_name(object->owner, table->name))
      return false;
  }
  return !has_other_connections(subject) || !subject->catalog->file;
}

// ---- AUTOINCREMENT ----

void copy_sequence_to_reference(const Subject *subject, const Object *table) {
  if (table->kind != OBJECT_TABLE || !has_autoincrement(table))
    return;
  Arena *arena = subject->arena;
  const char *sql = sequence_sql(arena, table);
  Side own = {sql, .answer = run_aside(subject, sql)};
  Side other = {sql, .answer = run_on_reference_aside(subject, sql)};
  if (!answers_differ(subject, &own, &other))
    return;
  const char *schema = print_name(arena, table->schema);
  const Value row[] = {value_of_text(table->name), *own.answer.rows.values};
  write_to_reference(subject,
                     arena_format(arena, "DELETE FROM %s.sqlite_sequence WHERE name = ?1", schema),
                     row, 1);
  write_to_reference(subject,
                     arena_format(arena, "INSERT INTO %s.sqlite_sequence VALUES (?1, ?2)", schema),
                     row, 2);
}

// ---- Rows ----

// Its parameters are numbered as the columns of differing_rows_sql are.
static const char *insert_sql(Arena *arena, const char *name, const Object *table) {
  Text columns = {.arena = arena}, values = {.arena = arena};
  const char *rowid = table->kind == OBJECT_RTREE ? NULL : rowid_name(table);
  size_t number = 0;
  FOR_EACH(column, table->columns.items, table->columns.n_items) {
    number += !column->hidden;
    rowid = column->is_rowid ? NULL : rowid;
    if (column->hidden || column->is_generated)
      continue;
    text_format(&columns, "%s%s", columns.length ? ", " : "", print_name(arena, column->name));
    text_format(&values, "%s?%zu", values.length ? ", " : "", number);
  }
  if (rowid) {
    text_format(&columns, ", %s", rowid);
    text_format(&values, ", ?%zu", number + 1);
  }
  return arena_format(arena, "INSERT OR ABORT INTO %s(%s) VALUES (%s)", name, text_string(&columns),
                      text_string(&values));
}

// Without a rowid to find them by, it deletes all. Returns the rows that the reference then lacks.
static Rows delete_other_rows(const Subject *subject, const Object *table, const char *name,
                              const Rows *own, const Rows *other) {
  Arena *arena = subject->arena;
  if (!rowid_name(table)) {
    write_to_reference(subject, arena_format(arena, "DELETE FROM %s", name), NULL, 0);
    return *own;
  }
  const char *sql = arena_format(arena, "DELETE FROM %s WHERE %s = ?1", name, rowid_name(table));
  Rows extra = rows_minus(arena, other, own);
  for (size_t i = 0; i < extra.count; i++)
    write_to_reference(subject, sql, &rows_at(&extra, i)[extra.width - 1], 1);
  return rows_minus(arena, own, other);
}

bool copy_rows_to_reference(const Subject *subject, const Object *table, const Rows *own,
                            const Rows *other) {
  if (!can_be_written(subject, table))
    return false;
  Arena *arena = subject->arena;
  const char *name = arena_format(arena, "%s.%s", print_name(arena, table->schema),
                                  print_name(arena, table->name));
  const char *insert = insert_sql(arena, name, table);
  Rows missing = delete_other_rows(subject, table, name, own, other);
  for (size_t i = 0; i < missing.count; i++)
    write_to_reference(subject, insert, rows_at(&missing, i), missing.width);
  return true;
}
