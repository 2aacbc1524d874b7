// The edits that shrink.c tries. An edit need not keep the case valid, nor make it smaller: those
// that do not are thrown away before they run.
#ifndef PLANFUZZ_GRAMMAR_REDUCE_SHRINK_EDITS_H
#define PLANFUZZ_GRAMMAR_REDUCE_SHRINK_EDITS_H

#include "grammar/tree/tree.h"

// Applies edit `number` of `node`, which is in `script`, in place. Returns false if the node has
// fewer edits than that.
bool apply_edit(Arena *arena, Case *script, void *node, size_t number);

// ---- Shared with shrink_linked.c ----

typedef struct {
  Arena *arena;
  Case *script;
  // How many edits are still to be passed over.
  size_t skip;
} Editor;

// Each possible edit asks this, and is made if it is the wanted one.
bool is_turn(Editor *editor);
// The edits of the node that must change other places with it.
bool edit_linked_places(Editor *editor, void *node);

#endif
