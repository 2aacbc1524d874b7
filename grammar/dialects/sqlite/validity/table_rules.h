// What SQLite asks of tables, indexes and keys, besides that their names resolve. Each answer is
// true only where that is certain.
#ifndef PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_VALIDITY_TABLE_RULES_H
#define PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_VALIDITY_TABLE_RULES_H

#include "grammar/bind/bind.h"

// Of a CREATE TABLE or a CREATE INDEX that binds: lang_createtable.html, stricttables.html,
// gencol.html, withoutrowid.html and expridx.html.
bool keeps_table_rules(Arena *arena, const Statement *create, const Bound *bound);
// Whether the terms are plain columns, and just those of a PRIMARY KEY, a UNIQUE constraint or a
// unique index that has the columns' own collations and is not partial.
bool terms_are_unique_key(Arena *arena, const Catalog *catalog, const Object *table,
                          Ordering *const *terms, size_t count);
// Whether each has a parent key (foreignkeys.html, "Required and Suggested Database Indexes").
bool has_valid_foreign_keys(Arena *arena, const Catalog *catalog, const Object *table);

#endif
