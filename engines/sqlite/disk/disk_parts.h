// What the files of the disk share.
#ifndef PLANFUZZ_ENGINES_SQLITE_DISK_DISK_PARTS_H
#define PLANFUZZ_ENGINES_SQLITE_DISK_DISK_PARTS_H

#include "engines/sqlite/disk/disk.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_REGIONS = 64 };

typedef struct File File;
typedef struct Handle Handle;

// Where a file's bytes were before it grew. Pages that were fetched still point there.
typedef struct OldMap {
  struct OldMap *next;
  char *bytes;
  size_t size;
} OldMap;

typedef struct {
  bool has_powersafe_overwrite;
  bool has_subpage_read;
  bool has_safe_append;
  bool is_sequential;
  bool can_map;
  int sector_size;
} Device;

struct File {
  File *next;
  Disk *disk;
  // NULL once it is deleted, and for a temporary file. It then goes with its last handle.
  char *name;
  char *bytes;
  size_t size;
  size_t capacity;
  // As of the latest sync, if the disk notes those.
  char *synced_bytes;
  size_t synced_size;
  Handle *handles;
  void *regions[MOST_REGIONS];
  // Those that have not been given back, of all its handles.
  size_t fetches;
  OldMap *old_maps;
};

struct Handle {
  sqlite3_file base;
  File *file;
  Handle *next;
  int flags;
  int lock;
  // Of the shared memory. The masks have a bit for each of its locks.
  bool has_regions;
  unsigned shared;
  unsigned exclusive;
  // Of the file's own memory map.
  sqlite3_int64 map_limit;
  sqlite3_int64 map_size;
  size_t fetches;
  int chunk_size;
};

struct Disk {
  File *files;
  size_t room;
  Device device;
  void (*watcher)(void *context, DiskWrite write);
  void *watcher_context;
  bool notes_syncs;
  Fault fault;
  uint64_t calls;
  // The call at which power was lost, or 0.
  uint64_t outage;
};

void *disk_memory(void *allocated);
int disk_resize(File *file, size_t size);

// ---- disk_device.c ----

int disk_sector_size(sqlite3_file *base);
int disk_characteristics(sqlite3_file *base);

// ---- disk_maps.c ----

int disk_fetch(sqlite3_file *base, sqlite3_int64 offset, int amount, void **page);
int disk_unfetch(sqlite3_file *base, sqlite3_int64 offset, void *page);
int disk_control(sqlite3_file *base, int operation, void *argument);
// These two leave what has been fetched in place and up to date, as a shared map does.
void disk_reserve(File *file, size_t capacity);
void disk_store(File *file, DiskWrite write);
void disk_free_old_maps(File *file);
// The size to give the file when it is asked to have this one.
sqlite3_int64 disk_whole_chunks(const Handle *handle, sqlite3_int64 size);

// ---- disk_faults.c ----

// Whether this read, write, truncation, sync or deletion fails.
bool disk_fails(Disk *disk);
// Whether this attempt to make a file longer does.
bool disk_fills(Disk *disk);
void disk_note_sync(File *file);

#endif
