// Which features a build of SQLite has. The oldest release supported is 3.28.0.
#ifndef PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_RELEASES_H
#define PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_RELEASES_H

#include "grammar/tree/dialect.h"

// The parts that a build may leave out.
enum { LACKS_JSON = 1 << 0, LACKS_MATH = 1 << 1, LACKS_RTREE = 1 << 2, LACKS_FTS5 = 1 << 3 };

// `release` is as in SQLITE_VERSION_NUMBER: 3.41.1 is 3041001.
Dialect sqlite_dialect(int release, unsigned lacked_parts);

#endif
