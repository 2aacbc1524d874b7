#include "engines/pipe/channel.h"

#include "engines/pipe/keeper.h"
#include "harness/isolate/process.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_END, WRITE_END };
enum { TICK_MS = 50, READ_BYTES = 64 << 10 };

// ---- Starting and ending ----

static void forget_driver(Channel *channel) {
  const int descriptors[] = {channel->requests, channel->requests_reader, channel->replies,
                             channel->log_pipe, channel->lifeline};
  FOR_EACH(descriptor, descriptors, COUNT_OF(descriptors)) {
    close(*descriptor);
  }
  free(channel->buffer);
  channel->buffer = NULL;
  channel->keeper = 0;
}

void channel_open(Channel *channel, const char *command) {
  if (channel->keeper)
    forget_driver(channel);
  int requests[2], replies[2], log[2], lifeline[2];
  if (pipe2(requests, O_CLOEXEC) != 0 || pipe2(replies, O_CLOEXEC) != 0 ||
      pipe2(log, O_CLOEXEC) != 0 ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, lifeline) != 0)
    err(EXIT_REFUSED, "cannot make a pipe");
  // Not child_fork, since the keeper has work to do once its parent has died.
  pid_t keeper = fork();
  if (keeper < 0)
    err(EXIT_REFUSED, "cannot start a process");
  if (keeper == 0)
    keep_driver(command, (KeeperEnds){requests[READ_END], log[WRITE_END], replies[WRITE_END],
                                      lifeline[WRITE_END]});
  close(replies[WRITE_END]);
  close(log[WRITE_END]);
  close(lifeline[WRITE_END]);
  fcntl(requests[WRITE_END], F_SETFL, O_NONBLOCK);
  fcntl(log[READ_END], F_SETFL, O_NONBLOCK);
  *channel = (Channel){keeper,
                       getpid(),
                       .requests = requests[WRITE_END],
                       .requests_reader = requests[READ_END],
                       .replies = replies[READ_END],
                       .log_pipe = log[READ_END],
                       .lifeline = lifeline[READ_END]};
}

bool channel_is_open(const Channel *channel) {
  return channel->keeper && channel->owner == getpid();
}

// Returns what read() does.
static ssize_t read_log(Channel *channel) {
  if (channel->log_length == LOG_BYTES) {
    channel->log_length = LOG_BYTES / 2;
    memmove(channel->log, channel->log + LOG_BYTES / 2, LOG_BYTES / 2);
  }
  char *end = channel->log + channel->log_length;
  ssize_t count = read(channel->log_pipe, end, LOG_BYTES - channel->log_length);
  for (ssize_t i = 0; i < count; i++)
    end[i] = (char)(end[i] ? end[i] : ' ');
  channel->log_length += count > 0 ? (size_t)count : 0;
  channel->log[channel->log_length] = '\0';
  return count;
}

bool channel_awaits_exit(const Channel *channel) {
  enum { GRACE_MS = 2000 };
  return TEMP_FAILURE_RETRY(poll(&(struct pollfd){channel->lifeline, POLLIN}, 1, GRACE_MS)) > 0;
}

int channel_close(Channel *channel) {
  enum { MOST_READS = 64 };
  if (!channel_is_open(channel))
    return 0;
  shutdown(channel->lifeline, SHUT_WR);
  int status = 0;
  TEMP_FAILURE_RETRY(recv(channel->lifeline, &status, sizeof status, MSG_WAITALL));
  TEMP_FAILURE_RETRY(waitpid(channel->keeper, NULL, 0));
  for (int i = 0; i < MOST_READS && read_log(channel) > 0; i++) {
  }
  forget_driver(channel);
  return status;
}

// ---- Lines ----

static void write_more(Channel *channel) {
  ssize_t count = write(channel->requests, channel->unsent, channel->n_unsent);
  if (count > 0) {
    channel->unsent += count;
    channel->n_unsent -= (size_t)count;
  }
}

void channel_send(Channel *channel, const Text *request) {
  channel->unsent = request->bytes;
  channel->n_unsent = request->length;
  channel->waited_s = 0;
  channel->log[channel->log_length = 0] = '\0';
  write_more(channel);
}

static void make_room(Channel *channel) {
  if (channel->taken) {
    channel->length -= channel->taken;
    channel->searched -= channel->taken;
    memmove(channel->buffer, channel->buffer + channel->taken, channel->length);
    channel->taken = 0;
  }
  if (channel->capacity - channel->length >= READ_BYTES)
    return;
  channel->capacity = 2 * (channel->capacity + READ_BYTES);
  char *larger = realloc(channel->buffer, channel->capacity);
  if (!larger)
    exit_out_of_memory();
  channel->buffer = larger;
}

// Returns false at the end of the replies.
static bool read_replies(Channel *channel) {
  make_room(channel);
  ssize_t count =
      TEMP_FAILURE_RETRY(read(channel->replies, channel->buffer + channel->length, READ_BYTES));
  channel->length += count > 0 ? (size_t)count : 0;
  return count > 0;
}

// Waits a little, and moves what can be moved. Returns false once the driver has ended.
static bool exchange(Channel *channel) {
  enum { REPLIES, LOG, REQUESTS, LIFELINE };
  struct pollfd ends[] = {[REPLIES] = {channel->replies, POLLIN},
                          [LOG] = {channel->log_pipe, POLLIN},
                          [REQUESTS] = {channel->n_unsent ? channel->requests : -1, POLLOUT},
                          [LIFELINE] = {channel->lifeline, POLLIN}};
  double start_s = seconds_now();
  poll(ends, COUNT_OF(ends), TICK_MS);
  channel->waited_s += fmin(seconds_now() - start_s, TICK_MS / 1000.0);
  if (ends[LOG].revents && read_log(channel) == 0) {
    close(channel->log_pipe);
    channel->log_pipe = -1;
  }
  if (ends[REQUESTS].revents)
    write_more(channel);
  return ends[REPLIES].revents ? read_replies(channel) : !ends[LIFELINE].revents;
}

Heard channel_receive(Channel *channel, Patience patience, char **line) {
  for (;;) {
    if (channel->searched < channel->length) {
      char *start = channel->buffer + channel->searched;
      char *end = memchr(start, '\n', channel->length - channel->searched);
      size_t count = end ? (size_t)(end - start) : channel->length - channel->searched;
      channel->searched += count;
      if (memchr(start, '\0', count) || channel->searched - channel->taken > patience.line_bytes)
        return HEARD_JUNK;
      if (end) {
        *end = '\0';
        *line = channel->buffer + channel->taken;
        channel->taken = ++channel->searched;
        return HEARD_LINE;
      }
    }
    if (channel->waited_s > patience.seconds)
      return HEARD_NOTHING;
    if (!exchange(channel))
      return HEARD_END;
  }
}

bool channel_has_more(const Channel *channel) {
  return channel->taken < channel->length;
}
