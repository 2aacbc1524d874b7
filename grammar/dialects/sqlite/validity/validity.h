// Whether SQLite has to compile a statement that binds.
//
// The binder resolves names. SQLite also rejects a statement for what it would set off, such as a
// broken trigger, and for rules that have nothing to do with names. Where this cannot rule all of
// those out, the statement may be rejected.
#ifndef PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_VALIDITY_VALIDITY_H
#define PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_VALIDITY_VALIDITY_H

#include "grammar/bind/bind.h"

// What a statement is compiled against.
typedef struct {
  Arena *arena;
  const Catalog *catalog;
  Dialect dialect;
  // PRAGMA foreign_keys
  bool has_foreign_keys;
  // The LIKE that PRAGMA case_sensitive_like defines is not allowed in a schema.
  bool has_redefined_like;
} Compilation;

bool must_compile(const Compilation *compilation, const Statement *statement, const Bound *bound);
// Whether it writes to a view that has no INSTEAD OF trigger for that (lang_createview.html).
bool writes_read_only_view(const Catalog *catalog, const Statement *statement, const Bound *bound);

// The binding of an object's definition, if SQLite finds no error with that whenever it uses the
// object or alters a table. Otherwise NULL.
const Bound *valid_definition(const Compilation *compilation, const Object *object);

#endif
