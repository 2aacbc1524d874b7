// The shell remembers the file of a connection that it closes, and opens it again when that
// connection is next used.
#ifndef PLANFUZZ_ENGINES_SQLITE_SCRIPT_REOPENING_H
#define PLANFUZZ_ENGINES_SQLITE_SCRIPT_REOPENING_H

#include "grammar/syntax/parse.h"

// Spells that out, as an .open after each such .connection.
void add_reopenings(Arena *arena, Script *script);

#endif
