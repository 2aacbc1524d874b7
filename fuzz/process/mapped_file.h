// The files of a process that has an engine in it. No call allocates, so all are safe in a crash
// handler.
#ifndef PLANFUZZ_FUZZ_PROCESS_MAPPED_FILE_H
#define PLANFUZZ_FUZZ_PROCESS_MAPPED_FILE_H

#include "grammar/tree/wire.h"

// `access` is O_RDONLY or O_RDWR. An empty file has no data. Nor has one that libFuzzer has since
// replaced by a smaller input.
Bytes map_file(const char *path, int access);
void unmap_file(Bytes file);
// Atomic. On failure, says why and returns false.
bool save_file(const char *path, Bytes bytes);

#endif
