#include "engines/pipe/sql_text.h"

#include "grammar/syntax/lex.h"
#include "grammar/syntax/parse.h"

#include <inttypes.h>

static Token token_after(Token token) {
  return lex_significant_token(token.text + token.length);
}

// An engine passes over empty statements.
static Token first_token(const char *sql) {
  Token token = lex_significant_token(sql);
  while (token_is(&token, ";"))
    token = token_after(token);
  return token;
}

static SqlKind kind_of_verb(Token verb) {
  static const char *const reads[] = {"SELECT", "VALUES", "EXPLAIN", NULL};
  static const char *const inserts[] = {"INSERT", "REPLACE", NULL};
  static const char *const changes[] = {"UPDATE", "DELETE", NULL};
  return starts_with_keyword(verb.text, reads)     ? SQL_READS
         : starts_with_keyword(verb.text, inserts) ? SQL_INSERTS
         : starts_with_keyword(verb.text, changes) ? SQL_CHANGES_ROWS
                                                   : SQL_OTHER;
}

// After WITH, the verb is the first to follow a parenthesis that closes at the top level.
SqlKind kind_of_sql(const char *sql) {
  Token token = first_token(sql);
  if (!token_is(&token, "WITH"))
    return kind_of_verb(token);
  for (int depth = 0; token.kind != TOKEN_END; token = token_after(token)) {
    depth += token_is(&token, "(");
    if (token_is(&token, ")") && --depth == 0 && kind_of_verb(token_after(token)) != SQL_OTHER)
      return kind_of_verb(token_after(token));
  }
  return SQL_OTHER;
}

static bool attaches_memory(Arena *arena, Token attach) {
  Token name = token_after(attach);
  name = token_is(&name, "DATABASE") ? token_after(name) : name;
  Token next = token_after(name);
  if (name.kind != TOKEN_STRING || !token_is(&next, "AS"))
    return false;
  const char *file = token_unquoted(arena, &name);
  return !*file || strcmp(file, ":memory:") == 0;
}

bool may_open_file(Arena *arena, const char *sql) {
  Token token = first_token(sql);
  if (token_is(&token, "ATTACH"))
    return !attaches_memory(arena, token);
  if (!token_is(&token, "VACUUM"))
    return parse_shell_command(arena, sql);
  while (token.kind != TOKEN_END && !token_is(&token, "INTO"))
    token = token_after(token);
  return token.kind != TOKEN_END;
}

// Once the statement has changed the counter itself, the engine's figure is the right one.
static const char *own_until_changed(Arena *arena, const char *function, int64_t own,
                                     int64_t actual) {
  return own == actual
             ? NULL
             : arena_format(arena, "CASE %s() WHEN %" PRId64 " THEN %" PRId64 " ELSE %s() END",
                            function, actual, own, function);
}

// NULL if a call of that name can stay.
static const char *own_counter(Arena *arena, const Token *name, const ConnectionState *own,
                               const ConnectionState *actual) {
  if (token_is(name, "CHANGES"))
    return own_until_changed(arena, "changes", own->changes, actual->changes);
  if (token_is(name, "LAST_INSERT_ROWID"))
    return own_until_changed(arena, "last_insert_rowid", own->last_rowid, actual->last_rowid);
  if (token_is(name, "TOTAL_CHANGES") && own->total_changes != actual->total_changes)
    return arena_format(arena, "(total_changes() - %" PRId64 " + %" PRId64 ")",
                        actual->total_changes, own->total_changes);
  return NULL;
}

const char *with_own_counters(Arena *arena, const char *sql, const ConnectionState *own,
                              const ConnectionState *actual) {
  // The search only saves the time that tokens take.
  if (!strcasestr(sql, "changes") && !strcasestr(sql, "last_insert_rowid"))
    return sql;
  Text out = {.arena = arena};
  for (Token token = lex_token(sql); token.kind != TOKEN_END;
       token = lex_token(token.text + token.length)) {
    const char *counter = own_counter(arena, &token, own, actual);
    Token open = token_after(token), close = token_after(open);
    if (counter && token_is(&open, "(") && token_is(&close, ")")) {
      text_format(&out, " %s ", counter);
      token = close;
    } else {
      text_add_bytes(&out, token.text, token.length);
    }
  }
  return text_string(&out);
}
