#include "cli/system/messages.h"

#include "grammar/base/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static bool status_is_showing;

static void clear_status(void) {
  if (status_is_showing)
    fputs("\r\033[K", stderr);
  status_is_showing = false;
}

bool status_is_in_place(void) {
  return isatty(STDERR_FILENO);
}

void status_show(const char *line) {
  struct winsize terminal = {0};
  clear_status();
  status_is_showing = ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal) == 0;
  fprintf(stderr, status_is_showing ? "%.*s" : "%.*s\n", terminal.ws_col - 1, line);
}

// The length of the character at `text`, or 0 if its first byte has to be escaped.
static size_t printable_length(const char *text) {
  const unsigned char *bytes = (const unsigned char *)text;
  if (bytes[0] < 0x80)
    return (bytes[0] >= ' ' && bytes[0] != 0x7f) || bytes[0] == '\n' || bytes[0] == '\t';
  size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
  bool is_c1_control = bytes[0] == 0xc2 && bytes[1] < 0xa0;
  return !is_c1_control && is_valid_utf8(text, strnlen(text, length)) ? length : 0;
}

const char *printable(Arena *arena, const char *text) {
  Text safe = {.arena = arena};
  while (*text) {
    size_t length = printable_length(text);
    if (length)
      text_add_bytes(&safe, text, length);
    else
      text_format(&safe, "\\x%02x", (unsigned char)*text);
    text += length ? length : 1;
  }
  return text_string(&safe);
}

__attribute__((format(printf, 3, 0))) static void
print_escaped(FILE *stream, bool as_notice, const char *format, va_list arguments) {
  char *text = NULL;
  if (vasprintf(&text, format, arguments) < 0)
    exit_out_of_memory();
  clear_status();
  Arena arena = {0};
  fprintf(stream, as_notice ? "planfuzz: %s\n" : "%s", printable(&arena, text));
  arena_free(&arena);
  free(text);
}

void print_text(FILE *stream, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_escaped(stream, false, format, arguments);
  va_end(arguments);
}

void notice(const char *format, ...) {
  fflush(stdout);
  va_list arguments;
  va_start(arguments, format);
  print_escaped(stderr, true, format, arguments);
  va_end(arguments);
}

void fail(const char *format, ...) {
  fflush(stdout);
  va_list arguments;
  va_start(arguments, format);
  print_escaped(stderr, true, format, arguments);
  va_end(arguments);
  exit(EXIT_BAD_INPUT);
}
