// The process that stands between planfuzz and a driver, so that nothing of the driver outlasts
// planfuzz, however that ends.
#ifndef PLANFUZZ_ENGINES_PIPE_KEEPER_H
#define PLANFUZZ_ENGINES_PIPE_KEEPER_H

// The far ends of a driver's channels.
typedef struct {
  int requests;
  int log;
  int replies;
  // A socket. The keeper ends the driver when that is shut or closed.
  int lifeline;
} KeeperEnds;

// Call it in a forked child. It runs the command with a private TMPDIR, until the command or the
// lifeline ends. Then it kills the command's process group, removes the folder, writes the
// command's wait status to the lifeline, and exits.
_Noreturn void keep_driver(const char *command, KeeperEnds ends);

#endif
