#include "engines/pipe/kind.h"

#include "engines/pipe/core_api.h"
#include "engines/sqlite/kind.h"

static bool has_only_core(const char *library) {
  const char *error = NULL;
  return !core_api_load(&(CoreApi){0}, library) && !sqlite_load(library, &error);
}

EngineKind sqlite_kind(void) {
  EngineKind kind = SQLITE_KIND;
  kind.id = "sqlite";
  kind.load = load_library_or_survey;
  kind.needs_driver = has_only_core;
  return kind;
}

EngineKind pipe_kind(void) {
  EngineKind kind = sqlite_kind();
  kind.id = kind.recipe = DRIVER_KIND;
  kind.name = "engine";
  kind.is_prebuilt = kind.is_piped = true;
  kind.script = "recipes/" DRIVER_KIND "/engine.sh";
  kind.needs_driver = NULL;
  return kind;
}
