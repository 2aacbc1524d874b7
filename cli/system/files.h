// Files and folders. Whatever goes wrong is fatal, with a message that names the file and cause.
#ifndef PLANFUZZ_CLI_SYSTEM_FILES_H
#define PLANFUZZ_CLI_SYSTEM_FILES_H

#include "cli/system/messages.h"
#include "grammar/tree/wire.h"

const char *path_join(Arena *arena, const char *folder, const char *name);
// The file of that name in the same folder.
const char *path_sibling(Arena *arena, const char *path, const char *name);
const char *path_absolute(Arena *arena, const char *path);
bool path_exists(const char *path);
// A regular one, and not a pipe or a device.
bool path_is_file(const char *path);
bool path_is_folder(const char *path);
// A file that ships with planfuzz. These lie beside the real executable.
const char *resource_path(Arena *arena, const char *name);
// A file in that folder of the cache (scripts/cache.sh). The folder is made, if it can be.
const char *cache_path(Arena *arena, const char *folder, const char *name);

// A NUL follows the bytes. Pipes work too. A file of more than `max_bytes` is refused.
Bytes file_read(Arena *arena, const char *path, size_t max_bytes);
// Atomic: a reader sees the old contents or the new, never a part.
void file_write(const char *path, const void *data, size_t size);
void file_write_text(const char *path, const char *text);
void file_copy(Arena *arena, const char *from, const char *to);
void file_move(const char *from, const char *to);
// Removes a file or a whole folder, if it is there.
void path_remove(const char *path);
// The same, but a failure is not fatal. Returns whether it is gone.
bool path_try_to_remove(const char *path);

// A file that no folder lists, and that goes when the last process that has it open does. Its path
// holds in this process and in those that it forks.
typedef struct {
  const char *path;
  int descriptor;
} MemoryFile;
MemoryFile memory_file_open(Arena *arena);
MemoryFile memory_file_copy(Arena *arena, const char *original);
// Does nothing to one that is zeroed.
void memory_file_close(MemoryFile file);

// Makes its parents too.
void folder_make(const char *path);
// The names in a folder, sorted, without those that start with a dot.
Strings folder_list(Arena *arena, const char *path);
// Appends `path` if it is a file. If it is a folder, appends the files at any depth below it,
// sorted, passing over hidden ones.
void files_find(Arena *arena, const char *path, Strings *found);

#endif
