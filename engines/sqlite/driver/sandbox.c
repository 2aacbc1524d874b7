#include "engines/sqlite/driver/sandbox.h"

#include "engines/sqlite/disk/disk.h"
#include "engines/sqlite/driver/heap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int round_up(int size) {
  return (size + 7) & ~7;
}

static int start_allocator(void *unused) {
  return SQLITE_OK;
}

static void stop_allocator(void *unused) {
}

// ---- The VFS ----

static int skip_sleep(sqlite3_vfs *vfs, int microseconds) {
  return microseconds;
}

static int fixed_randomness(sqlite3_vfs *vfs, int size, char *bytes) {
  memset(bytes, 0, (size_t)size);
  return size;
}

static int fixed_time(sqlite3_vfs *vfs, double *julian_day) {
  *julian_day = 2460000.5; // 2023-02-25
  return SQLITE_OK;
}

// A URI can name any VFS that is registered. sqlite3_deserialize() needs memdb.
static void hide_real_files(const SqliteApi *api) {
  for (sqlite3_vfs *vfs = api->vfs_find(NULL), *next = NULL; vfs; vfs = next) {
    next = vfs->pNext;
    if (strcmp(vfs->zName, "memdb") != 0)
      api->vfs_unregister(vfs);
  }
}

int sandbox_open_real_file(const SqliteEngine *engine, const char *path, sqlite3 **connection) {
  engine->api.vfs_register(engine->native_vfs, 0);
  int code =
      engine->api.open_v2(path, connection, SQLITE_OPEN_READWRITE, engine->native_vfs->zName);
  engine->api.vfs_unregister(engine->native_vfs);
  return code;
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

void sandbox_install(SqliteEngine *engine) {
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
  engine->native_vfs = api->vfs_find(NULL);
  hide_real_files(api);
  engine->vfs = (sqlite3_vfs){
      .iVersion = 1,
      .mxPathname = 512,
      .zName = "planfuzz",
      .xSleep = skip_sleep,
      .xRandomness = fixed_randomness,
      .xCurrentTime = fixed_time,
  };
  disk_equip(&engine->vfs);
  api->vfs_register(&engine->vfs, 1);
}
