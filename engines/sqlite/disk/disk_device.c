// What the disk tells SQLite about itself. disk_faults.c keeps those promises.
#include "engines/sqlite/disk/disk_parts.h"

// A value of sqlite3.h that older releases lack, and ignore.
enum { SUBPAGE_READ = 0x8000 };

// The text after `key` and its equals sign in the query of a URI, or NULL.
static const char *uri_value(const char *uri, const char *key) {
  const char *at = strncmp(uri, "file:", strlen("file:")) == 0 ? uri + strcspn(uri, "?#") : "";
  for (; *at && *at != '#'; at += 1 + strcspn(at + 1, "&#")) {
    if (strncmp(at + 1, key, strlen(key)) == 0 && at[1 + strlen(key)] == '=')
      return at + 2 + strlen(key);
  }
  return NULL;
}

// In any of the spellings that SQLite takes.
static bool uri_boolean(const char *uri, const char *key, bool usual) {
  static const char *const words[] = {"no", "yes", "off", "on", "false", "true"};
  const char *value = uri_value(uri, key);
  if (!value || (*value >= '0' && *value <= '9'))
    return value ? strtol(value, NULL, 10) != 0 : usual;
  for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
    if (strcspn(value, "&#") == strlen(words[i]) && !strncasecmp(value, words[i], strlen(words[i])))
      return i % 2;
  }
  return usual;
}

// SQLite can use only a power of two within these bounds.
static int uri_sector_size(const char *uri) {
  enum { SMALLEST = 512, USUAL = 4096, LARGEST = 65536 };
  const char *value = uri_value(uri, "sector_size");
  long wanted = value ? strtol(value, NULL, 10) : USUAL;
  int size = SMALLEST;
  while (size < wanted && size < LARGEST)
    size *= 2;
  return size;
}

void disk_configure(Disk *disk, const char *name) {
  disk->device = (Device){.has_powersafe_overwrite = uri_boolean(name, "psow", true),
                          .has_subpage_read = uri_boolean(name, "subpage_read", true),
                          .has_safe_append = uri_boolean(name, "safe_append", false),
                          .is_sequential = uri_boolean(name, "sequential", false),
                          .can_map = uri_boolean(name, "mmap", true),
                          .sector_size = uri_sector_size(name)};
}

int disk_sector_size(sqlite3_file *base) {
  return ((Handle *)base)->file->disk->device.sector_size;
}

int disk_characteristics(sqlite3_file *base) {
  const Device *device = &((Handle *)base)->file->disk->device;
  return (device->has_powersafe_overwrite ? SQLITE_IOCAP_POWERSAFE_OVERWRITE : 0) |
         (device->has_subpage_read ? SUBPAGE_READ : 0) |
         (device->has_safe_append ? SQLITE_IOCAP_SAFE_APPEND : 0) |
         (device->is_sequential ? SQLITE_IOCAP_SEQUENTIAL : 0);
}
