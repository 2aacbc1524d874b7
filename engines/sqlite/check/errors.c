// Reads SQLite's error messages, for the author of a script.
#include "engines/sqlite/kind.h"
#include "grammar/base/text.h"
#include "grammar/syntax/lex.h"
#include "grammar/syntax/print.h"

#include <string.h>

// What a message such as `no such column: t.x` or `near "x": syntax error` is about, or "".
static const char *subject_of(Arena *arena, const char *message) {
  static const char *const introductions[] = {"near ", "no column named ", ": "};
  for (size_t i = 0; i < COUNT_OF(introductions); i++) {
    const char *found = strstr(message, introductions[i]);
    if (!found)
      continue;
    const char *subject = found + strlen(introductions[i]);
    if (*subject == '"')
      return arena_text(arena, subject + 1, strcspn(subject + 1, "\""));
    return strncmp(subject, "main.", strlen("main.")) == 0 ? subject + strlen("main.") : subject;
  }
  return "";
}

// Reads a token, or several with dots between them, and moves `token` past them.
static const char *take_dotted_name(Arena *arena, Token *token) {
  Text name = {.arena = arena};
  bool after_dot = false;
  do {
    text_add(&name, token_unquoted(arena, token));
    after_dot = token_is(token, ".");
    *token = lex_significant_token(token->text + token->length);
  } while (token->kind != TOKEN_END && (after_dot || token_is(token, ".")));
  return text_string(&name);
}

// SQLite's messages name a culprit but not its place, so this takes its first mention.
static Position position_of_error(Arena *arena, const ScriptStatement *source,
                                  const Answer *answer) {
  if (answer->status == STATUS_SYNTAX_ERROR && source->unreadable)
    return source->stop;
  const char *subject = subject_of(arena, answer->message);
  for (Token token = lex_token(source->text); *subject && token.kind != TOKEN_END;) {
    const char *place = token.text;
    if (same_name(take_dotted_name(arena, &token), subject))
      return position_in_statement(source, place);
  }
  return source->start;
}

const char *with_advice(Arena *arena, const char *message) {
  static const char *const lacks[] = {"no such function", "no such collation", "no such module",
                                      "unknown function"};
  for (size_t i = 0; i < COUNT_OF(lacks); i++) {
    if (strstr(message, lacks[i]))
      return arena_format(arena,
                          "%s (if your program registers it, build it as an extension for --load, "
                          "or leave such statements out with --keep-going)",
                          message);
  }
  return message;
}

// Text that is pasted from a page or a word processor has characters that look like spaces and
// quotes, and that SQLite takes for letters.
Note explain_error(Arena *arena, const ScriptStatement *source, const Answer *answer) {
  static const char *const lookalikes[][2] = {
      {"\u00a0", "a no-break space"}, {"\u202f", "a no-break space"},
      {"\u3000", "a wide space"},     {"\u200b", "a zero-width space"},
      {"\u2018", "a curly quote"},    {"\u201c", "a curly quote"}};
  for (Token token = lex_token(source->text); token.kind != TOKEN_END;
       token = lex_token(token.text + token.length)) {
    bool is_bare = token.kind == TOKEN_WORD || token.kind == TOKEN_ILLEGAL;
    for (size_t i = 0; is_bare && i < COUNT_OF(lookalikes); i++) {
      const char *place =
          memmem(token.text, token.length, lookalikes[i][0], strlen(lookalikes[i][0]));
      if (place)
        return (Note){position_in_statement(source, place),
                      arena_format(arena, "%s (there is %s here, which SQLite reads as a letter)",
                                   answer->message, lookalikes[i][1])};
    }
  }
  return (Note){position_of_error(arena, source, answer), with_advice(arena, answer->message)};
}

bool is_missing_name(const char *message) {
  return strstr(message, "no such ");
}

// SQLite ignores a pragma that it does not know. 3.28.0 cannot list them, but most give a row.
const char *unknown_pragma(Arena *arena, Session *session, const ScriptStatement *source) {
  Token verb = lex_significant_token(source->text);
  Token name = lex_significant_token(verb.text + verb.length);
  Token next = lex_significant_token(name.text + name.length);
  if (token_is(&next, "."))
    name = lex_significant_token(next.text + next.length);
  const char *pragma = token_unquoted(arena, &name);
  Rows known = session_ask(session, arena, "PRAGMA pragma_list").rows;
  bool exists = source->tree->verb == VERB__PRAGMA;
  for (size_t i = 0; !exists && i < known.count; i++)
    exists = same_name(rows_at(&known, i)->bytes, pragma);
  if (!exists && !known.count)
    exists =
        session_ask(session, arena, arena_format(arena, "PRAGMA %s", print_name(arena, pragma)))
            .rows.count;
  return exists ? NULL : arena_format(arena, "there is no pragma %s", pragma);
}
