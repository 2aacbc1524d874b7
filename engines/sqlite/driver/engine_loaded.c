// Engines from shared libraries.
#include "engines/sqlite/driver/sqlite_api.h"
#include "engines/sqlite/kind.h"

#include <dlfcn.h>
#include <stdlib.h>

typedef struct Loaded Loaded;
struct Loaded {
  SqliteEngine engine;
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

static EngineEdges edges_of(void *library) {
  const EngineEdges *kept = dlsym(library, "planfuzz_edges");
  Dl_info place;
  if (!kept || !dladdr(kept, &place))
    return (EngineEdges){0};
  return (EngineEdges){kept->counters, kept->places, kept->count, (uintptr_t)place.dli_fbase};
}

Engine *sqlite_load(const char *path, const char **error) {
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (!library) {
    *error = dlerror();
    return NULL;
  }
  for (Loaded *loaded = newest; loaded; loaded = loaded->older) {
    if (loaded->library == library)
      return &loaded->engine.head;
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
  loaded->engine.exported = dlsym(library, "planfuzz_switches");
  loaded->engine.built_in = dlsym(library, "planfuzz_extensions");
  loaded->engine.edges = edges_of(library);
  engine_start(&loaded->engine.head, &SQLITE_DRIVER);
  return &loaded->engine.head;
}
