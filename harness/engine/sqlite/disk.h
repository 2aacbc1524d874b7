// The files of one database, in memory, behind SQLite's VFS: with locks, and with the shared memory
// that WAL needs. Nothing reaches the real file system.
#ifndef PLANFUZZ_HARNESS_ENGINE_SQLITE_DISK_H
#define PLANFUZZ_HARNESS_ENGINE_SQLITE_DISK_H

#include <sqlite3.h>
#include <stddef.h>

typedef struct Disk Disk;

// It is full at `limit` bytes.
Disk *disk_open(size_t limit);
// Every connection to it must be closed first.
void disk_close(Disk *disk);
// A VFS has one context for all its users, so files are opened on this disk. With NULL, none is.
void disk_select(Disk *disk);
// Fills in the methods that deal with files.
void disk_equip(sqlite3_vfs *vfs);

#endif
