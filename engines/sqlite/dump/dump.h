// A session's database as statements that make it again. See EngineKind.
#ifndef PLANFUZZ_ENGINES_SQLITE_DUMP_DUMP_H
#define PLANFUZZ_ENGINES_SQLITE_DUMP_DUMP_H

#include "engines/engine_kind.h"

Case *dump_database(Session *session, Arena *arena, DumpExtent extent);
void add_stand_ins(Session *session, Arena *arena, const Source *source, Case *script);

#endif
