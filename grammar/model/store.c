#include "grammar/model/store.h"

enum { MOST_TABLES = 32, MOST_BYTES = 32 << 20 };

struct Version {
  // The latest to change comes first.
  const Contents **tables;
  size_t n_tables;
};

static void *stored_copy(Store *store, const void *data, size_t size) {
  store->bytes += size;
  return arena_copy(&store->arena, data, size);
}

static Version version_at(const Store *store, size_t number) {
  return number > store->forgotten_versions
             ? store->versions[number - store->forgotten_versions - 1]
             : (Version){0};
}

Contents empty_contents(const Object *table) {
  return (Contents){table->schema ? table->schema : "", table->name, table->columns.n_items + 1};
}

bool are_contents_of(const Contents *contents, const Object *table) {
  return same_name(contents->name, table->name) && is_in_schema(table, contents->schema);
}

const Contents *store_find(const Store *store, size_t version, const Object *table) {
  Version known = version_at(store, version);
  for (size_t i = 0; i < known.n_tables; i++) {
    if (are_contents_of(known.tables[i], table))
      return known.tables[i];
  }
  return NULL;
}

static size_t add_version(Store *store, size_t number, const Contents *contents) {
  Version old = version_at(store, number);
  const Contents *tables[MOST_TABLES] = {contents};
  size_t count = 1;
  for (size_t i = 0; i < old.n_tables && count < MOST_TABLES; i++) {
    if (!same_name(old.tables[i]->name, contents->name) ||
        !same_name(old.tables[i]->schema, contents->schema))
      tables[count++] = old.tables[i];
  }
  PUSH(&store->arena, store, versions,
       ((Version){stored_copy(store, tables, count * sizeof(const Contents *)), count}));
  return store->forgotten_versions + store->n_versions;
}

static StoredRow stored_row(Store *store, const Value *row, size_t width) {
  Value *values = stored_copy(store, row, width * sizeof *row);
  for (size_t i = 0; i < width; i++) {
    if (row[i].type == VALUE_TEXT || row[i].type == VALUE_BLOB)
      values[i].bytes = stored_copy(store, row[i].bytes, row[i].length + 1);
  }
  return (StoredRow){values, true};
}

size_t store_with(Store *store, size_t version, const Contents *contents) {
  Contents *copy = stored_copy(store, contents, sizeof *copy);
  copy->schema = stored_copy(store, contents->schema, strlen(contents->schema) + 1);
  copy->name = stored_copy(store, contents->name, strlen(contents->name) + 1);
  copy->rows = stored_copy(store, contents->rows, contents->n_rows * sizeof(StoredRow));
  for (size_t i = 0; i < copy->n_rows; i++) {
    if (!copy->rows[i].is_stored)
      copy->rows[i] = stored_row(store, copy->rows[i].values, copy->width);
  }
  return add_version(store, version, copy);
}

void store_clear(Store *store) {
  arena_free(&store->arena);
  *store = (Store){.forgotten_versions = store->forgotten_versions + store->n_versions};
}

bool store_is_full(const Store *store) {
  return store->bytes > MOST_BYTES;
}

size_t shown_width(const Object *table) {
  size_t width = rowid_name(table) != NULL;
  FOR_EACH(column, table->columns.items, table->columns.n_items) {
    width += !column->hidden;
  }
  return width;
}

Rows shown_rows(Arena *arena, const Object *table, const Contents *contents) {
  Rows rows = {shown_width(table), contents->n_rows,
               NEW_ARRAY(arena, Value, contents->width * contents->n_rows)};
  Value *next = rows.values;
  for (size_t i = 0; i < contents->n_rows * contents->width; i++) {
    size_t place = i % contents->width;
    if (place < table->columns.n_items ? !table->columns.items[place].hidden
                                       : rowid_name(table) != NULL)
      *next++ = contents->rows[i / contents->width].values[place];
  }
  return rows;
}
