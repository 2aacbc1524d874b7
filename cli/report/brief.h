// Findings on a terminal, within one screen.
#ifndef PLANFUZZ_CLI_REPORT_BRIEF_H
#define PLANFUZZ_CLI_REPORT_BRIEF_H

#include "cli/findings/findings.h"

typedef struct {
  size_t rows;
  size_t columns;
} Screen;

// That of standard output, or a usual one if that is no terminal.
Screen screen_size(void);

typedef struct {
  const char *text;
  size_t rows;
  // How many of the entries it has.
  size_t n_shown;
  bool has_suspects;
} Brief;

// As many of the entries as fit, in their order, and at least one: each with its SQL, its answers,
// its first suspect and its folder. Unless they all fit in full, their set-up is cut to one line.
Brief brief_of(Arena *arena, Findings findings, Screen room);

#endif
