#include "cli/system/child.h"

#include "cli/system/files.h"
#include "cli/system/private_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  Program program;
  // Takes standard output, unless it is negative.
  int output;
} Launch;

static int execute(void *context) {
  const Launch *launch = context;
  const Program *program = &launch->program;
  if (program->detached)
    setpgid(0, 0);
  for (const char *const *setting = program->environment; setting && *setting; setting++)
    putenv((char *)*setting);
  if (program->log) {
    int log = open(program->log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (log < 0)
      fail("cannot write %s: %s", program->log, strerror(errno));
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
  }
  if (launch->output >= 0)
    dup2(launch->output, STDOUT_FILENO);
  execvp(program->argv[0], (char *const *)program->argv);
  fail("cannot run %s: %s", program->argv[0], strerror(errno));
}

pid_t child_spawn(Program program) {
  return child_fork(execute, &(Launch){program, -1});
}

char *child_output(Arena *arena, Program program) {
  MemoryFile output = memory_file_open(arena);
  ChildEnd end = child_wait(child_fork(execute, &(Launch){program, output.descriptor}));
  Bytes bytes = file_read(arena, output.path, SIZE_MAX);
  memory_file_close(output);
  return end.status == 0 ? (char *)bytes.data : NULL;
}

char *child_output_of(Arena *arena, const char *const *command, const char *const *arguments) {
  Strings argv = {0};
  for (; *command; command++)
    PUSH(arena, &argv, items, *command);
  do
    PUSH(arena, &argv, items, *arguments);
  while (*arguments++);
  return child_output(arena, (Program){argv.items, .log = "/dev/null"});
}

ProgramReply child_ask(Arena *arena, const char *program, const char *option,
                       const ProtobufCMessage *request) {
  const char *folder = folder_make_private(arena);
  const char *message = path_join(arena, folder, "message");
  const char *log = path_join(arena, folder, "log");
  Bytes packed = message_pack(arena, request);
  file_write(message, packed.data, packed.size);
  const char *argv[] = {program, option, message, NULL};
  ChildEnd end = child_wait(child_spawn((Program){argv, .log = log}));
  ProgramReply reply = {end.status == EXIT_SUCCESS, file_read(arena, message, SIZE_MAX),
                        (const char *)file_read(arena, log, SIZE_MAX).data};
  path_remove(folder);
  return reply;
}

size_t usable_cores(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

static volatile sig_atomic_t interrupted;

static void on_signal(int number) {
  interrupted = true;
}

void catch_interruptions(void) {
  const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
}

bool is_interrupted(void) {
  return interrupted;
}
