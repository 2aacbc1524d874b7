// Tells from what is written to the disk which of SQLite's ways of storing have been used.
#ifndef PLANFUZZ_ENGINES_SQLITE_DISK_STORAGE_EVENTS_H
#define PLANFUZZ_ENGINES_SQLITE_DISK_STORAGE_EVENTS_H

#include "engines/sqlite/disk/disk.h"
#include "harness/driver/database.h"

// A watcher for disk_watch. `events` is a StorageEvents.
void note_storage_events(void *events, DiskWrite write);

#endif
