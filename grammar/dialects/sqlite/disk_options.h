// How the disk that an OPEN asks for differs from the unix VFS. In SQL these are the parameters of
// a URI, of which SQLite itself knows only the first.
//
//   psow=0          A write may spoil the rest of its sector when power is lost.
//   subpage_read=0  Only whole pages may be read.
//   mmap=0          No file can be mapped into memory.
//   safe_append=1   A file grows only once the new bytes are there.
//   sequential=1    Writes reach the disk in order.
//   sector_size=N   A power of two from 512 to 65536, and not 4096.
#ifndef PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_DISK_OPTIONS_H
#define PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_DISK_OPTIONS_H

#include "grammar/tree/tree.h"

bool is_disk_option(const char *text);
// The file of an OPEN, as a URI if it has options.
const char *name_to_open(Arena *arena, const Statement *open);
// The reverse. Any other URI is kept whole as the name.
void set_name_to_open(Arena *arena, Statement *open, char *name);
// Whether the script asks for a disk that SQLite's own VFS cannot be.
bool needs_simulated_disk(const Case *script);

#endif
