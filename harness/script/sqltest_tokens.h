// The tokens of a .sqltest file. Blanks, line breaks and comments lie between them.
#ifndef PLANFUZZ_HARNESS_SCRIPT_SQLTEST_TOKENS_H
#define PLANFUZZ_HARNESS_SCRIPT_SQLTEST_TOKENS_H

#include "grammar/syntax/parse.h"

typedef enum {
  SQLTEST_END,
  // A keyword, a name, a path or a decorator.
  SQLTEST_WORD,
  SQLTEST_STRING,
  SQLTEST_BLOCK,
  // Its text says what is wrong.
  SQLTEST_MALFORMED,
} SqltestTokenKind;

typedef struct {
  SqltestTokenKind kind;
  // Without quotes or braces. A block's escapes and macros have been replaced.
  const char *text;
  Position at;
  // A macro in the block stands for a limit of the engine's, which is not known here.
  bool names_limit;
} SqltestToken;

// Start one with `{arena, text, {1, 1}}`. The text ends in a NUL, and its lines in LF.
typedef struct {
  Arena *arena;
  const char *rest;
  Position position;
  size_t repeated_bytes;
} SqltestLexer;

SqltestToken sqltest_next_token(SqltestLexer *lexer);

// What to write between the braces of a block for it to hold this text.
const char *sqltest_escaped(Arena *arena, const char *text);

#endif
