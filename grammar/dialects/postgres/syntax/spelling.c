// PostgreSQL's Spelling, and the commands of psql.
#include "grammar/dialects/postgres/syntax/rules.h"

#include <string.h>

static bool has_capitals(const char *name) {
  return strpbrk(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
}

// None of psql's is a statement of a case.
static Statement *no_shell_command(Arena *arena, const char *line) {
  return NULL;
}

// Its one word is its name.
static bool read_command(Arena *arena, const char **rest, DotCommand *command) {
  const char *name = *rest + strlen("\\");
  PUSH(arena, &command->words, items, arena_text(arena, name, strcspn(name, " \t\r\n")));
  *rest += strcspn(*rest, "\n");
  return true;
}

static const OwnSyntax SYNTAX = {
    .lex_token = postgres_token,
    .parse_name = postgres_name,
    .parse_expr = postgres_expr,
    .parse_select = postgres_select,
    .parse_statement = postgres_statement,
    .take_data = copy_as_insert,
    .needs_quotes = has_capitals,
    .write_expr = write_postgres_expr,
    .write_select = write_postgres_select,
    .write_sources = write_postgres_sources,
    .write_statement = write_postgres_statement,
};

const Spelling POSTGRES_SPELLING = {
    .own = &SYNTAX,
    .command_marks = "\\",
    .keyword_kind = postgres_keyword_kind,
    .parse_shell_command = no_shell_command,
    .read_command = read_command,
};
