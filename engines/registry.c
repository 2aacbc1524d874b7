#include "engines/engine_kind.h"
#include "engines/pipe/kind.h"
#include "engines/postgres/kind.h"
#include "engines/turso/kind.h"
#include "grammar/tree/dialect_kind.h"

// The first is under test until another is chosen.
static EngineKind (*const KINDS[])(void) = {sqlite_kind, pipe_kind, turso_kind, postgres_kind};

static const EngineKind *chosen;

const EngineKind *engine_kind_at(size_t index) {
  static EngineKind kinds[COUNT_OF(KINDS)];
  if (index >= COUNT_OF(KINDS))
    return NULL;
  if (!kinds[index].id)
    kinds[index] = KINDS[index]();
  return &kinds[index];
}

const EngineKind *engine_kind_named(const char *id) {
  size_t index = 0;
  while (engine_kind_at(index) && strcmp(engine_kind_at(index)->id, id) != 0)
    index++;
  return engine_kind_at(index);
}

const EngineKind *engine_kind(void) {
  return chosen ? chosen : engine_kind_at(0);
}

void engine_kind_choose(const EngineKind *kind) {
  chosen = kind;
  DIALECT_KIND = dialect_kind_of(kind->dialect);
}
