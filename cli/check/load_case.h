// Finds and reads users' scripts and saved cases.
#ifndef PLANFUZZ_CLI_CHECK_LOAD_CASE_H
#define PLANFUZZ_CLI_CHECK_LOAD_CASE_H

#include "harness/script/input.h"

// On failure, returns NULL and sets `*error` to a message that names the file and the cause.
InputFile *load_input_file(Arena *arena, const char *path, const char **error);
InputFile *load_input_or_fail(Arena *arena, const char *path);

// Each path that is a file or "-", which is standard input, and the scripts, test files and saved
// cases below each that is a folder.
Strings find_input_files(Arena *arena, Strings paths);

#endif
