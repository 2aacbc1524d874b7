// PostgreSQL, which runs as `postgres --single` with planfuzz's extension (backend/).
#ifndef PLANFUZZ_ENGINES_POSTGRES_KIND_H
#define PLANFUZZ_ENGINES_POSTGRES_KIND_H

#include "engines/engine_kind.h"

EngineKind postgres_kind(void);

#endif
