#include "harness/script/blocks.h"

void blocks_add(Arena *arena, Blocks *blocks, ScriptStatement statement, BlockPlace place,
                const Expectations *expected) {
  PUSH(arena, &blocks->script, statements, statement);
  PUSH(arena, blocks, places, place);
  PUSH(arena, blocks, expectations,
       expected ? arena_copy(arena, expected, sizeof *expected) : NULL);
}
