// What all commands share: exit statuses and messages.
#ifndef PLANFUZZ_CLI_SYSTEM_MESSAGES_H
#define PLANFUZZ_CLI_SYSTEM_MESSAGES_H

#include "grammar/base/string_list.h"

#include <stdio.h>

enum { EXIT_CLEAN = 0, EXIT_FINDING = 1, EXIT_BAD_INPUT = 2, EXIT_NO_VERDICT = 3 };

// Writes "planfuzz: MESSAGE" and a line break to standard error, as by print_text.
void notice(const char *format, ...) __attribute__((format(printf, 1, 2)));
// The same, then exits with EXIT_BAD_INPUT.
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Text that is safe on a terminal and in JSON: control characters other than line breaks and
// tabs, and bytes that are not UTF-8, become \xNN.
const char *printable(Arena *arena, const char *text);
// fprintf through `printable`.
void print_text(FILE *stream, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Whether standard error is a terminal, which can keep a line in place.
bool status_is_in_place(void);
// Shows the line on standard error. On a terminal, whatever is printed next takes its place.
void status_show(const char *line);

#endif
