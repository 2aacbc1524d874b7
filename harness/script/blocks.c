// What the readers of files that are made of blocks share.
#include "grammar/tree/nodes.h"
#include "harness/script/script_rules.h"

void blocks_add(Arena *arena, Blocks *blocks, ScriptStatement statement, BlockPlace place,
                const Expectations *expected) {
  PUSH(arena, &blocks->script, statements, statement);
  PUSH(arena, blocks, places, place);
  PUSH(arena, blocks, expectations,
       expected ? arena_copy(arena, expected, sizeof *expected) : NULL);
}

void leave_parameters_null(Arena *arena, const ScriptRules *rules, Script *block) {
  rules->obey_commands(arena, block);
  FOR_EACH(statement, block->statements, block->n_statements) {
    FOR_EACH(parameter, statement->tree->parameters, statement->tree->n_parameters) {
      (*parameter)->value = expr_of(arena, OP__NULL);
    }
  }
}
