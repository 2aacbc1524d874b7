// The only file outside a dialect's folder that names the dialect.
#include "grammar/dialects/sqlite/releases.h"

Dialect dialect_of_release(int release) {
  return sqlite_dialect(release, 0);
}
