// The model's own copy of the tables' rows.
//
// Each change makes a new version and leaves the older ones as they were, so to roll back is to
// take up an earlier number. A version knows some of the tables, and version 0 knows none. A zeroed
// Store is ready for use.
#ifndef PLANFUZZ_GRAMMAR_MODEL_STORE_H
#define PLANFUZZ_GRAMMAR_MODEL_STORE_H

#include "grammar/bind/catalog.h"
#include "grammar/values/rows.h"

typedef struct {
  // One for each column, hidden ones too, and then the rowid or NULL.
  const Value *values;
  // They are in the store's memory already.
  bool is_stored;
} StoredRow;

typedef struct {
  const char *schema;
  const char *name;
  // The number of columns, plus one.
  size_t width;
  // In the order of their rowids.
  StoredRow *rows;
  size_t n_rows;
  // The largest rowid that AUTOINCREMENT has seen.
  int64_t sequence;
} Contents;

typedef struct Version Version;

typedef struct {
  Arena arena;
  size_t bytes;
  size_t forgotten_versions;
  Version *versions;
  size_t n_versions;
} Store;

// NULL if that version does not know the table.
const Contents *store_find(const Store *store, size_t version, const Object *table);
bool are_contents_of(const Contents *contents, const Object *table);
// How many values `SELECT *` gives for each row, with the rowid if that can be named.
size_t shown_width(const Object *table);
// Those values.
Rows shown_rows(Arena *arena, const Object *table, const Contents *contents);
// With no rows.
Contents empty_contents(const Object *table);
// The new version has a copy of `contents`. It may forget the table that changed longest ago.
size_t store_with(Store *store, size_t version, const Contents *contents);
// Frees its memory. No version so far then knows anything.
void store_clear(Store *store);
// Whether it is time for that.
bool store_is_full(const Store *store);

#endif
