// One name for each file. The disk has every folder, and no links. It has no working folder either,
// so that a script does the same wherever it runs.
#include "engines/sqlite/disk/disk_parts.h"

static bool is_dots(const char *part, size_t length, size_t dots) {
  return length == dots && strspn(part, ".") >= dots;
}

// Takes the last part off a path of this length, which ends in a slash.
static size_t parent_length(const char *path, size_t length) {
  for (length--; length && path[length - 1] != '/';)
    length--;
  return length;
}

int disk_full_path(sqlite3_vfs *vfs, const char *name, int size, char *path) {
  if (strlen(name) + 2 > (size_t)size)
    return SQLITE_CANTOPEN;
  size_t length = *name == '/';
  size_t removable = 0;
  *path = '/';
  for (const char *part = name; *(part += strspn(part, "/")); part += strcspn(part, "/")) {
    size_t part_length = strcspn(part, "/");
    bool goes_up = is_dots(part, part_length, 2);
    if (goes_up && removable) {
      length = parent_length(path, length);
      removable--;
    } else if (!is_dots(part, part_length, 1) && !(goes_up && *name == '/')) {
      memcpy(path + length, part, part_length);
      length += part_length;
      path[length++] = '/';
      removable += !goes_up;
    }
  }
  path[length ? length - 1 : 0] = '\0';
  // What is left without a name of its own is a folder.
  return removable ? SQLITE_OK : SQLITE_CANTOPEN;
}
