// Engines from shared libraries.
#include "engines/sqlite/driver/sqlite_api.h"

#include <dlfcn.h>
#include <stdlib.h>

typedef struct Loaded Loaded;
struct Loaded {
  Engine engine;
  void *library;
  Loaded *older;
};

// A library that is loaded twice is one engine, and must be started only once.
static Loaded *newest;

static bool fill_table(SqliteApi *api, void *library) {
  bool complete = true;
#define LOOK_UP(name) complete &= (*(void **)&api->name = dlsym(library, "sqlite3_" #name)) != NULL;
  SQLITE_FUNCTIONS(LOOK_UP)
#undef LOOK_UP
  *(void **)&api->load_extension = dlsym(library, "sqlite3_load_extension");
  return complete;
}

Engine *engine_load(const char *path, const char **error) {
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (!library) {
    *error = dlerror();
    return NULL;
  }
  for (Loaded *loaded = newest; loaded; loaded = loaded->older) {
    if (loaded->library == library)
      return &loaded->engine;
  }
  Loaded *loaded = calloc(1, sizeof *loaded);
  if (!loaded || !fill_table(&loaded->engine.api, library)) {
    *error = "it is not SQLite 3.28.0 or later: some of SQLite's functions are missing";
    free(loaded);
    return NULL;
  }
  loaded->library = library;
  loaded->older = newest;
  newest = loaded;
  engine_start(&loaded->engine, dlsym(library, "planfuzz_switches"));
  return &loaded->engine;
}

EngineEdges engine_edges(const Engine *engine) {
  const EngineEdges *kept = dlsym(((const Loaded *)engine)->library, "planfuzz_edges");
  Dl_info library;
  if (!kept || !dladdr(kept, &library))
    return (EngineEdges){0};
  return (EngineEdges){kept->counters, kept->places, kept->count, (uintptr_t)library.dli_fbase};
}
