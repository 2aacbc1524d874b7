// A kind of engine, such as SQLite. Whatever cli/ and fuzz/ need to know about one, they find in
// this table: they include nothing from an engine's folder. Each folder fills in its table in
// kind.c, and registry.c says which one is under test.
#ifndef PLANFUZZ_ENGINES_ENGINE_KIND_H
#define PLANFUZZ_ENGINES_ENGINE_KIND_H

#include "harness/driver/engine.h"

typedef struct {
  // As messages and reports give it, such as "SQLite".
  const char *name;

  // ---- Running it ----

  // Loads a shared library for the rest of the process's life. On failure, returns NULL and sets
  // `*error`. A worker or a bare target has its engine linked in, and calls engine_linked().
  Engine *(*load)(const char *path, const char **error);

  // ---- Its source ----

  // ---- Users' files ----

  // ---- A finding's files ----
} EngineKind;

// The kind that is under test.
const EngineKind *engine_kind(void);

#endif
