#include "cli/system/engines.h"

#include "cli/system/child.h"
#include "cli/system/files.h"

#include <stdlib.h>
#include <string.h>

static Strings split_lines(Arena *arena, char *text) {
  Strings lines = {0};
  for (char *line = NULL; (line = strsep(&text, "\n"));)
    if (*line)
      PUSH(arena, &lines, items, line);
  return lines;
}

Strings engine_products(Arena *arena, const char *source, Strings products) {
  const char **argv = NEW_ARRAY(arena, const char *, products.n_items + 3);
  argv[0] = resource_path(arena, "engine.sh");
  argv[1] = source ? source : "";
  memcpy(argv + 2, products.items, products.n_items * sizeof *argv);
  char *output = child_output(arena, (Program){.argv = argv});
  if (!output)
    exit(EXIT_BAD_INPUT); // The script has said why.
  return split_lines(arena, output);
}

const char *engine_product(Arena *arena, const char *source, const char *product) {
  return engine_products(arena, source, (Strings){&product, 1}).items[0];
}

const char *engine_library(Arena *arena, const char *source) {
  return engine_product(arena, source, "plain:library");
}

bool engine_has_source(Arena *arena, const char *source) {
  return !source || !path_exists(source) ||
         strcmp(engine_library(arena, source), path_absolute(arena, source)) != 0;
}

Engine *engine_load_or_fail(const char *library) {
  const char *error = NULL;
  Engine *engine = engine_load(library, &error);
  if (!engine)
    fail("cannot use %s as SQLite: %s", library, error);
  return engine;
}

typedef struct {
  const char *library;
  EngineFacts facts;
} Inquiry;

static int inquire(void *context) {
  Inquiry *inquiry = context;
  const Engine *engine = engine_load_or_fail(inquiry->library);
  snprintf(inquiry->facts.version, sizeof inquiry->facts.version, "%s", engine_version(engine));
  inquiry->facts.dialect = engine_dialect(engine);
  return EXIT_CLEAN;
}

EngineFacts engine_facts(const char *library) {
  Inquiry *inquiry = shared_memory(sizeof *inquiry);
  inquiry->library = library;
  ChildEnd end = child_wait(child_fork(inquire, inquiry));
  if (end.signal)
    fail("this SQLite crashes as it starts: %s", strsignal(end.signal));
  if (end.status != EXIT_CLEAN)
    exit(EXIT_BAD_INPUT);
  return inquiry->facts;
}

Strings pinned_releases(Arena *arena) {
  Bytes table = file_read(arena, resource_path(arena, "releases.tsv"), SIZE_MAX);
  Strings rows = split_lines(arena, (char *)table.data);
  Strings versions = {0};
  for (size_t i = 0; i < rows.n_items; i++)
    if (rows.items[i][0] != '#')
      PUSH(arena, &versions, items, arena_text(arena, rows.items[i], strcspn(rows.items[i], "\t")));
  return versions;
}
