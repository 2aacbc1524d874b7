#include "engines/sqlite/script/file_names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool is_uri(const char *name) {
  return strncmp(name, "file:", strlen("file:")) == 0;
}

// NULL if it is no URI.
static const char *after_scheme(const char *name) {
  return is_uri(name) ? name + strlen("file:") : NULL;
}

// The text up to the first of `ends`, without its escapes.
static char *decoded(Arena *arena, const char *text, const char *ends) {
  char *copy = arena_text(arena, text, strcspn(text, ends));
  char *to = copy;
  for (const char *at = copy; *at; at++) {
    bool is_escape = *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
    *to++ = (char)(is_escape ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at);
    at += is_escape ? 2 : 0;
  }
  *to = '\0';
  return copy;
}

// `value` may be "" for any.
static bool has_parameter(Arena *arena, const char *name, const char *key, const char *value) {
  const char *wanted = arena_format(arena, "%s=%s", key, value);
  const char *at = is_uri(name) ? name + strcspn(name, "?#") : "";
  for (; *at && *at != '#'; at += 1 + strcspn(at + 1, "&#")) {
    if (strncmp(decoded(arena, at + 1, "&#"), wanted, strlen(wanted) + (*value != '\0')) == 0)
      return true;
  }
  return false;
}

const char *path_of_name(Arena *arena, const char *name) {
  const char *path = after_scheme(name);
  if (path && strncmp(path, "//", 2) == 0)
    path += 2 + strcspn(path + 2, "/");
  path = path ? decoded(arena, path, "?#") : name;
  bool is_in_memory = strcmp(path, ":memory:") == 0 ||
                      has_parameter(arena, name, "mode", "memory") ||
                      has_parameter(arena, name, "vfs", "memdb");
  return is_in_memory ? "" : path;
}

bool is_shared_memdb(Arena *arena, const char *name) {
  return has_parameter(arena, name, "vfs", "memdb") && *after_scheme(name) == '/';
}

bool is_shared_without_locks(Arena *arena, const char *name) {
  return has_parameter(arena, name, "cache", "shared") ||
         has_parameter(arena, name, "nolock", "") || has_parameter(arena, name, "immutable", "") ||
         is_shared_memdb(arena, name);
}
