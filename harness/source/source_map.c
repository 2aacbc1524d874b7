#include "harness/source/source_map.h"

SourceMap source_map_parse(Arena *arena, const SourceRules *rules, char *text) {
  size_t count = 1;
  for (const char *end = text; (end = strchr(end, '\n')); end++)
    count++;
  SourceMap map = {NEW_ARRAY(arena, SourceLine, count), count, rules};
  for (size_t i = 0; i < count; i++) {
    char *line = text;
    char *end = strchrnul(line, '\n');
    text = end + 1;
    *(end > line && end[-1] == '\r' ? end - 1 : end) = '\0';
    map.lines[i] = (SourceLine){line, rules->unit, i + 1};
  }
  rules->trace_lines(arena, &map);
  return map;
}

const SourceLine *source_map_find(const SourceMap *map, const char *path, size_t number) {
  const char *slash = strrchr(path, '/');
  bool is_unit = strcmp(slash ? slash + 1 : path, map->rules->unit) == 0;
  return is_unit && number && number <= map->n_lines ? &map->lines[number - 1] : NULL;
}

bool is_listed(const char *const *list, const char *name) {
  while (*list && strcmp(*list, name) != 0)
    list++;
  return *list;
}
