// The files that one process leaves for another. No call allocates, so all are safe in a crash
// handler.
#ifndef PLANFUZZ_HARNESS_PROTOCOL_MAPPED_FILE_H
#define PLANFUZZ_HARNESS_PROTOCOL_MAPPED_FILE_H

#include "grammar/tree/wire.h"

// `access` is O_RDONLY or O_RDWR. An empty file has no data. Nor has one that libFuzzer has since
// replaced by a smaller input.
Bytes map_file(const char *path, int access);
void unmap_file(Bytes file);
// Atomic: a reader sees the old contents or the new, never a part. On failure, it sets errno and
// returns false.
bool save_file(const char *path, Bytes bytes);

#endif
