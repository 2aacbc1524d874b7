#include "cli/system/files.h"

#include "grammar/base/text.h"
#include "harness/protocol/mapped_file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static _Noreturn void fail_to(const char *action, const char *path) {
  fail("cannot %s %s: %s", action, path, strerror(errno));
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
  return arena_format(arena, "%s%s%s", folder, has_suffix(folder, "/") ? "" : "/", name);
}

const char *path_sibling(Arena *arena, const char *path, const char *name) {
  return arena_format(arena, "%.*s%s", (int)(basename(path) - path), path, name);
}

const char *path_absolute(Arena *arena, const char *path) {
  char resolved[PATH_MAX];
  if (!realpath(path, resolved))
    fail_to("find", path);
  return arena_text(arena, resolved, strlen(resolved));
}

bool path_exists(const char *path) {
  return access(path, F_OK) == 0;
}

bool path_is_file(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

// The cache itself is there, or no engine would have been built.
const char *cache_path(Arena *arena, const char *folder, const char *name) {
  const char *home = getenv("XDG_CACHE_HOME");
  const char *path = home && *home
                         ? arena_format(arena, "%s/planfuzz/%s", home, folder)
                         : arena_format(arena, "%s/.cache/planfuzz/%s", getenv("HOME"), folder);
  mkdir(path, 0777);
  return path_join(arena, path, name);
}

const char *resource_path(Arena *arena, const char *name) {
  // Read as a link, since it stays readable when an upgrade has replaced the executable.
  char executable[PATH_MAX] = {0};
  if (readlink("/proc/self/exe", executable, sizeof executable - 1) < 0)
    fail_to("read", "/proc/self/exe");
  return path_sibling(arena, executable, name);
}

Bytes file_read(Arena *arena, const char *path, size_t max_bytes) {
  FILE *file = fopen(path, "rbe");
  if (!file)
    fail_to("read", path);
  Text text = {.arena = arena};
  struct stat status;
  if (fstat(fileno(file), &status) == 0 && status.st_size > 0 &&
      (size_t)status.st_size <= max_bytes)
    text_reserve(&text, (size_t)status.st_size);
  char block[1 << 16];
  for (size_t size = 0; (size = fread(block, 1, sizeof block, file)) > 0;) {
    if (text.length + size > max_bytes)
      fail("%s is larger than the limit of %zu bytes", path, max_bytes);
    text_add_bytes(&text, block, size);
  }
  if (ferror(file))
    fail_to("read", path);
  fclose(file);
  return (Bytes){text.length ? (uint8_t *)text.bytes : arena_alloc(arena, 1), text.length};
}

void file_write(const char *path, const void *data, size_t size) {
  if (!save_file(path, (Bytes){(uint8_t *)data, size}))
    fail_to("write", path);
}

void file_write_text(const char *path, const char *text) {
  file_write(path, text, strlen(text));
}

void file_copy(Arena *arena, const char *from, const char *to) {
  Bytes bytes = file_read(arena, from, SIZE_MAX);
  file_write(to, bytes.data, bytes.size);
}

void file_move(const char *from, const char *to) {
  if (rename(from, to) != 0)
    fail("cannot move %s to %s: %s", from, to, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
  return remove(path);
}

bool path_try_to_remove(const char *path) {
  enum { OPEN_FOLDERS = 16 };
  return nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0 ||
         (errno == ENOENT && !path_exists(path));
}

void path_remove(const char *path) {
  if (!path_try_to_remove(path) && errno != ENOENT)
    fail_to("remove", path);
}

MemoryFile memory_file_open(Arena *arena) {
  int descriptor = memfd_create("planfuzz", MFD_CLOEXEC);
  if (descriptor < 0)
    fail_to("make", "a file in memory");
  return (MemoryFile){arena_format(arena, "/proc/self/fd/%d", descriptor), descriptor};
}

MemoryFile memory_file_copy(Arena *arena, const char *original) {
  MemoryFile copy = memory_file_open(arena);
  int from = open(original, O_RDONLY | O_CLOEXEC);
  ssize_t sent = from < 0 ? -1 : 1;
  while (sent > 0)
    sent = TEMP_FAILURE_RETRY(sendfile(copy.descriptor, from, NULL, INT_MAX));
  if (sent < 0)
    fail_to("copy", original);
  close(from);
  return copy;
}

void memory_file_close(MemoryFile file) {
  if (file.path)
    close(file.descriptor);
}

void folder_make(const char *path) {
  char prefix[PATH_MAX];
  for (size_t length = 1; length <= strlen(path); length++) {
    if (path[length] && path[length] != '/')
      continue;
    snprintf(prefix, sizeof prefix, "%.*s", (int)length, path);
    if (mkdir(prefix, 0777) != 0 && !path_is_folder(prefix))
      fail_to("make the folder", prefix);
  }
}

Strings folder_list(Arena *arena, const char *path) {
  DIR *folder = opendir(path);
  if (!folder)
    fail_to("read", path);
  Strings names = {0};
  for (const struct dirent *entry = NULL; (entry = readdir(folder));)
    if (entry->d_name[0] != '.')
      PUSH(arena, &names, items, arena_text(arena, entry->d_name, strlen(entry->d_name)));
  closedir(folder);
  sort_strings(names);
  return names;
}

static int compare_entries(const FTSENT **a, const FTSENT **b) {
  return strcmp((*a)->fts_name, (*b)->fts_name);
}

void files_find(Arena *arena, const char *path, Strings *found) {
  if (!path_exists(path))
    fail_to("read", path);
  if (!path_is_folder(path)) {
    PUSH(arena, found, items, path);
    return;
  }
  FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL, compare_entries);
  for (FTSENT *entry = NULL; walk && (entry = fts_read(walk));) {
    if (entry->fts_level > 0 && entry->fts_name[0] == '.')
      fts_set(walk, entry, FTS_SKIP);
    else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_NS || entry->fts_info == FTS_ERR)
      fail("cannot read %s: %s", entry->fts_path, strerror(entry->fts_errno));
    else if (entry->fts_info == FTS_F)
      PUSH(arena, found, items, arena_text(arena, entry->fts_path, entry->fts_pathlen));
  }
  if (!walk || fts_close(walk) != 0)
    fail_to("read", path);
}
