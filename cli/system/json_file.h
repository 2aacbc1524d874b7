// JSON files and values, over Jansson.
#ifndef PLANFUZZ_CLI_SYSTEM_JSON_FILE_H
#define PLANFUZZ_CLI_SYSTEM_JSON_FILE_H

#include "grammar/base/arena.h"

#include <jansson.h>

// An object. NULL if the file is missing, and also, after a notice, if it holds something else.
json_t *json_file_read(const char *path);
// Atomic, as file_write is.
void json_file_write(const char *path, const json_t *value);
// To standard output. It frees the value.
void json_print(json_t *value);

// A string from any bytes, through `printable`.
json_t *json_text(const char *text);
// Seconds, to the millisecond.
json_t *json_seconds(double seconds);

// A missing member counts as "" or 0.
const char *member_text(const json_t *object, const char *key);
// The same, to outlive the object.
const char *member_copy(Arena *arena, const json_t *object, const char *key);
json_int_t member_count(const json_t *object, const char *key);
double member_number(const json_t *object, const char *key);
void member_add(json_t *object, const char *key, json_int_t amount);

#endif
