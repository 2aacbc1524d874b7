// What a name for .open or ATTACH means, whether it is a path or a URI: uri.html.
#ifndef PLANFUZZ_ENGINES_SQLITE_SCRIPT_FILE_NAMES_H
#define PLANFUZZ_ENGINES_SQLITE_SCRIPT_FILE_NAMES_H

#include "grammar/base/arena.h"

#include <stdbool.h>

bool is_uri(const char *name);
// The path that the shell would open, or "" for a database in memory or a temporary one.
const char *path_of_name(Arena *arena, const char *name);
// Whether connections can meet in it without the locks of a file between them, as in a shared
// cache.
bool is_shared_without_locks(Arena *arena, const char *name);
// Whether it names memory that any connection can open, and one connection can attach twice.
bool is_shared_memdb(Arena *arena, const char *name);

#endif
