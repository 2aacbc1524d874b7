// The files in which an engine's folder differs from its base's, and which of them are built.
#ifndef PLANFUZZ_CLI_SYSTEM_CHANGED_FILES_H
#define PLANFUZZ_CLI_SYSTEM_CHANGED_FILES_H

#include "grammar/base/string_list.h"

// Paths are from the root of the folder.
typedef struct {
  // The base as a source, even if it was named as a revision.
  const char *base;
  // False unless both sources are folders of the same form. All the rest is then empty.
  bool is_known;
  // The base is a revision, and not the one that is checked out.
  bool is_of_commits;
  Strings all;
  // The engine's own source, and the extensions that are compiled into it.
  Strings built;
  // Code that no build has. The path of an extension is followed by the reason.
  Strings not_built;
  // Those extensions, without any that the engine would have had anyway.
  Strings added_extensions;
} ChangedFiles;

// `base` is as base_build takes it, and a process has only one. Call this before anything is built
// from either: from then on, each checkout is built with the extensions that have changed.
const ChangedFiles *changed_files_of(const char *source, const char *base);

#endif
