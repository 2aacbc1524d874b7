#include "engines/sqlite/script/reopening.h"

#include "grammar/tree/verbs.h"

static ScriptStatement repeated(Arena *arena, const ScriptStatement *open, Position at) {
  return (ScriptStatement){tree_clone(arena, open->tree), open->text, at};
}

void add_reopenings(Arena *arena, Script *script) {
  const Script written = *script;
  const ScriptStatement *opens[MOST_CONNECTIONS] = {0};
  bool is_closed[MOST_CONNECTIONS] = {0};
  int in_use = 0;
  script->statements = NULL;
  script->n_statements = 0;
  FOR_EACH(statement, written.statements, written.n_statements) {
    const Statement *tree = statement->tree;
    PUSH(arena, script, statements, *statement);
    if (tree->verb == VERB__OPEN) {
      opens[in_use] = statement;
    } else if (tree->verb == VERB__CLOSE_CONNECTION) {
      is_closed[tree->setting] = tree->setting != in_use;
    } else if (tree->verb == VERB__USE_CONNECTION) {
      in_use = tree->setting;
      if (is_closed[in_use] && opens[in_use])
        PUSH(arena, script, statements, repeated(arena, opens[in_use], statement->start));
      is_closed[in_use] = false;
    }
  }
}
