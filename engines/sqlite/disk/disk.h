// The files of one database, in memory, behind SQLite's VFS: with locks, and with the shared memory
// that WAL needs. Nothing reaches the real file system. Unless it is told otherwise, it claims and
// does what the unix VFS does on Linux, so that SQLite takes the same paths.
//
// Each repro.c has a copy of the disk's source, so that uses nothing else of planfuzz.
#ifndef PLANFUZZ_ENGINES_SQLITE_DISK_DISK_H
#define PLANFUZZ_ENGINES_SQLITE_DISK_DISK_H

#include "harness/driver/fault.h"

#include <sqlite3.h>
#include <stdbool.h>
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

typedef struct {
  // As the file was opened.
  int flags;
  const unsigned char *bytes;
  size_t amount;
  size_t offset;
} DiskWrite;

void disk_watch(Disk *disk, void (*watcher)(void *context, DiskWrite write), void *context);

// These two take what SQLITE_FCNTL_FILE_POINTER gives for a database, which need not be open.
// In WAL mode, a reader counts as SQLITE_LOCK_SHARED and the writer as SQLITE_LOCK_RESERVED.
int disk_lock_of(const sqlite3_file *base);
bool disk_is_in_wal_mode(const sqlite3_file *base);

// ---- disk_device.c ----

// Takes the properties that the query of a URI asks for, and the usual ones for the rest or for a
// plain name. It goes before the name is opened. grammar/dialects/sqlite/disk_options.h lists them.
void disk_configure(Disk *disk, const char *name);

// ---- disk_paths.c ----

// The VFS's xFullPathname. It needs no `vfs`.
int disk_full_path(sqlite3_vfs *vfs, const char *name, int size, char *path);

// ---- disk_faults.c ----

// A loss of power needs this, before the first write. It makes each sync copy its file.
void disk_note_syncs(Disk *disk);
// These two go around a statement. The second returns how many calls could have failed.
void disk_begin_fault(Disk *disk, Fault fault);
uint64_t disk_end_fault(Disk *disk);
// If power has been lost. Every connection must be closed first.
void disk_restore_power(Disk *disk);

#endif
