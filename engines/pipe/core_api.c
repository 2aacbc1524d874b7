#include "engines/pipe/core_api.h"

#include <dlfcn.h>
#include <stddef.h>

const char *core_api_load(CoreApi *api, const char *path) {
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (!library)
    return dlerror();
#define LOOK_UP(name) *(void **)&api->name = dlsym(library, "sqlite3_" #name);
  CORE_FUNCTIONS(LOOK_UP)
  OPTIONAL_FUNCTIONS(LOOK_UP)
#undef LOOK_UP
  const char *lack = NULL;
#define REQUIRE(name) lack = api->name ? lack : "it lacks sqlite3_" #name;
  CORE_FUNCTIONS(REQUIRE)
#undef REQUIRE
  return lack;
}
