#include "grammar/dialects/sqlite/dialect_parts.h"
#include "grammar/dialects/sqlite/generate/productions.h"
#include "grammar/dialects/sqlite/releases.h"

static Dialect of_release(int release) {
  return sqlite_dialect(release, 0);
}

const DialectKind SQLITE_DIALECT = {
    .of_release = of_release,
    .functions = SQLITE_FUNCTIONS,
    .pragmas = SQLITE_PRAGMAS,
    .errors_of_expr = sqlite_errors_of_expr,
    .compare_text = compare_collated_text,
    .keep_own_fields = keep_sqlite_fields,
    .spelling = &SQLITE_SPELLING,
    .rules = &SQLITE_RULES,
    .themes = &SQLITE_THEMES,
    .productions = &SQLITE_PRODUCTIONS,
};
