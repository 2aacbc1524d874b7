#include "cli/system/json_file.h"

#include "cli/system/files.h"

#include <math.h>
#include <stdlib.h>

json_t *json_file_read(const char *path) {
  if (!path_exists(path))
    return NULL;
  json_error_t error;
  json_t *value = json_load_file(path, 0, &error);
  if (json_is_object(value))
    return value;
  notice("passing over %s: %s", path, value ? "it is not a JSON object" : error.text);
  json_decref(value);
  return NULL;
}

void json_file_write(const char *path, const json_t *value) {
  Arena arena = {0};
  char *text = json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
  file_write_text(path, arena_format(&arena, "%s\n", text));
  free(text);
  arena_free(&arena);
}

void json_print(json_t *value) {
  json_dumpf(value, stdout, JSON_INDENT(2));
  putchar('\n');
  json_decref(value);
}

json_t *json_text(const char *text) {
  Arena arena = {0};
  json_t *string = json_string(printable(&arena, text));
  arena_free(&arena);
  return string;
}

json_t *json_seconds(double seconds) {
  return json_real(round(seconds * 1000) / 1000);
}

const char *member_text(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

const char *member_copy(Arena *arena, const json_t *object, const char *key) {
  const char *text = member_text(object, key);
  return *text ? arena_text(arena, text, strlen(text)) : "";
}

json_int_t member_count(const json_t *object, const char *key) {
  return json_integer_value(json_object_get(object, key));
}

double member_number(const json_t *object, const char *key) {
  return json_number_value(json_object_get(object, key));
}

void member_add(json_t *object, const char *key, json_int_t amount) {
  json_object_set_new(object, key, json_integer(member_count(object, key) + amount));
}
