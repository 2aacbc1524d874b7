// The files of a regression test. Those that its script names may be real ones, which it must
// neither change nor delete. So each gets a name of the test's own, in the current folder.
#ifndef PLANFUZZ_ENGINES_SQLITE_FINDINGS_TEST_FILES_H
#define PLANFUZZ_ENGINES_SQLITE_FINDINGS_TEST_FILES_H

#include "grammar/base/string_list.h"

typedef struct {
  Arena *arena;
  // As the disk names them, in the order of their numbers.
  Strings paths;
  bool has_uri;
} TestFiles;

// `name` is as .open takes it. A URI keeps its query, and a database in memory its name.
const char *own_file_name(TestFiles *files, const char *name);
// The statement with such a name, if it is an ATTACH or a VACUUM INTO of a literal.
const char *with_own_file(TestFiles *files, const char *sql);
// The Tcl that deletes what an earlier run has left of them.
const char *deletion_of_files(const TestFiles *files);
// "decimal" for ext/misc/decimal.c, which was compiled into the engine. NULL for a library.
const char *built_in_name(Arena *arena, const char *extension);

#endif
