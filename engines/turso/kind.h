// Turso, a rewrite of SQLite in Rust. Its makers' Node addon stands behind the pipe
// (recipe/driver.js), and its findings come with a test in the form that its repository uses.
#ifndef PLANFUZZ_ENGINES_TURSO_KIND_H
#define PLANFUZZ_ENGINES_TURSO_KIND_H

#include "engines/engine_kind.h"

EngineKind turso_kind(void);

#endif
