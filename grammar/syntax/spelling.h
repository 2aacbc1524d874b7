// What the parser and the printer ask of the dialect.
#ifndef PLANFUZZ_GRAMMAR_SYNTAX_SPELLING_H
#define PLANFUZZ_GRAMMAR_SYNTAX_SPELLING_H

#include "grammar/base/text.h"
#include "grammar/syntax/keywords.h"
#include "grammar/syntax/parse.h"
#include "grammar/syntax/parse_rules.h"
#include "grammar/tree/dialect_kind.h"

typedef struct Spelling {
  Keyword (*keyword_kind)(const char *text, size_t length);
  // Reads a statement that only this dialect has, if one is next.
  bool (*accept_own_statement)(Parser *parser, Statement *statement);
  // Writes such a one. Of a CREATE, it writes what follows the name.
  void (*write_own_statement)(Text *out, const Statement *statement);

  // The rest are for lines that are meant for the engine's shell.
  // As parse_shell_command (parse.h).
  Statement *(*parse_shell_command)(Arena *arena, const char *line);
  // Reads any other command at `*rest` and moves past it. The command has its text and position
  // already. Returns false if it ends the script.
  bool (*read_command)(Arena *arena, const char **rest, DotCommand *command);
  void (*write_parameter_command)(Text *out, const ParameterCommand *command);
  // As print_parameter_command (print.h).
  void (*write_binding)(Text *out, uint32_t number, const char *value);
} Spelling;

#endif
