// What the files of the parser share. Others use grammar/syntax/parse.h.
//
// The parser is recursive descent, with one function for each rule of SQLite's grammar. A rule
// either returns its node or gives up on the whole statement, so no caller checks for failure.
#ifndef PLANFUZZ_GRAMMAR_SYNTAX_PARSE_RULES_H
#define PLANFUZZ_GRAMMAR_SYNTAX_PARSE_RULES_H

#include "grammar/syntax/lex.h"
#include "grammar/tree/tree.h"

#include <setjmp.h>

typedef struct {
  Arena *arena;
  // The next token. Those of a statement are an array that ends with TOKEN_END.
  const Token *token;
  size_t nesting;
  // Set once the statement has to be RAW.
  const char *why_raw;
  const Token *stop;
  bool unreadable;
  bool too_deep;
  jmp_buf escape;
} Parser;

// ---- parse_tokens.c ----

// Gives up on what looks like a syntax error at the next token.
_Noreturn void give_up(Parser *parser);
// Notes that the tree has no place for `what`, which starts at `where`. Parsing goes on, so that
// a syntax error further along is still found.
void cannot_hold(Parser *parser, const Token *where, const char *what);
// The same, for what the parser has no rules for: the rest of the statement is skipped.
void cannot_hold_the_rest(Parser *parser, const Token *where, const char *what);
// Every cycle of rules passes between these two, which bound the recursion.
void enter_nesting(Parser *parser);
void leave_nesting(Parser *parser);

// A phrase is upper-case words and symbols with spaces between them: "IF NOT EXISTS".
bool at_phrase(const Parser *parser, const char *phrase);
bool accept_phrase(Parser *parser, const char *phrase);
void expect_phrase(Parser *parser, const char *phrase);
// The index of the longest of `phrases` that is next, which is consumed; or -1. NULL never matches.
int accept_one_of(Parser *parser, const char *const *phrases, size_t count);
int expect_one_of(Parser *parser, const char *const *phrases, size_t count);
#define ACCEPT_ONE_OF(parser, phrases) accept_one_of((parser), (phrases), COUNT_OF(phrases))
#define EXPECT_ONE_OF(parser, phrases) expect_one_of((parser), (phrases), COUNT_OF(phrases))

// How a value of an enum is spelt at some place in the grammar, or NULL if it cannot stand there.
typedef const char *Speller(int value);
// The value whose phrase is next, which is consumed; or -1. The longest phrase wins.
int accept_enum_value(Parser *parser, const ProtobufCEnumDescriptor *type, Speller *phrase_of);

// Whether the token can be a name, where the grammar demands one.
bool is_name_token(const Token *token);
// Whether it can be an alias without AS, a word of a type or a collation: fewer keywords can.
bool is_plain_name_token(const Token *token);
// OVER and WINDOW are keywords only before such a token, or OVER before a parenthesis.
bool is_window_name_token(const Token *token);
char *parse_name(Parser *parser);
// [schema .] name
void parse_qualified_name(Parser *parser, char **schema, char **name);
// ( name, ... )
void parse_names_in_parentheses(Parser *parser, char ***names, size_t *count);
// name, ...
void parse_names(Parser *parser, char ***names, size_t *count);

// ---- parse_literal.c ----

// A number with an optional minus sign, a string, a blob, NULL or CURRENT_TIME and its kin.
// NULL if none is next.
Expr *accept_literal(Parser *parser);
// An expression with up to two operands (the last ones may be NULL), to which PUSH can add more.
Expr *parsed_expr(Parser *parser, Op op, Expr *first, Expr *second);

// ---- parse_expr.c ----

Expr *parse_expr(Parser *parser);
// [keyword expr]
Expr *parse_optional_clause(Parser *parser, const char *keyword);
// expr, ... is appended to an array that PUSH has built.
void parse_exprs(Parser *parser, Expr ***exprs, size_t *count);
// `select )`, as the operand of `op`. `left` may be NULL.
Expr *finish_subquery(Parser *parser, Op op, Expr *left);
// After CASE.
Expr *finish_case(Parser *parser);
Expr *parse_call(Parser *parser);
char *parse_type(Parser *parser);
Collation parse_collation(Parser *parser);

// ---- parse_select.c ----

bool at_select(const Parser *parser);
Select *parse_select(Parser *parser);
// For a statement whose WITH clause, if any, has been read.
Select *parse_select_after(Parser *parser, With *with);
With *parse_optional_with(Parser *parser);
void parse_results(Parser *parser, Result ***results, size_t *count);
void parse_sources(Parser *parser, Source ***sources, size_t *count);
// The right side of "x IN table", as SELECT * FROM table.
Select *parse_table_as_select(Parser *parser);
void parse_index_choice(Parser *parser, char **indexed_by, protobuf_c_boolean *not_indexed);
void parse_orderings(Parser *parser, Ordering ***terms, size_t *count);
Window *parse_window(Parser *parser);
Window *parse_named_window(Parser *parser);
// After VALUES.
void finish_values(Parser *parser, Core *core);

// ---- parse_schema.c ----

// [IF NOT EXISTS] [schema .] name
void parse_created_name(Parser *parser, Statement *statement, Verb verb);
Expr *parse_expr_in_parentheses(Parser *parser);
bool at_table_constraint(const Parser *parser);
// NULL for a name without a constraint.
Constraint *parse_table_constraint(Parser *parser);
// These start after their first word.
ForeignKey *finish_references(Parser *parser);
void parse_create(Parser *parser, Statement *statement);
void parse_alter(Parser *parser, Statement *statement);
void parse_drop(Parser *parser, Statement *statement);

// ---- parse_statement.c ----

Statement *parse_statement(Parser *parser);
// SELECT, INSERT, UPDATE or DELETE.
void parse_query_or_write(Parser *parser, Statement *statement);
Assignment *parse_assignment(Parser *parser);
// After ON CONFLICT.
Upsert *finish_upsert(Parser *parser);
// ROLLBACK, ABORT, FAIL, IGNORE or REPLACE.
Conflict parse_conflict_action(Parser *parser);

#endif
