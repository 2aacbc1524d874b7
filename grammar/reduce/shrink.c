#include "grammar/reduce/shrink.h"

#include "grammar/base/text.h"
#include "grammar/bind/bind.h"
#include "grammar/reduce/shrink_edits.h"
#include "grammar/tree/nodes.h"
#include "grammar/tree/operators.h"
#include "grammar/tree/shape.h"
#include "grammar/tree/wire.h"

typedef struct {
  // Holds `best`. It is emptied at each success, as `scratch` is at each attempt.
  Arena kept;
  Arena scratch;
  Case *best;
  size_t cost;
  // Statements that did not bind to begin with, such as raw ones.
  size_t unbound;
  ShrinkPredicate *still_holds;
  void *context;
  size_t attempts_left;
} Shrinker;

static size_t count_unbound(Arena *arena, const Case *script) {
  Catalog catalog = {0};
  size_t unbound = 0;
  for (size_t i = 0; i < script->n_statements; i++) {
    const Bound *bound = bind_statement(arena, &catalog, FULL_DIALECT, script->statements[i]);
    unbound += bound->error.kind != BIND_ERROR_NONE;
    catalog_apply_bound(&catalog, arena, script->statements[i], bound);
  }
  return unbound;
}

// Plain constructs cost less than fancy ones, so that two cases of one bug shrink to the same.
static size_t cost_of_expr(const Expr *expr) {
  if (expr->op == OP__INTEGER)
    return expr->integer == 1                       ? 0
           : expr->integer == 0                     ? 1
           : expr->integer < 0 || expr->integer > 9 ? 4
                                                    : 2;
  if (expr->op == OP__NULL)
    return 3;
  if (is_literal(expr->op))
    return 5 + expr->data.len;
  if (expr->op == OP__COLUMN)
    return 8 + (*expr->table != '\0') + (is_rowid_name(expr->name) ? 4 : 0);
  if (expr->op == OP__CALL)
    return expr->fn == FN__count ? 12 : expr->fn == FN__max ? 13 : 14;
  return expr->op == OP__EQ ? 10 : expr->op == OP__AND || is_comparison(expr->op) ? 11 : 12;
}

// A virtual table costs more than an ordinary one with the same columns.
static size_t cost_of_statement(const Statement *statement) {
  return 60 + (statement->verb == VERB__CREATE_VIRTUAL_TABLE ? 20 * statement->n_columns : 0);
}

// An option costs its number. Any fixed ranking would do, as long as "not written" is the cheapest.
static bool add_cost(void *node, void *total) {
  const ProtobufCMessageDescriptor *type = ((ProtobufCMessage *)node)->descriptor;
  size_t cost = IS_NODE(node, expr)        ? cost_of_expr(node)
                : IS_NODE(node, statement) ? cost_of_statement(node)
                : IS_NODE(node, cte)       ? 30
                                           : 10;
  for (const ProtobufCFieldDescriptor *field = type->fields; field < type->fields + type->n_fields;
       field++) {
    const void *value = (const char *)node + field->offset;
    if (field->type == PROTOBUF_C_TYPE_BOOL ||
        (field->type == PROTOBUF_C_TYPE_ENUM && !IS_NODE(node, expr)))
      cost += (size_t) * (const int *)value;
    else if (field->type == PROTOBUF_C_TYPE_STRING && field->label == PROTOBUF_C_LABEL_REPEATED)
      cost += tree_slots(node, field).count;
    else if (field->type == PROTOBUF_C_TYPE_STRING && !IS_NODE(node, expr))
      cost += **(char *const *)value != '\0';
  }

  *(size_t *)total += cost;
  return true;
}

static size_t cost_of(const Case *script) {
  size_t cost = 0;
  for (size_t i = 0; i < script->n_statements; i++)
    tree_walk(script->statements[i], add_cost, &cost);
  return cost;
}

// A copy that shares nothing, not even strings.
static Case *copy_into(Arena *arena, const Case *script) {
  Bytes packed = case_pack(arena, script);
  return case_unpack(arena, packed.data, packed.size);
}

static bool accept(Shrinker *shrinker, Case *candidate) {
  size_t cost = cost_of(candidate);
  if (cost >= shrinker->cost || !candidate->n_statements || !shrinker->attempts_left)
    return false;
  size_t unbound = count_unbound(&shrinker->scratch, candidate);
  if (unbound > shrinker->unbound)
    return false;
  shrinker->attempts_left--;
  Arena next = {0};
  Case *copy =
      shrinker->still_holds(candidate, shrinker->context) ? copy_into(&next, candidate) : NULL;
  arena_free(copy ? &shrinker->kept : &next);
  if (copy) {
    shrinker->kept = next;
    shrinker->best = copy;
    shrinker->cost = cost;
    shrinker->unbound = unbound;
  }
  return copy != NULL;
}

static Case *fresh_candidate(Shrinker *shrinker) {
  arena_reset(&shrinker->scratch);
  return tree_clone(&shrinker->scratch, shrinker->best);
}

// The failure may show at an earlier statement than the one that it was first seen at.
static void drop_last_statements(Shrinker *shrinker) {
  enum { MOST_AT_ONCE = 4 };
  for (size_t count = 1; count <= MOST_AT_ONCE && count < shrinker->best->n_statements; count++) {
    arena_reset(&shrinker->scratch);
    Case *candidate = tree_shallow(&shrinker->scratch, shrinker->best);
    candidate->n_statements -= count;
    count = accept(shrinker, candidate) ? 0 : count;
  }
}

// Runs of statements, halving their length. Later statements go first, since they hold on to
// the earlier ones.
static bool drop_statements(Shrinker *shrinker) {
  bool progress = false;
  for (size_t run = (shrinker->best->n_statements + 1) / 2; run; run /= 2) {
    for (size_t end = shrinker->best->n_statements; end > run && shrinker->attempts_left;
         end -= run) {
      arena_reset(&shrinker->scratch);
      Case *candidate = tree_shallow(&shrinker->scratch, shrinker->best);
      candidate->n_statements = 0;
      for (size_t i = 0; i < shrinker->best->n_statements; i++) {
        if (i + 1 + run < end || i + 1 >= end)
          PUSH(&shrinker->scratch, candidate, statements, shrinker->best->statements[i]);
      }
      progress |= accept(shrinker, candidate);
    }
  }
  return progress;
}

typedef struct {
  size_t skip;
  void *node;
} Finder;

static bool find_node(void *node, void *context) {
  Finder *finder = context;
  if (!finder->node && finder->skip-- == 0)
    finder->node = node;
  return !finder->node;
}

static void *node_at(const Statement *statement, size_t index) {
  Finder finder = {index, NULL};
  tree_walk(statement, find_node, &finder);
  return finder.node;
}

// Tries the edits of one node until one is accepted.
static bool edit_node(Shrinker *shrinker, size_t statement, size_t index) {
  for (size_t number = 0; shrinker->attempts_left; number++) {
    Case *candidate = fresh_candidate(shrinker);
    if (!apply_edit(&shrinker->scratch, candidate, node_at(candidate->statements[statement], index),
                    number))
      return false;
    shape_fix(&shrinker->scratch, candidate);
    if (accept(shrinker, candidate))
      return true;
  }
  return false;
}

// Parents before children, so that the large cuts come first.
static bool edit_nodes(Shrinker *shrinker) {
  bool progress = false;
  for (size_t statement = shrinker->best->n_statements; statement-- > 0;) {
    for (size_t index = 0; shrinker->attempts_left && statement < shrinker->best->n_statements &&
                           node_at(shrinker->best->statements[statement], index);) {
      bool accepted = edit_node(shrinker, statement, index);
      index += !accepted;
      progress |= accepted;
    }
    if (statement + 1 == shrinker->best->n_statements && progress && drop_statements(shrinker))
      statement = shrinker->best->n_statements - 1;
  }
  return progress;
}

Case *shrink_case(Arena *arena, const Case *script, ShrinkPredicate *still_holds, void *context,
                  size_t max_attempts) {
  Shrinker shrinker = {
      .still_holds = still_holds, .context = context, .attempts_left = max_attempts};
  shrinker.best = tree_clone(&shrinker.kept, script);
  shrinker.cost = cost_of(script);
  shrinker.unbound = count_unbound(&shrinker.scratch, script);
  do {
    drop_statements(&shrinker);
    drop_last_statements(&shrinker);
  } while (edit_nodes(&shrinker));
  Case *result = copy_into(arena, shrinker.best);
  arena_free(&shrinker.kept);
  arena_free(&shrinker.scratch);
  return result ? result : tree_clone(arena, script);
}

Case *case_without_statement(Arena *arena, const Case *script, size_t index) {
  Case *rest = tree_shallow(arena, script);
  REMOVE_AT(arena, rest, statements, index);
  return count_unbound(arena, rest) <= count_unbound(arena, script) ? rest : NULL;
}

Case *case_without_verb(Arena *arena, const Case *script, Verb verb) {
  Case *rest = tree_shallow(arena, script);
  for (size_t i = rest->n_statements - 1; i-- > 0;) {
    if (rest->statements[i]->verb == verb)
      REMOVE_AT(arena, rest, statements, i);
  }
  return rest->n_statements < script->n_statements ? rest : NULL;
}
