#include "engines/engine_kind.h"
#include "engines/sqlite/kind.h"

const EngineKind *engine_kind(void) {
  return &SQLITE_KIND;
}
