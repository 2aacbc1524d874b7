// Cuts SQL text into tokens where the dialect's own tokenizer would. Every byte belongs to some
// token.
#ifndef PLANFUZZ_GRAMMAR_SYNTAX_LEX_H
#define PLANFUZZ_GRAMMAR_SYNTAX_LEX_H

#include "grammar/base/arena.h"

#include <stdbool.h>

typedef enum {
  TOKEN_END,
  // White space, or a byte-order mark.
  TOKEN_SPACE,
  TOKEN_COMMENT,
  // A keyword, or a name without quotes.
  TOKEN_WORD,
  // "name", `name` or [name]
  TOKEN_QUOTED_NAME,
  TOKEN_STRING,
  TOKEN_BLOB,
  TOKEN_INTEGER,
  TOKEN_REAL,
  TOKEN_PARAMETER,
  // An operator or punctuation.
  TOKEN_SYMBOL,
  TOKEN_ILLEGAL,
  // A command of the engine's shell that ends a statement, as a semicolon does.
  TOKEN_TERMINATOR,
} TokenKind;

typedef struct {
  TokenKind kind;
  const char *text;
  size_t length;
} Token;

// The token at the start of `text`, which ends in a NUL.
Token lex_token(const char *text);
// The same, after any space and comments.
Token lex_significant_token(const char *text);

// The length of the "( ... )" that `text` starts with, or 0 if that is not closed within its
// statement.
size_t lex_parenthesised(const char *text);

// Whether it is this symbol, or this word in any case. `spelling` is in upper case, and ends at
// a NUL or a space.
bool token_is(const Token *token, const char *spelling);
// Whether the first word of `sql` is one of these, which end with NULL.
bool starts_with_keyword(const char *sql, const char *const *keywords);

// What a word, a quoted name or a string stands for.
char *token_unquoted(Arena *arena, const Token *token);

#endif
