#include "engines/sqlite/disk/disk_parts.h"

static Disk *current;

#define FOR_EACH_OTHER(other, handle)                                                              \
  for (const Handle *(other) = (handle)->file->handles; (other); (other) = (other)->next)          \
    if ((other) != (handle))

void *disk_memory(void *allocated) {
  if (!allocated)
    errx(2, "out of memory");
  return allocated;
}

// ---- Files ----

static File *find_file(const char *name) {
  File *file = current && name ? current->files : NULL;
  while (file && !(file->name && strcmp(file->name, name) == 0))
    file = file->next;
  return file;
}

static void free_regions(File *file) {
  for (size_t i = 0; i < MOST_REGIONS && file->regions[i]; i++) {
    free(file->regions[i]);
    file->regions[i] = NULL;
  }
}

static void free_file(File *file) {
  File **link = &file->disk->files;
  while (*link != file)
    link = &(*link)->next;
  *link = file->next;
  file->disk->room += file->size;
  free_regions(file);
  disk_free_old_maps(file);
  free(file->name);
  free(file->bytes);
  free(file->synced_bytes);
  free(file);
}

int disk_resize(File *file, size_t size) {
  if (size > file->size && (disk_fills(file->disk) || size > file->size + file->disk->room))
    return SQLITE_FULL;
  if (size > file->capacity)
    disk_reserve(file, 2 * size);
  if (size > file->size)
    memset(file->bytes + file->size, 0, size - file->size);
  file->disk->room += file->size - size;
  file->size = size;
  return SQLITE_OK;
}

static int truncate_file(sqlite3_file *base, sqlite3_int64 size) {
  Handle *handle = (Handle *)base;
  if (disk_fails(handle->file->disk))
    return SQLITE_IOERR_TRUNCATE;
  size = disk_whole_chunks(handle, size);
  handle->map_size = size < handle->map_size ? size : handle->map_size;
  return disk_resize(handle->file, (size_t)size);
}

static int read_file(sqlite3_file *base, void *buffer, int amount, sqlite3_int64 offset) {
  const File *file = ((Handle *)base)->file;
  if (disk_fails(file->disk))
    return SQLITE_IOERR_READ;
  sqlite3_int64 left = (sqlite3_int64)file->size - offset;
  if (left < amount)
    memset(buffer, 0, (size_t)amount);
  if (left > 0)
    memcpy(buffer, file->bytes + offset, (size_t)(left < amount ? left : amount));
  return left < amount ? SQLITE_IOERR_SHORT_READ : SQLITE_OK;
}

static int write_file(sqlite3_file *base, const void *buffer, int amount, sqlite3_int64 offset) {
  File *file = ((Handle *)base)->file;
  DiskWrite write = {((Handle *)base)->flags, buffer, (size_t)amount, (size_t)offset};
  if (disk_fails(file->disk))
    return SQLITE_IOERR_WRITE;
  if (write.offset + write.amount > file->size &&
      disk_resize(file, write.offset + write.amount) != SQLITE_OK)
    return SQLITE_FULL;
  if (amount)
    disk_store(file, write);
  if (file->disk->watcher)
    file->disk->watcher(file->disk->watcher_context, write);
  return SQLITE_OK;
}

static int sync_file(sqlite3_file *base, int flags) {
  File *file = ((Handle *)base)->file;
  if (disk_fails(file->disk))
    return SQLITE_IOERR_FSYNC;
  disk_note_sync(file);
  return SQLITE_OK;
}

static int file_size(sqlite3_file *base, sqlite3_int64 *size) {
  *size = (sqlite3_int64)((Handle *)base)->file->size;
  return SQLITE_OK;
}

static int close_file(sqlite3_file *base) {
  Handle *handle = (Handle *)base;
  File *file = handle->file;
  Handle **link = &file->handles;
  while (*link != handle)
    link = &(*link)->next;
  *link = handle->next;
  file->fetches -= handle->fetches;
  if (!file->handles && !file->name)
    free_file(file);
  return SQLITE_OK;
}

// ---- Locks: lockingv3.html ----

static int strongest_other_lock(const Handle *handle) {
  int strongest = SQLITE_LOCK_NONE;
  FOR_EACH_OTHER(other, handle) {
    strongest = other->lock > strongest ? other->lock : strongest;
  }
  return strongest;
}

// A writer that has to wait for readers keeps new ones out meanwhile.
static int lock_file(sqlite3_file *base, int level) {
  Handle *handle = (Handle *)base;
  int other = strongest_other_lock(handle);
  if (level <= handle->lock)
    return SQLITE_OK;
  if (other >= (level == SQLITE_LOCK_SHARED ? SQLITE_LOCK_PENDING : SQLITE_LOCK_RESERVED))
    return SQLITE_BUSY;
  handle->lock = level == SQLITE_LOCK_EXCLUSIVE && other ? SQLITE_LOCK_PENDING : level;
  return handle->lock == level ? SQLITE_OK : SQLITE_BUSY;
}

static int unlock_file(sqlite3_file *base, int level) {
  Handle *handle = (Handle *)base;
  handle->lock = level < handle->lock ? level : handle->lock;
  return SQLITE_OK;
}

static int is_reserved(sqlite3_file *base, int *reserved) {
  const Handle *handle = (Handle *)base;
  *reserved =
      handle->lock >= SQLITE_LOCK_RESERVED || strongest_other_lock(handle) >= SQLITE_LOCK_RESERVED;
  return SQLITE_OK;
}

// ---- Shared memory ----

static int map_region(sqlite3_file *base, int number, int size, int extends,
                      volatile void **region) {
  Handle *handle = (Handle *)base;
  if (number >= MOST_REGIONS)
    return SQLITE_FULL;
  handle->has_regions = true;
  for (int i = 0; extends && i <= number; i++) {
    if (!handle->file->regions[i])
      handle->file->regions[i] = disk_memory(calloc(1, (size_t)size));
  }
  *region = handle->file->regions[number];
  return SQLITE_OK;
}

static int lock_regions(sqlite3_file *base, int first, int count, int flags) {
  Handle *handle = (Handle *)base;
  unsigned mask = ((1U << count) - 1) << first;
  if (flags & SQLITE_SHM_UNLOCK) {
    handle->shared &= ~mask;
    handle->exclusive &= ~mask;
    return SQLITE_OK;
  }
  FOR_EACH_OTHER(other, handle) {
    if (mask & (other->exclusive | (flags & SQLITE_SHM_EXCLUSIVE ? other->shared : 0)))
      return SQLITE_BUSY;
  }
  *(flags & SQLITE_SHM_EXCLUSIVE ? &handle->exclusive : &handle->shared) |= mask;
  return SQLITE_OK;
}

static int unmap_regions(sqlite3_file *base, int deletes) {
  Handle *handle = (Handle *)base;
  bool is_in_use = false;
  handle->has_regions = handle->shared = handle->exclusive = 0;
  FOR_EACH_OTHER(other, handle) {
    is_in_use |= other->has_regions;
  }
  if (!is_in_use)
    free_regions(handle->file);
  return SQLITE_OK;
}

// ---- What a connection holds ----

// The first lock of the shared memory is the writer's, and the readers' start at the fourth.
int disk_lock_of(const sqlite3_file *base) {
  enum { WRITER = 1, READERS = 0xf8 };
  const Handle *handle = (const Handle *)base;
  if (!base->pMethods || !handle->has_regions)
    return base->pMethods ? handle->lock : SQLITE_LOCK_NONE;
  return handle->exclusive & WRITER ? SQLITE_LOCK_RESERVED
         : handle->shared & READERS ? SQLITE_LOCK_SHARED
                                    : SQLITE_LOCK_NONE;
}

bool disk_is_in_wal_mode(const sqlite3_file *base) {
  enum { FORMAT_OFFSET = 18, WAL_FORMAT = 2 };
  const File *file = base->pMethods ? ((const Handle *)base)->file : NULL;
  return file && file->size > FORMAT_OFFSET && file->bytes[FORMAT_OFFSET] == WAL_FORMAT;
}

// ---- What one thread need not do ----

static void order_memory(sqlite3_file *file) {
}

// ---- The VFS ----

// The third version adds memory maps.
#define METHODS(version)                                                                           \
  {                                                                                                \
    version, close_file, read_file, write_file, truncate_file, sync_file, file_size, lock_file,    \
        unlock_file, is_reserved, disk_control, disk_sector_size, disk_characteristics,            \
        map_region, lock_regions, order_memory, unmap_regions, disk_fetch, disk_unfetch            \
  }

static int open_file(sqlite3_vfs *vfs, const char *name, sqlite3_file *base, int flags,
                     int *opened_flags) {
  static const sqlite3_io_methods without_maps = METHODS(2);
  static const sqlite3_io_methods with_maps = METHODS(3);
  File *file = find_file(name);
  base->pMethods = NULL;
  if (!current || (!file && !(flags & SQLITE_OPEN_CREATE)))
    return SQLITE_CANTOPEN;
  if (!file) {
    bool is_named = name && !(flags & SQLITE_OPEN_DELETEONCLOSE);
    file = disk_memory(malloc(sizeof *file));
    *file = (File){current->files, current, is_named ? disk_memory(strdup(name)) : NULL};
    current->files = file;
  }
  *(Handle *)base =
      (Handle){{current->device.can_map ? &with_maps : &without_maps}, file, file->handles, flags};
  file->handles = (Handle *)base;
  if (opened_flags)
    *opened_flags = flags;
  return SQLITE_OK;
}

static int delete_file(sqlite3_vfs *vfs, const char *name, int syncs) {
  File *file = find_file(name);
  if (!file)
    return SQLITE_IOERR_DELETE_NOENT;
  if (disk_fails(file->disk))
    return SQLITE_IOERR_DELETE;
  free(file->name);
  file->name = NULL;
  if (!file->handles)
    free_file(file);
  return SQLITE_OK;
}

// As on Unix, an empty file counts for none.
static int file_exists(sqlite3_vfs *vfs, const char *name, int flags, int *exists) {
  const File *file = find_file(name);
  *exists = file && (file->size || flags != SQLITE_ACCESS_EXISTS);
  return SQLITE_OK;
}

void disk_equip(sqlite3_vfs *vfs) {
  vfs->szOsFile = sizeof(Handle);
  vfs->xOpen = open_file;
  vfs->xDelete = delete_file;
  vfs->xAccess = file_exists;
  vfs->xFullPathname = disk_full_path;
}

Disk *disk_open(size_t limit) {
  Disk *disk = disk_memory(malloc(sizeof *disk));
  *disk = (Disk){NULL, limit};
  disk_configure(disk, "");
  return disk;
}

void disk_close(Disk *disk) {
  for (File *file = disk->files, *next = NULL; file; file = next) {
    next = file->next;
    free_file(file);
  }
  current = current == disk ? NULL : current;
  free(disk);
}

void disk_select(Disk *disk) {
  current = disk;
}

void disk_watch(Disk *disk, void (*watcher)(void *context, DiskWrite write), void *context) {
  disk->watcher = watcher;
  disk->watcher_context = context;
}
