// Temporary folders that only this user can enter, and that go when the process does.
//
// They hold users' data, so a process of its own removes them. That way they go after any signal,
// SIGKILL too. At exit, and on a signal that can be caught, this process waits until they have.
#ifndef PLANFUZZ_CLI_SYSTEM_PRIVATE_FOLDER_H
#define PLANFUZZ_CLI_SYSTEM_PRIVATE_FOLDER_H

#include "grammar/base/arena.h"

// Starts that process, unless this one or its parent has. It is orphaned at once.
void private_folders_open(void);
// A new one. It calls the above.
const char *folder_make_private(Arena *arena);

#endif
