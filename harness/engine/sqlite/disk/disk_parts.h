// What the two files of the disk share.
#ifndef PLANFUZZ_HARNESS_ENGINE_SQLITE_DISK_DISK_PARTS_H
#define PLANFUZZ_HARNESS_ENGINE_SQLITE_DISK_DISK_PARTS_H

#include "harness/engine/sqlite/disk/disk.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_REGIONS = 64 };

typedef struct File File;
typedef struct Handle Handle;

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
};

struct Disk {
  File *files;
  size_t room;
  void (*watcher)(void *context, DiskWrite write);
  void *watcher_context;
  bool notes_syncs;
  Mishap mishap;
  uint64_t calls;
  // The call at which power was lost, or 0.
  uint64_t outage;
};

void *disk_memory(void *allocated);
// Whether this read, write, truncation, sync or deletion fails.
bool disk_fails(Disk *disk);
// Whether this attempt to make a file longer does.
bool disk_fills(Disk *disk);
void disk_note_sync(File *file);

#endif
