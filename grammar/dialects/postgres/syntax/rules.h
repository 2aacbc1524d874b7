// What the files of PostgreSQL's syntax share. spelling.c gathers them into its Spelling.
//
// Names without quotes are folded to lower case as they are read. "public." and "pg_catalog." are
// dropped, since the backend always searches those schemas.
#ifndef PLANFUZZ_GRAMMAR_DIALECTS_POSTGRES_SYNTAX_RULES_H
#define PLANFUZZ_GRAMMAR_DIALECTS_POSTGRES_SYNTAX_RULES_H

#include "grammar/syntax/print_parts.h"
#include "grammar/syntax/spelling.h"
#include "grammar/tree/nodes.h"

extern const Spelling POSTGRES_SPELLING;

// Loosest first. The comparisons, and the two levels around them, do not associate.
typedef enum {
  LEVEL_OR = 1,
  LEVEL_AND,
  LEVEL_NOT,
  LEVEL_IS,
  LEVEL_COMPARISON,
  LEVEL_MEMBERSHIP,
  LEVEL_OTHER,
  LEVEL_SUM,
  LEVEL_PRODUCT,
  LEVEL_POWER,
  LEVEL_ZONE,
  LEVEL_COLLATE,
  LEVEL_SIGN,
  LEVEL_ATOM,
} Level;

// ---- tokens.c ----

Token postgres_token(const char *text);
Keyword postgres_keyword_kind(const char *text, size_t length);
bool is_operator_token(const Token *token);
// Of an operator that stands between its operands, as it is spelt.
Level level_of_spelling(const char *spelling);

// ---- The parser ----

char *postgres_name(Parser *parser);
// [schema .] name
char *postgres_object_name(Parser *parser);
char *postgres_type(Parser *parser);
Collation postgres_collation(Parser *parser, char **name);
Expr *postgres_expr(Parser *parser);
// One that stops before a word such as NOT, as after DEFAULT.
Expr *postgres_expr_above(Parser *parser, Level loosest);

bool at_query(const Parser *parser);
Select *postgres_select(Parser *parser);
Select *postgres_select_after(Parser *parser, With *with);
void postgres_sources(Parser *parser, Source ***sources, size_t *count);
// [[AS] name]
char *postgres_alias(Parser *parser);

Statement *postgres_statement(Parser *parser);
// These start after their first word, and return false if the tree has no such statement.
bool postgres_create(Parser *parser, Statement *statement);
bool postgres_drop(Parser *parser, Statement *statement);

// As OwnSyntax.take_data, for COPY ... FROM stdin.
const char *copy_as_insert(Arena *arena, const char *sql, const char **rest);

// ---- The printer ----

void write_postgres_type(Text *out, const char *type);
void write_postgres_expr(Text *out, const Expr *expr);
void write_postgres_select(Text *out, const Select *select);
void write_postgres_sources(Text *out, Source *const *sources, size_t count);
// Those of a MERGE, or inside parentheses, where a comma cannot stand.
void write_joined_sources(Text *out, Source *const *sources, size_t count);
bool write_postgres_statement(Text *out, const Statement *statement);

#endif
