// Tells from what is written to the disk which of SQLite's ways of storing have been used.
// The layout of pages and journals is in fileformat2.html.
#include "engines/sqlite/driver/database_parts.h"

#include <string.h>

enum { SMALLEST_PAGE = 512 };
enum { INDEX_INTERIOR = 2, TABLE_INTERIOR = 5, TABLE_LEAF = 13 };

static size_t two_bytes(const unsigned char *at) {
  return (size_t)at[0] << 8 | at[1];
}

static size_t payload_size(DiskWrite page, size_t cell) {
  size_t size = 0;
  for (size_t at = cell; at < page.amount; at++) {
    size = size << 7 | (page.bytes[at] & 0x7f);
    if (!(page.bytes[at] & 0x80))
      break;
  }
  return size;
}

static bool has_overflowing_row(DiskWrite page) {
  enum { COUNT_OFFSET = 3, POINTERS_OFFSET = 8, LEAST_SPARE_BYTES = 35 };
  size_t end = POINTERS_OFFSET + 2 * two_bytes(page.bytes + COUNT_OFFSET);
  for (size_t at = POINTERS_OFFSET; at < end && end <= page.amount; at += 2) {
    if (payload_size(page, two_bytes(page.bytes + at)) > page.amount - LEAST_SPARE_BYTES)
      return true;
  }
  return false;
}

// A pointer map can start as an interior page does. Where that has the high byte of its first
// cell's offset, the map has a high byte of a page number.
static bool is_interior(DiskWrite page) {
  enum { FIRST_POINTER_OFFSET = 12 };
  return (*page.bytes == INDEX_INTERIOR || *page.bytes == TABLE_INTERIOR) &&
         page.bytes[FIRST_POINTER_OFFSET] != 0;
}

// The sorter's files are opened as journals are, but start with a size.
static bool starts_sorted_run(DiskWrite write) {
  static const unsigned char journal_magic[] = {0xd9, 0xd5, 0x05, 0xf9};
  return (write.flags & SQLITE_OPEN_TEMP_JOURNAL) && write.offset == 0 && *write.bytes &&
         memcmp(write.bytes, journal_magic, sizeof journal_magic) != 0;
}

// Only the last frame of a transaction gives the size of the database.
static bool is_commit_frame(DiskWrite write) {
  enum { FRAME_HEADER_BYTES = 24, SIZE_OFFSET = 4 };
  return (write.flags & SQLITE_OPEN_WAL) && write.amount == FRAME_HEADER_BYTES &&
         (two_bytes(write.bytes + SIZE_OFFSET) || two_bytes(write.bytes + SIZE_OFFSET + 2));
}

void note_storage_events(void *events, DiskWrite write) {
  StorageEvents *seen = events;
  seen->commits_logged += is_commit_frame(write);
  if (write.amount < SMALLEST_PAGE)
    return;
  seen->has_spilled_sort |= starts_sorted_run(write);
  if (!(write.flags & (SQLITE_OPEN_MAIN_DB | SQLITE_OPEN_WAL)))
    return;
  seen->has_split_page |= is_interior(write);
  seen->has_overflow =
      seen->has_overflow || (*write.bytes == TABLE_LEAF && has_overflowing_row(write));
}
