#include "harness/engine/sqlite/sandbox.h"

#include "harness/engine/sqlite/heap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int round_up(int size) {
  return (size + 7) & ~7;
}

static int start_allocator(void *unused) {
  (void)unused;
  return SQLITE_OK;
}

static void stop_allocator(void *unused) {
  (void)unused;
}

// ---- Temporary files, which let a sorter spill ----

typedef struct {
  sqlite3_file base;
  char *bytes;
  sqlite3_int64 size;
} MemoryFile;

static int close_file(sqlite3_file *file) {
  heap_free(((MemoryFile *)file)->bytes);
  return SQLITE_OK;
}

static int read_file(sqlite3_file *base, void *buffer, int amount, sqlite3_int64 offset) {
  const MemoryFile *file = (MemoryFile *)base;
  sqlite3_int64 available = file->size - offset < amount ? file->size - offset : amount;
  memset(buffer, 0, (size_t)amount);
  if (available > 0)
    memcpy(buffer, file->bytes + offset, (size_t)available);
  return available == amount ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
}

static int write_file(sqlite3_file *base, const void *buffer, int amount, sqlite3_int64 offset) {
  MemoryFile *file = (MemoryFile *)base;
  sqlite3_int64 end = offset + amount;
  if (end > heap_block_size(file->bytes)) {
    char *larger = end < INT32_MAX / 2 ? heap_resize(file->bytes, (int)(2 * end)) : NULL;
    if (!larger)
      return SQLITE_FULL;
    file->bytes = larger;
  }
  if (offset > file->size)
    memset(file->bytes + file->size, 0, (size_t)(offset - file->size));
  memcpy(file->bytes + offset, buffer, (size_t)amount);
  file->size = end > file->size ? end : file->size;
  return SQLITE_OK;
}

static int truncate_file(sqlite3_file *base, sqlite3_int64 size) {
  MemoryFile *file = (MemoryFile *)base;
  file->size = size < file->size ? size : file->size;
  return SQLITE_OK;
}

static int file_size(sqlite3_file *file, sqlite3_int64 *size) {
  *size = ((MemoryFile *)file)->size;
  return SQLITE_OK;
}

static int ignore_request(sqlite3_file *file, int flags) {
  (void)file;
  (void)flags;
  return SQLITE_OK;
}

static int is_reserved(sqlite3_file *file, int *reserved) {
  (void)file;
  *reserved = 0;
  return SQLITE_OK;
}

static int control_file(sqlite3_file *file, int operation, void *argument) {
  (void)file;
  (void)operation;
  (void)argument;
  return SQLITE_NOTFOUND;
}

static int no_property(sqlite3_file *file) {
  (void)file;
  return 0;
}

// ---- The VFS ----

// Only temporary files have no name.
static int open_file(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags,
                     int *opened_flags) {
  static const sqlite3_io_methods methods = {
      .iVersion = 1,
      .xClose = close_file,
      .xRead = read_file,
      .xWrite = write_file,
      .xTruncate = truncate_file,
      .xSync = ignore_request,
      .xFileSize = file_size,
      .xLock = ignore_request,
      .xUnlock = ignore_request,
      .xCheckReservedLock = is_reserved,
      .xFileControl = control_file,
      .xSectorSize = no_property,
      .xDeviceCharacteristics = no_property,
  };
  (void)vfs;
  *(MemoryFile *)file = (MemoryFile){.base = {name ? NULL : &methods}};
  if (opened_flags)
    *opened_flags = flags;
  return name ? SQLITE_CANTOPEN : SQLITE_OK;
}

static int delete_file(sqlite3_vfs *vfs, const char *name, int sync) {
  (void)vfs;
  (void)name;
  (void)sync;
  return SQLITE_OK;
}

static int file_exists(sqlite3_vfs *vfs, const char *name, int flags, int *exists) {
  *exists = 0;
  return delete_file(vfs, name, flags);
}

static int full_path(sqlite3_vfs *vfs, const char *name, int size, char *path) {
  (void)vfs;
  (void)name;
  memset(path, 0, (size_t)size);
  return SQLITE_CANTOPEN;
}

static int fixed_randomness(sqlite3_vfs *vfs, int size, char *bytes) {
  (void)vfs;
  memset(bytes, 0, (size_t)size);
  return size;
}

static int fixed_time(sqlite3_vfs *vfs, double *julian_day) {
  (void)vfs;
  *julian_day = 2460000.5; // 2023-02-25
  return SQLITE_OK;
}

// ---- The error log ----

static int failed_address = -1;
static char legacy_string[64];

static void read_log(void *unused, int code, const char *message) {
  static const char prefix[] = "statement aborts at ";
  if (strncmp(message, prefix, strlen(prefix)) == 0)
    failed_address = (int)strtol(message + strlen(prefix), NULL, 10);
  static const char warning[] = "double-quoted string literal: ";
  if (!*legacy_string && strncmp(message, warning, strlen(warning)) == 0)
    snprintf(legacy_string, sizeof legacy_string, "%s", message + strlen(warning));
}

const char *sandbox_take_legacy_string(Arena *arena) {
  const char *taken = *legacy_string ? arena_format(arena, "%s", legacy_string) : NULL;
  *legacy_string = '\0';
  return taken;
}

int sandbox_take_failed_address(void) {
  int address = failed_address;
  failed_address = -1;
  return address;
}

void sandbox_install(Engine *engine) {
  static const sqlite3_mem_methods allocator = {heap_allocate,   heap_free, heap_resize,
                                                heap_block_size, round_up,  start_allocator,
                                                stop_allocator,  NULL};
  const SqliteApi *api = &engine->api;
  api->shutdown();
  api->config(SQLITE_CONFIG_MALLOC, &allocator);
  api->config(SQLITE_CONFIG_MEMSTATUS, 0);
  api->config(SQLITE_CONFIG_LOG, read_log, NULL);
  // Otherwise each ephemeral table starts by allocating 20 pages.
  api->config(SQLITE_CONFIG_PAGECACHE, NULL, 0, 0);
  // Lookaside would hide small blocks from AddressSanitizer, which debug builds run under.
  if (api->compileoption_used("DEBUG"))
    api->config(SQLITE_CONFIG_LOOKASIDE, 0, 0);
  api->initialize();
  engine->native_vfs = api->vfs_find(NULL)->zName;
  engine->vfs = (sqlite3_vfs){
      .iVersion = 1,
      .szOsFile = sizeof(MemoryFile),
      .mxPathname = 512,
      .zName = "planfuzz",
      .xOpen = open_file,
      .xDelete = delete_file,
      .xAccess = file_exists,
      .xFullPathname = full_path,
      .xRandomness = fixed_randomness,
      .xCurrentTime = fixed_time,
  };
  api->vfs_register(&engine->vfs, 1);
}
