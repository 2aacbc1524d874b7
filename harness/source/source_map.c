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
  for (size_t i = 0; rules->compiles_files_apart && i < count; i++) {
    if (map.lines[i].number == 1)
      PUSH(arena, &map, file_starts, i);
  }
  return map;
}

static const SourceLine *find_in_file(const SourceMap *map, const char *name, size_t number) {
  FOR_EACH(start, map->file_starts, number ? map->n_file_starts : 0) {
    size_t index = *start + number - 1;
    if (index < map->n_lines && map->lines[index].number == number &&
        strcmp(map->lines[index].file, name) == 0)
      return &map->lines[index];
  }
  return NULL;
}

const SourceLine *source_map_find(const SourceMap *map, const char *path, size_t number) {
  const char *slash = strrchr(path, '/');
  const char *name = slash ? slash + 1 : path;
  if (map->rules->compiles_files_apart)
    return find_in_file(map, name, number);
  bool is_unit = strcmp(name, map->rules->unit) == 0;
  return is_unit && number && number <= map->n_lines ? &map->lines[number - 1] : NULL;
}

bool is_listed(const char *const *list, const char *name) {
  while (*list && strcmp(*list, name) != 0)
    list++;
  return *list;
}
