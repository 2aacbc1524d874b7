// An out folder's findings as SARIF 2.1.0, from which GitHub shows each on its first suspect's
// line.
#ifndef PLANFUZZ_CLI_REPORT_SARIF_H
#define PLANFUZZ_CLI_REPORT_SARIF_H

#include "grammar/base/arena.h"

// It leaves out those that are gone, and quotes nothing of one that is private. It fails rather
// than overwrite a file that is not SARIF.
void sarif_write(Arena *arena, const char *out, const char *path);

#endif
