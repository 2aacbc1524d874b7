// What an engine sees of the world: counted memory, a fixed clock, a fixed random source, and a
// disk that lives in memory (disk.h).
//
// 3.28.0 has no hard heap limit and no call that seeds its generator, so an allocator and a VFS
// do these jobs on every release.
#ifndef PLANFUZZ_ENGINES_SQLITE_DRIVER_SANDBOX_H
#define PLANFUZZ_ENGINES_SQLITE_DRIVER_SANDBOX_H

#include "engines/sqlite/driver/sqlite_api.h"

void sandbox_install(SqliteEngine *engine);
// The one way past that disk. Returns SQLite's result code.
int sandbox_open_real_file(const SqliteEngine *engine, const char *path, sqlite3 **connection);

// The address of the instruction at which a statement last failed, or -1 if none has since the
// last call.
int sandbox_take_failed_address(void);
// The first name in double quotes that has been taken for a string since the last call, or NULL.
const char *sandbox_take_legacy_string(Arena *arena);

#endif
