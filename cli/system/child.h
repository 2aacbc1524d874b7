// Other programs, as child processes (harness/isolate/process.h), and interruptions. No shell is
// involved.
#ifndef PLANFUZZ_CLI_SYSTEM_CHILD_H
#define PLANFUZZ_CLI_SYSTEM_CHILD_H

#include "cli/system/messages.h"
#include "grammar/tree/wire.h"
#include "harness/isolate/process.h"

typedef struct {
  // Both end with NULL. The program is looked up in PATH. Settings are "NAME=value", and optional.
  const char *const *argv;
  const char *const *environment;
  // A file that takes standard output and standard error, or NULL to share the parent's.
  const char *log;
  // Puts it in a process group of its own, out of reach of the terminal's Ctrl-C.
  bool detached;
} Program;
pid_t child_spawn(Program program);

// Runs the program to its end, and returns its standard output, or NULL if it failed.
char *child_output(Arena *arena, Program program);
// The same for the words of both lists, which end with NULL. Its messages are dropped.
char *child_output_of(Arena *arena, const char *const *command, const char *const *arguments);

typedef struct {
  bool has_succeeded;
  // What the program has left in the request's file, and all that it has printed.
  Bytes reply;
  const char *log;
} ProgramReply;

// Runs `PROGRAM OPTION FILE` to its end, with the packed request in a private file. That is how a
// worker or a bare target, which has its engine linked in, is asked to do something.
ProgramReply child_ask(Arena *arena, const char *program, const char *option,
                       const ProtobufCMessage *request);

size_t usable_cores(void);

// From now on Ctrl-C and SIGTERM do not end the process, so that it can wind down in good order.
void catch_interruptions(void);
// Once one has come, every trial breaks off, so no result that was under way can be believed.
bool is_interrupted(void);

#endif
