// Reads a user's file, which is either a SQL script or a saved case. The content decides which.
#ifndef PLANFUZZ_CLI_SCRIPT_LOAD_CASE_H
#define PLANFUZZ_CLI_SCRIPT_LOAD_CASE_H

#include "cli/script/directives.h"

typedef struct {
  const char *path;
  Case *tree;
  // The statements as written, in the order of `tree`. NULL for a saved case.
  Script *script;
  Directives directives;
  // What its user should know, though it does not stop the file from running.
  Note *notices;
  size_t n_notices;
} InputFile;

// On failure, returns NULL and sets `*error` to a message that names the file and the cause.
// No engine is involved, so a syntax error is only a RAW statement here: see input_error
// (cli/script/check_file.h).
InputFile *load_input_file(Arena *arena, const char *path, const char **error);

// The pragma that a setting has in one of the file's configurations.
const ScriptStatement *configured_pragma(const InputFile *file, size_t configuration,
                                         size_t setting);
// Those pragmas, then the file's statements.
Case *configured_case(Arena *arena, const InputFile *file, size_t configuration);

// Both steps in one, with the first configuration.
Case *load_case(Arena *arena, const char *path, const char **error);

// Each path that is a file, and the scripts (*.sql) and saved cases below each that is a folder.
Strings find_input_files(Arena *arena, Strings paths);

// "PATH:LINE:COLUMN: TEXT"
const char *located(Arena *arena, const char *path, Note note);

#endif
