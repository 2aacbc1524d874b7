// The arbiter's last means, for a query that has no typed tree. Its tokens decide: a difference
// counts only if no keyword or function in it, and nothing behind its names, could leave a choice.
#include "grammar/syntax/keywords.h"
#include "grammar/syntax/lex.h"
#include "grammar/tree/functions.h"
#include "harness/ambiguity/arbiter_parts.h"
#include "harness/subject/state.h"

static bool is_hazardous_word(const Token *token) {
  return starts_with_keyword(
      token->text,
      (const char *const[]){"LIMIT", "GROUP", "DISTINCT", "UNION", "INTERSECT", "EXCEPT", "OFFSET",
                            "FETCH", "TABLESAMPLE", "VALUES", "OVER", "MATCH", "->", NULL});
}

// It takes the first row that it finds. After a comma it may also be a source.
static bool opens_scalar_subquery(const Token *before, const Token *token, const Token *next) {
  return token_is(token, "(") && (token_is(next, "SELECT") || token_is(next, "WITH")) &&
         !starts_with_keyword(before->text,
                              (const char *const[]){"IN", "EXISTS", "FROM", "JOIN", "AS", NULL});
}

// Before a parenthesis, a word that is no function is a keyword or a table. But an old release
// does not list its functions.
static bool is_hazardous_function(const Subject *subject, const char *name) {
  Fn fn = function_named(name);
  if (fn != FN__unlisted_function) {
    Family family = function_of(fn)->family;
    return fn == FN__min || fn == FN__max ||
           (family != FAMILY_CORE && family != FAMILY_MATH && family != FAMILY_DATE);
  }
  const Vocabulary *vocabulary = subject->dialect.vocabulary;
  FOR_EACH(function, vocabulary->functions, vocabulary->count) {
    if (same_name(function->name, name) && function->fn != FN__unlisted_scalar)
      return true;
  }
  return !vocabulary->count && keyword_kind(name, strlen(name)) != RESERVED_KEYWORD;
}

static bool is_hazardous_relation(const Subject *subject, const char *name) {
  const Object *relation = catalog_relation(subject->catalog, name);
  if (relation)
    return relation->kind != OBJECT_TABLE;
  const SessionHooks *hooks = hooks_of(subject);
  return !hooks->is_built_in_table || hooks->is_built_in_table(name);
}

bool text_is_determinate(const Subject *subject) {
  Token before = {TOKEN_END, ""};
  Token token = lex_significant_token(subject->sql);
  while (token.kind != TOKEN_END) {
    Token next = lex_significant_token(token.text + token.length);
    bool is_name =
        token.kind == TOKEN_WORD || token.kind == TOKEN_QUOTED_NAME || token.kind == TOKEN_STRING;
    const char *name = is_name ? token_unquoted(subject->arena, &token) : NULL;
    if (is_hazardous_word(&token) || opens_scalar_subquery(&before, &token, &next) ||
        (name && is_hazardous_relation(subject, name)) ||
        (name && token_is(&next, "(") && is_hazardous_function(subject, name)))
      return false;
    before = token;
    token = next;
  }
  return uses_only_sound_tables(subject);
}
