// A user's file, which is a SQL script, a sqllogictest file, a Tcl test or a saved case. The
// content decides which.
#ifndef PLANFUZZ_HARNESS_SCRIPT_INPUT_H
#define PLANFUZZ_HARNESS_SCRIPT_INPUT_H

#include "grammar/tree/wire.h"
#include "harness/script/tcl_test.h"

typedef struct {
  const char *path;
  Case *tree;
  // The statements as written, in the order of `tree`. NULL for a saved case.
  Script *script;
  Directives directives;
  // For each statement of a Tcl test or a sqllogictest file. Otherwise NULL.
  const BlockPlace *places;
  // NULL for any other format. Each of its sections is one configuration of the file.
  const TclTest *tcl;
  // Optional, and for the caller to set: a database file that it starts from.
  const char *database_file;
  // What its user should know, though it does not stop the file from running.
  Note *notices;
  size_t n_notices;
} InputFile;

// On failure, returns NULL and sets `*error` to a message that names the file and the cause. No
// engine is involved, so a syntax error is only a RAW statement here.
InputFile *input_from_bytes(Arena *arena, const char *path, Bytes bytes, const char **error);
bool looks_like_saved_case(Bytes bytes);
// Whether it is a sqllogictest file or a Tcl test.
bool looks_like_test_file(Arena *arena, Bytes bytes);

// The pragma that a setting has in one of the file's configurations.
const ScriptStatement *configured_pragma(const InputFile *file, size_t configuration,
                                         size_t setting);
// The index of the first of the file's statements that the configuration runs.
size_t first_configured(const InputFile *file, size_t configuration);
// Those pragmas, then those statements.
Case *configured_case(Arena *arena, const InputFile *file, size_t configuration);

// Why the file's directives rule out this release, or NULL.
const char *version_exclusion(const InputFile *file, int version);

// "PATH:LINE:COLUMN: TEXT"
const char *located(Arena *arena, const char *path, Note note);

#endif
