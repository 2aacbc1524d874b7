#include "cli/system/rig.h"

#include "cli/system/files.h"

#include <string.h>

Rig rig_of(EngineBuild engine, OracleSet oracles) {
  return (Rig){.engine = engine, .oracles = oracles & single_engine_oracles()};
}

// One file that is loaded twice would be one engine. The copy lasts until another base needs one.
Rig rig_of_base_twice(const Rig *rig) {
  static Arena arena;
  static const char *original = "";
  static MemoryFile copy;
  if (strcmp(original, rig->second.library) != 0) {
    memory_file_close(copy);
    arena_reset(&arena);
    original = arena_format(&arena, "%s", rig->second.library);
    copy = memory_file_copy(&arena, original);
  }
  Rig twice = *rig;
  twice.engine = rig->second;
  twice.engine.library = copy.path;
  return twice;
}
