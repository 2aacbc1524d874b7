// A user's file, which is a SQL script, a sqllogictest file, a .sqltest file, a test in the
// engine's own form or a saved case. The content decides which.
#ifndef PLANFUZZ_HARNESS_SCRIPT_INPUT_H
#define PLANFUZZ_HARNESS_SCRIPT_INPUT_H

#include "grammar/tree/wire.h"
#include "harness/script/script_rules.h"

typedef struct {
  const char *path;
  const ScriptRules *rules;
  Case *tree;
  // The statements as written, in the order of `tree`. NULL for a saved case.
  Script *script;
  Directives directives;
  // For each statement of a file that is made of blocks. Otherwise NULL.
  const BlockPlace *places;
  // It is a test in the engine's own form: a program that is not run, and from which the SQL has
  // been taken. So a statement may fail for want of what the program would have set up.
  bool is_extracted;
  // As in Blocks, or NULL. Each section is one configuration of the file.
  const size_t *sections;
  // The name of a database that it is written to start from, or NULL.
  const char *wanted_database;
  // Why it says that it is not for this kind of engine, or NULL.
  const char *why_skipped;
  // Optional, and for the caller to set: a database file that it starts from.
  const char *database_file;
  // What its user should know, though it does not stop the file from running.
  Notes notices;
} InputFile;

// On failure, returns NULL and sets `*error` to a message that names the file and the cause. No
// engine is involved, so a syntax error is only a RAW statement here.
InputFile *input_from_bytes(Arena *arena, const ScriptRules *rules, const char *path, Bytes bytes,
                            const char **error);
// Plain UTF-8 with LF and a NUL after it. Its data is NULL if it is malformed UTF-16. It may
// overwrite the bytes.
Bytes as_plain_text(Arena *arena, Bytes bytes);
bool looks_like_saved_case(Bytes bytes);
// Whether it is a sqllogictest file or a test in the engine's own form.
bool looks_like_test_file(Arena *arena, const ScriptRules *rules, Bytes bytes);

// The statement that gives a setting its value in one of the file's configurations.
const ScriptStatement *configured_setting(const InputFile *file, size_t configuration,
                                          size_t setting);
// The index of the first of the file's statements that the configuration runs.
size_t first_configured(const InputFile *file, size_t configuration);
// Those settings, then those statements.
Case *configured_case(Arena *arena, const InputFile *file, size_t configuration);

// Whether it is written to start from a database, and has been given none.
bool lacks_database(const InputFile *file);
// Why the file is not to be run on this release, or NULL.
const char *version_exclusion(Arena *arena, const InputFile *file, int version);

// "PATH:LINE:COLUMN: TEXT"
const char *located(Arena *arena, const char *path, Note note);

#endif
