// Reads a user's file, which is either a SQL script or a saved case. The content decides which.
#ifndef PLANFUZZ_CLI_LOAD_CASE_H
#define PLANFUZZ_CLI_LOAD_CASE_H

#include "grammar/parse.h"

typedef struct {
  const char *path;
  Case *tree;
  // The statements as written, in the order of `tree`. NULL for a saved case.
  Script *script;
} InputFile;

// On failure, returns NULL and sets `*error` to a message that names the file and the cause.
// No engine is involved, so a syntax error is only a RAW statement here.
InputFile *load_input_file(Arena *arena, const char *path, const char **error);

// The same for those who need only the tree. A script's `config` directives become its first
// statements, and what looks like a syntax error is a failure that names line and column.
Case *load_case(Arena *arena, const char *path, const char **error);

#endif
