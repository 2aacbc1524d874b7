// Any engine that promises SQLite's behaviour, behind a driver (docs/pipe.md).
#ifndef PLANFUZZ_ENGINES_PIPE_KIND_H
#define PLANFUZZ_ENGINES_PIPE_KIND_H

#include "engines/engine_kind.h"

// The kind of --driver. A kind that brings its own driver starts from this, and sets its `id`,
// `name` and `recipe` (see recipe/engine.sh), and the form of its tests.
EngineKind pipe_kind(void);
// SQLite's, with what lets it meet such engines.
EngineKind sqlite_kind(void);

// driver.c. It takes a shared library of SQLite, or a survey (survey.h).
Engine *load_library_or_survey(const char *path, const char **error);

#endif
