#include "engines/sqlite/kind.h"

const EngineKind SQLITE_KIND = {
    .name = "SQLite",
    .load = engine_load,
};
