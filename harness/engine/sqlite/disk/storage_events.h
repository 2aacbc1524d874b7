// Tells from what is written to the disk which of SQLite's ways of storing have been used.
#ifndef PLANFUZZ_HARNESS_ENGINE_SQLITE_DISK_STORAGE_EVENTS_H
#define PLANFUZZ_HARNESS_ENGINE_SQLITE_DISK_STORAGE_EVENTS_H

#include "harness/engine/database.h"
#include "harness/engine/sqlite/disk/disk.h"

// A watcher for disk_watch. `events` is a StorageEvents.
void note_storage_events(void *events, DiskWrite write);

#endif
