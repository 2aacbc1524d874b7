// Keeps an out folder safe: from a second run, and from planfuzz itself if it holds a user's files.
#ifndef PLANFUZZ_CLI_FINDINGS_OUT_FOLDER_H
#define PLANFUZZ_CLI_FINDINGS_OUT_FOLDER_H

#include "grammar/base/arena.h"

// Makes the folder if need be, and fails if another process has it, or it holds results in another
// dialect. The lock lasts until exit.
void lock_out_folder(Arena *arena, const char *out);

typedef enum { OUT_SUMMARY, OUT_REPORT, OUT_COVERAGE } OutFile;
// Returns the file's path. Fails if a file is there that planfuzz did not write.
const char *claim_out_file(Arena *arena, const char *out, OutFile file);
// The same for any file that always holds `mark` when planfuzz writes it.
void claim_file(Arena *arena, const char *path, const char *mark);

#endif
