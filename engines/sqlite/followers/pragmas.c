#include "engines/sqlite/followers/pragmas.h"

#include "grammar/syntax/lex.h"
#include "harness/subject/state.h"

const char *pragma_of(const Subject *subject) {
  const Statement *statement = subject->statement;
  if (statement->verb == VERB__PRAGMA)
    return ENUM_NAME(pragma_id, statement->pragma);
  return starts_with_keyword(subject->sql, (const char *const[]){"PRAGMA", NULL})
             ? subject->progress->effects.setting
             : NULL;
}

bool is_pragma_or_explain(const Subject *subject) {
  return pragma_of(subject) ||
         starts_with_keyword(subject->sql, (const char *const[]){"EXPLAIN", NULL});
}

bool sets_pragma(const Subject *subject, const char *pragma) {
  const Statement *statement = subject->statement;
  return statement->verb == VERB__PRAGMA
             ? same_name(ENUM_NAME(pragma_id, statement->pragma), pragma)
             : has_name(subject->progress->effects.settings_changed, pragma);
}

bool pragma_is_on(const Subject *subject, PragmaId pragma) {
  Rows value =
      run_aside(subject, arena_format(subject->arena, "PRAGMA %s", ENUM_NAME(pragma_id, pragma)))
          .rows;
  return value.count && value.values[0].integer;
}
