// What the parser and the printer ask of the dialect.
#ifndef PLANFUZZ_GRAMMAR_SYNTAX_SPELLING_H
#define PLANFUZZ_GRAMMAR_SYNTAX_SPELLING_H

#include "grammar/base/text.h"
#include "grammar/syntax/keywords.h"
#include "grammar/syntax/parse.h"
#include "grammar/syntax/parse_rules.h"
#include "grammar/tree/dialect_kind.h"

// The rules of a dialect whose syntax is not SQLite's. Each takes the place of the shared function
// of its name, which calls it. They may use the other shared rules.
typedef struct {
  // TOKEN_END if the shared lexer is to take the text.
  Token (*lex_token)(const char *text);
  char *(*parse_name)(Parser *parser);
  Expr *(*parse_expr)(Parser *parser);
  Select *(*parse_select)(Parser *parser);
  Statement *(*parse_statement)(Parser *parser);
  // If the statement is followed by its data: moves `*rest` past that, and returns SQL that does
  // the work of both. Otherwise NULL.
  const char *(*take_data)(Arena *arena, const char *sql, const char **rest);
  // Whether a word that is no keyword needs quotes even so.
  bool (*needs_quotes)(const char *name);
  void (*write_expr)(Text *out, const Expr *expr);
  void (*write_select)(Text *out, const Select *select);
  void (*write_sources)(Text *out, Source *const *sources, size_t count);
  // Returns false to leave it to the shared printer.
  bool (*write_statement)(Text *out, const Statement *statement);
} OwnSyntax;

typedef struct Spelling {
  // NULL for SQLite, whose rules are the shared ones.
  const OwnSyntax *own;
  // What starts a line for the engine's shell.
  const char *command_marks;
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

static inline const OwnSyntax *own_syntax(void) {
  return DIALECT_KIND->spelling->own;
}

#endif
