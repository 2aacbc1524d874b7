#include "cli/change/untested.h"

#include "cli/system/engines.h"

#include <string.h>

// `worker` is a product, such as "fast:worker".
static bool is_built_alike(Arena *arena, const Rig *rig, const char *worker) {
  const char *code = arena_format(arena, "code:%.*s", (int)strcspn(worker, ":"), worker);
  return strcmp(engine_product(arena, rig->engine.source, code),
                engine_product(arena, rig->second.source, code)) == 0;
}

const char *why_no_change_is_built(Arena *arena, const Rig *rig) {
  if (!rig->second_is_base || !engine_has_source(&rig->second))
    return NULL;
  FOR_EACH(worker, rig->engine.worker_products.items, rig->engine.worker_products.n_items) {
    if (!is_built_alike(arena, rig, *worker))
      return NULL;
  }
  return "the engine and the base are the same, but for any edits that were not compiled";
}
