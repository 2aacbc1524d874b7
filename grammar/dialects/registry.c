// With the table of choices (profile/choices.def), the only shared file that names a dialect.
#include "grammar/dialects/postgres/kind.h"
#include "grammar/dialects/sqlite/dialect_parts.h"

const DialectKind *DIALECT_KIND = &SQLITE_DIALECT;

const DialectKind *dialect_kind_of(DialectId id) {
  static const DialectKind *const kinds[] = {
      [DIALECT_ID__SQLITE] = &SQLITE_DIALECT, [DIALECT_ID__POSTGRES] = &POSTGRES_DIALECT};
  return (size_t)id < COUNT_OF(kinds) ? kinds[id] : NULL;
}
