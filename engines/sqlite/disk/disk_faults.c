// How the disk fails. A file is created and deleted at once, but its bytes and its size are safe
// only once they are synced.
#include "engines/sqlite/disk/disk_parts.h"

// A write can be torn wherever this divides its offset, however large a sector is.
enum { BLOCK_BYTES = 512 };

void disk_note_syncs(Disk *disk) {
  disk->notes_syncs = true;
}

void disk_note_sync(File *file) {
  if (!file->disk->notes_syncs)
    return;
  file->synced_bytes = disk_memory(realloc(file->synced_bytes, file->size + 1));
  file->synced_size = file->size;
  if (file->size)
    memcpy(file->synced_bytes, file->bytes, file->size);
}

void disk_begin_fault(Disk *disk, Fault fault) {
  disk->fault = fault;
  disk->calls = 0;
}

uint64_t disk_end_fault(Disk *disk) {
  if (disk->fault.kind == FAULT_POWER_LOSS)
    disk->outage = disk->fault.call;
  disk->fault = (Fault){FAULT_NONE};
  return disk->calls;
}

bool disk_fails(Disk *disk) {
  FaultKind kind = disk->fault.kind;
  bool is_due =
      (kind == FAULT_IO_ERROR || kind == FAULT_POWER_LOSS) && ++disk->calls == disk->fault.call;
  if (is_due && kind == FAULT_POWER_LOSS)
    disk->outage = disk->calls;
  return is_due || disk->outage;
}

bool disk_fills(Disk *disk) {
  return disk->fault.kind == FAULT_FULL_DISK && ++disk->calls >= disk->fault.call &&
         disk->fault.call;
}

// Knuth's linear congruential generator.
static unsigned toss(uint64_t *state, unsigned sides) {
  *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
  return (unsigned)(*state >> 33) % sides;
}

// The zeros of a gap were not: a journal skips the rest of a sector in order to spare it.
static bool was_written(const File *file, size_t start, size_t end) {
  for (size_t at = start; at < end; at++) {
    if (file->bytes[at] != (at < file->synced_size ? file->synced_bytes[at] : 0))
      return true;
  }
  return false;
}

// Without powersafe overwrite, a write can spoil its whole sector: psow.html. One in four does.
static void spoil_sectors(const File *file, char *bytes, uint64_t state) {
  size_t sector = (size_t)file->disk->device.sector_size;
  for (size_t start = 0; start < file->size; start += sector) {
    size_t end = start + sector < file->size ? start + sector : file->size;
    if (!was_written(file, start, end) || toss(&state, 4))
      continue;
    for (size_t at = start; at < end; at++)
      bytes[at] = (char)toss(&state, 256);
  }
}

static void keep_some_blocks(const File *file, char *bytes, uint64_t *state) {
  for (size_t at = 0; at < file->size; at += BLOCK_BYTES) {
    size_t left = file->size - at;
    if (toss(state, 2))
      memcpy(bytes + at, file->bytes + at, left < BLOCK_BYTES ? left : BLOCK_BYTES);
  }
  if (!file->disk->device.has_powersafe_overwrite)
    spoil_sectors(file, bytes, *state);
}

// Half the files lose all that was not synced, and the others about half of it. With safe append
// the others lose nothing, since no file may have a gap. A sequential disk keeps every write, since
// it must keep them in order: a loss of power at an earlier call leaves each shorter sequence.
static void lose_writes(File *file, uint64_t *state) {
  const Device *device = &file->disk->device;
  bool loses_all = toss(state, 2);
  if (device->is_sequential || (device->has_safe_append && !loses_all))
    return;
  size_t size = loses_all || file->synced_size > file->size ? file->synced_size : file->size;
  char *bytes = disk_memory(calloc(1, size + 1));
  if (file->synced_size)
    memcpy(bytes, file->synced_bytes, file->synced_size);
  if (!loses_all)
    keep_some_blocks(file, bytes, state);
  free(file->bytes);
  file->disk->room += file->size - size;
  file->bytes = bytes;
  file->size = file->capacity = size;
}

void disk_restore_power(Disk *disk) {
  uint64_t state = disk->outage;
  for (File *file = disk->files; disk->outage && file; file = file->next) {
    lose_writes(file, &state);
    disk_note_sync(file);
  }
  disk->outage = 0;
}
