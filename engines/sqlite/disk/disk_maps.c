// Memory maps, which the pager uses under PRAGMA mmap_size and the sorter always: mmap.html. As on
// Unix, a map covers the file as it was when it was made, and grows only with a hint.
#include "engines/sqlite/disk/disk_parts.h"

// ---- Where the bytes are ----

void disk_reserve(File *file, size_t capacity) {
  file->capacity = capacity;
  if (!file->fetches) {
    file->bytes = disk_memory(realloc(file->bytes, capacity));
    return;
  }
  OldMap *old = disk_memory(malloc(sizeof *old));
  *old = (OldMap){file->old_maps, file->bytes, file->size};
  file->old_maps = old;
  file->bytes = memcpy(disk_memory(malloc(capacity)), old->bytes, old->size);
}

void disk_store(File *file, DiskWrite write) {
  memmove(file->bytes + write.offset, write.bytes, write.amount);
  for (OldMap *old = file->old_maps; old; old = old->next) {
    size_t left = old->size > write.offset ? old->size - write.offset : 0;
    if (left)
      memmove(old->bytes + write.offset, write.bytes, left < write.amount ? left : write.amount);
  }
}

void disk_free_old_maps(File *file) {
  for (OldMap *old = NULL; (old = file->old_maps);) {
    file->old_maps = old->next;
    free(old->bytes);
    free(old);
  }
}

// ---- Fetching ----

static void map_file(Handle *handle, sqlite3_int64 size) {
  if (!handle->fetches)
    handle->map_size = size < handle->map_limit ? size : handle->map_limit;
}

// SQLite may read a little past a damaged page, so the end of a map is never given out.
int disk_fetch(sqlite3_file *base, sqlite3_int64 offset, int amount, void **page) {
  enum { SPARE_BYTES = 256 };
  Handle *handle = (Handle *)base;
  File *file = handle->file;
  sqlite3_int64 end = offset + amount + SPARE_BYTES;
  if (!handle->map_size)
    map_file(handle, (sqlite3_int64)file->size);
  bool is_mapped = end <= handle->map_size && end <= (sqlite3_int64)file->size;
  *page = is_mapped ? file->bytes + offset : NULL;
  handle->fetches += is_mapped;
  file->fetches += is_mapped;
  return SQLITE_OK;
}

// Without a page, it drops the whole map.
int disk_unfetch(sqlite3_file *base, sqlite3_int64 offset, void *page) {
  Handle *handle = (Handle *)base;
  if (!page) {
    handle->map_size = 0;
  } else if (handle->fetches) {
    handle->fetches--;
    if (!--handle->file->fetches)
      disk_free_old_maps(handle->file);
  }
  return SQLITE_OK;
}

// ---- File controls ----

// A negative limit only asks. The old one is returned in its place.
static int exchange_map_limit(Handle *handle, sqlite3_int64 *limit) {
  // The usual SQLITE_MAX_MMAP_SIZE.
  enum { LARGEST_MAP = 0x7fff0000 };
  sqlite3_int64 wanted = *limit < LARGEST_MAP ? *limit : LARGEST_MAP;
  *limit = handle->map_limit;
  if (wanted >= 0 && wanted != handle->map_limit && !handle->fetches) {
    handle->map_limit = wanted;
    map_file(handle, handle->map_size ? (sqlite3_int64)handle->file->size : 0);
  }
  return SQLITE_OK;
}

sqlite3_int64 disk_whole_chunks(const Handle *handle, sqlite3_int64 size) {
  int chunk = handle->chunk_size;
  return chunk > 0 ? (size + chunk - 1) / chunk * chunk : size;
}

static int grow_for_hint(Handle *handle, sqlite3_int64 hint) {
  File *file = handle->file;
  bool grows_map = handle->map_limit > 0 && hint > handle->map_size;
  size_t size = (size_t)disk_whole_chunks(handle, hint);
  if ((grows_map || handle->chunk_size > 0) && size > file->size &&
      (disk_fails(file->disk) || disk_resize(file, size) != SQLITE_OK))
    return SQLITE_IOERR_TRUNCATE;
  if (grows_map)
    map_file(handle, hint);
  return SQLITE_OK;
}

int disk_control(sqlite3_file *base, int operation, void *argument) {
  Handle *handle = (Handle *)base;
  if (base->pMethods->iVersion < 3)
    return SQLITE_NOTFOUND;
  switch (operation) {
  case SQLITE_FCNTL_MMAP_SIZE: return exchange_map_limit(handle, argument);
  case SQLITE_FCNTL_SIZE_HINT: return grow_for_hint(handle, *(sqlite3_int64 *)argument);
  case SQLITE_FCNTL_CHUNK_SIZE: handle->chunk_size = *(int *)argument; return SQLITE_OK;
  default: return SQLITE_NOTFOUND;
  }
}
