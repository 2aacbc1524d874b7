// A running driver, as lines that go to it and come back. It knows nothing of what they mean.
#ifndef PLANFUZZ_ENGINES_PIPE_CHANNEL_H
#define PLANFUZZ_ENGINES_PIPE_CHANNEL_H

#include "grammar/base/text.h"

#include <sys/types.h>

enum { LOG_BYTES = 16 << 10 };

// A zeroed one has no driver.
typedef struct {
  pid_t keeper;
  // The process that started it. A fork of that must start its own.
  pid_t owner;
  int requests;
  // The driver's end of that, which is held so that no write raises SIGPIPE.
  int requests_reader;
  int replies;
  int log_pipe;
  int lifeline;
  // What is left to write of the latest request.
  const char *unsent;
  size_t n_unsent;
  double waited_s;
  // What has been read: `taken` bytes have been handed out, and none up to `searched` ends a line.
  char *buffer;
  size_t capacity, length, taken, searched;
  // The end of what the driver has printed since the latest request.
  char log[LOG_BYTES + 1];
  size_t log_length;
} Channel;

void channel_open(Channel *channel, const char *command);
// Whether this process has a driver on it.
bool channel_is_open(const Channel *channel);
// Gives the driver a moment to exit by itself, and returns whether it has.
bool channel_awaits_exit(const Channel *channel);
// Ends the driver, and leaves its log. Returns its wait status.
int channel_close(Channel *channel);

// The request ends with a line break, and must last until its reply has come.
void channel_send(Channel *channel, const Text *request);

typedef enum { HEARD_LINE, HEARD_END, HEARD_NOTHING, HEARD_JUNK } Heard;

typedef struct {
  // For all lines of one reply. Time for which this process is stopped does not count.
  double seconds;
  size_t line_bytes;
} Patience;

// Junk is a line that is too long or holds a NUL. `*line` has no line break, and may be changed
// until the next call.
Heard channel_receive(Channel *channel, Patience patience, char **line);
// Whether more has come than has been received.
bool channel_has_more(const Channel *channel);

#endif
