// SQLite, as cli/ and fuzz/ see it.
#ifndef PLANFUZZ_ENGINES_SQLITE_KIND_H
#define PLANFUZZ_ENGINES_SQLITE_KIND_H

#include "engines/engine_kind.h"

extern const EngineKind SQLITE_KIND;

#endif
