#include "grammar/dialects/sqlite/disk_options.h"

#include "grammar/base/text.h"

#include <ctype.h>

static const char SCHEME[] = "file:";

bool is_disk_option(const char *text) {
  static const char *const options[] = {"psow=0",
                                        "subpage_read=0",
                                        "mmap=0",
                                        "safe_append=1",
                                        "sequential=1",
                                        "sector_size=512",
                                        "sector_size=1024",
                                        "sector_size=2048",
                                        "sector_size=8192",
                                        "sector_size=16384",
                                        "sector_size=32768",
                                        "sector_size=65536"};
  FOR_EACH(option, options, COUNT_OF(options)) {
    if (strcmp(*option, text) == 0)
      return true;
  }
  return false;
}

// Two slashes would start the name of a host.
static bool needs_no_escape(const char *at) {
  return *at && (isalnum((unsigned char)*at) || strchr("._-", *at) || (*at == '/' && at[1] != '/'));
}

const char *name_to_open(Arena *arena, const Statement *open) {
  // The shell would take a dash for an option.
  if (!open->n_options)
    return *open->new_name == '-' ? arena_format(arena, "./%s", open->new_name) : open->new_name;
  Text uri = {.arena = arena};
  text_add(&uri, SCHEME);
  for (const char *at = open->new_name; *at; at++)
    text_format(&uri, needs_no_escape(at) ? "%c" : "%%%02X", (unsigned char)*at);
  for (size_t i = 0; i < open->n_options; i++)
    text_format(&uri, "%c%s", i ? '&' : '?', open->options[i]);
  return text_string(&uri);
}

void set_name_to_open(Arena *arena, Statement *open, char *name) {
  open->new_name = name;
  if (strncmp(name, SCHEME, strlen(SCHEME)) != 0)
    return;
  const char *path = name + strlen(SCHEME);
  size_t length = 0;
  while (needs_no_escape(path + length))
    length++;
  if (path[length] != '?')
    return;
  char *query = arena_format(arena, "%s", path + length + 1);
  for (char *option = NULL; (option = strsep(&query, "&"));) {
    if (!is_disk_option(option)) {
      open->n_options = 0;
      return;
    }
    APPEND(arena, open, options, option);
  }
  open->new_name = arena_text(arena, path, length);
}

bool needs_simulated_disk(const Case *script) {
  FOR_EACH(statement, script->statements, script->n_statements) {
    for (size_t i = 0; (*statement)->verb == VERB__OPEN && i < (*statement)->n_options; i++) {
      if (strcmp((*statement)->options[i], "psow=0") != 0)
        return true;
    }
  }
  return false;
}
