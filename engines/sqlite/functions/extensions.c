// The extensions that are compiled into an engine, and those that the user has named
// (EXTENSIONS_VARIABLE). A script itself can load nothing.
#include "engines/sqlite/functions/functions.h"

#include <dlfcn.h>
#include <err.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

// An extension keeps the table of its engine's functions in a global. So only the first engine of a
// process loads the file itself, and each other one a copy.
static const sqlite3_vfs *first_user;
static Arena arena;
static struct {
  struct Copy {
    const sqlite3_vfs *user;
    const char *original;
    const char *path;
  } * items;
  size_t n_items;
} copies;

static const char *private_copy(const sqlite3_vfs *user, const char *path) {
  FOR_EACH(copy, copies.items, copies.n_items) {
    if (copy->user == user && strcmp(copy->original, path) == 0)
      return copy->path;
  }
  int original = open(path, O_RDONLY | O_CLOEXEC);
  if (original < 0)
    return path;
  int copy = memfd_create("extension", MFD_CLOEXEC);
  while (sendfile(copy, original, NULL, INT_MAX) > 0) {
  }
  close(original);
  PUSH(&arena, &copies, items,
       ((struct Copy){user, arena_format(&arena, "%s", path),
                      arena_format(&arena, "/proc/self/fd/%d", copy)}));
  return copies.items[copies.n_items - 1].path;
}

// SQLite goes on to try the name with a suffix, and the first error is the one that matters.
static char first_error[512];

static void *open_library(sqlite3_vfs *vfs, const char *path) {
  first_user = first_user ? first_user : vfs;
  void *library = dlopen(vfs == first_user ? path : private_copy(vfs, path), RTLD_NOW | RTLD_LOCAL);
  if (!library && !*first_error)
    snprintf(first_error, sizeof first_error, "%s", dlerror());
  return library;
}

static void explain_library(sqlite3_vfs *vfs, int size, char *message) {
  if (*first_error)
    snprintf(message, (size_t)size, "%s", first_error);
}

typedef void Symbol(void);

static Symbol *find_symbol(sqlite3_vfs *vfs, void *library, const char *name) {
  Symbol *symbol = NULL;
  *(void **)&symbol = dlsym(library, name);
  return symbol;
}

static void close_library(sqlite3_vfs *vfs, void *library) {
  dlclose(library);
}

void extensions_equip(SqliteEngine *engine) {
  engine->vfs.xDlOpen = open_library;
  engine->vfs.xDlError = explain_library;
  engine->vfs.xDlSym = find_symbol;
  engine->vfs.xDlClose = close_library;
}

static const char *listed_in(const char *variable) {
  const char *paths = getenv(variable);
  return paths ? paths : "";
}

bool has_extensions(void) {
  return *listed_in(EXTENSIONS_VARIABLE) || *listed_in(BUILT_IN_VARIABLE);
}

static void load(const SqliteEngine *engine, sqlite3 *connection, const char *path) {
  char *message = "this SQLite was built with SQLITE_OMIT_LOAD_EXTENSION";
  if (engine->api.load_extension &&
      engine->api.load_extension(connection, path, NULL, &message) == SQLITE_OK)
    return;
  sqlite_leave();
  errx(EXIT_UNUSABLE_INPUT, "cannot load %s into SQLite %s: %s", path, engine->api.libversion(),
       message ? message : "out of memory");
}

bool extension_is_built_in(const SqliteEngine *engine, const char *path) {
  const BuiltInExtension *one = engine->built_in;
  while (one && one->path && strcmp(one->path, path) != 0)
    one++;
  return one && one->path;
}

static void start_built_in(const SqliteEngine *engine, sqlite3 *connection, bool only_changed) {
  for (const BuiltInExtension *one = engine->built_in; one && one->path; one++) {
    char *message = NULL;
    if ((only_changed && !strstr(listed_in(BUILT_IN_VARIABLE), one->path)) ||
        one->start(connection, &message, NULL) == SQLITE_OK)
      continue;
    sqlite_leave();
    errx(EXIT_UNUSABLE_INPUT, "%s does not start: %s", one->path, message ? message : "it failed");
  }
}

void extensions_start_changed(const SqliteEngine *engine, sqlite3 *connection) {
  start_built_in(engine, connection, true);
}

void extensions_load_named(const SqliteEngine *engine, sqlite3 *connection) {
  if (!*listed_in(EXTENSIONS_VARIABLE))
    return;
  engine->api.db_config(connection, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 1, NULL);
  for (const char *rest = getenv(EXTENSIONS_VARIABLE); rest && *rest; rest += strspn(rest, "\n")) {
    char path[PATH_MAX];
    int length = (int)strcspn(rest, "\n");
    snprintf(path, sizeof path, "%.*s", length, rest);
    load(engine, connection, path);
    rest += length;
  }
  engine->api.db_config(connection, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 0, NULL);
}

void extensions_load(const SqliteEngine *engine, sqlite3 *connection) {
  start_built_in(engine, connection, false);
  extensions_load_named(engine, connection);
}
