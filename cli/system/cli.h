// What all commands share: exit statuses and messages.
#ifndef PLANFUZZ_CLI_SYSTEM_CLI_H
#define PLANFUZZ_CLI_SYSTEM_CLI_H

#include "grammar/base/arena.h"

#include <stdio.h>

enum { EXIT_CLEAN = 0, EXIT_FINDING = 1, EXIT_BAD_INPUT = 2 };

typedef struct {
  const char **items;
  size_t n_items;
} Strings;

// Each takes the arguments from its own name on, and returns the exit status. The arena lasts as
// long as the process.
typedef int Command(Arena *arena, int argc, char **argv);
Command command_run, command_check, command_show, command_import, command_reduce, command_bisect,
    command_cmin, command_report, command_target;

// Writes "planfuzz: MESSAGE" and a line break to standard error, as by print_text.
void notice(const char *format, ...) __attribute__((format(printf, 1, 2)));
// The same, then exits with EXIT_BAD_INPUT.
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Text that is safe on a terminal and in JSON: control characters other than line breaks and
// tabs, and bytes that are not UTF-8, become \xNN.
const char *printable(Arena *arena, const char *text);
// fprintf through `printable`.
void print_text(FILE *stream, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
