// With the table of choices (profile/choices.def), the only shared file that names a dialect.
#include "grammar/dialects/sqlite/dialect_parts.h"

const DialectKind *const DIALECT_KIND = &SQLITE_DIALECT;
