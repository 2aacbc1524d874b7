#include "grammar/reduce/shrink_edits.h"

#include "grammar/bind/catalog.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/nodes.h"
#include "grammar/tree/operators.h"

bool is_turn(Editor *editor) {
  return editor->skip-- == 0;
}

// ---- Edits of any node ----

typedef struct {
  Editor *editor;
  void *root;
  void *found;
} Descent;

// The nearest nodes of the root's type, and for an expression their children too.
static bool find_descendant(void *node, void *context) {
  Descent *descent = context;
  if (descent->found)
    return false;
  if (node == descent->root ||
      ((ProtobufCMessage *)node)->descriptor != ((ProtobufCMessage *)descent->root)->descriptor)
    return true;
  if (is_turn(descent->editor))
    descent->found = node;
  return IS_NODE(node, expr) && ((Expr *)node)->op == OP__ROW;
}

static bool hoist_descendant(Editor *editor, void *node) {
  Descent descent = {editor, node, NULL};
  if (IS_NODE(node, expr) || IS_NODE(node, select))
    tree_walk(node, find_descendant, &descent);
  if (descent.found)
    tree_overwrite(node, descent.found);
  return descent.found != NULL;
}

// A long list loses half of its items at a time, before it loses them one by one.
static bool remove_from_field(Editor *editor, void *node, const ProtobufCFieldDescriptor *field) {
  enum { LONG_LIST = 16 };
  size_t count = tree_slots(node, field).count;
  for (size_t run = count; run; run = run > LONG_LIST || run == count ? run / 2 : run > 1) {
    for (size_t first = 0; first < count && first < run * LONG_LIST; first += run) {
      if (!is_turn(editor))
        continue;
      tree_remove(editor->arena, node, field, first, run < count - first ? run : count - first);
      return true;
    }
  }
  return false;
}

static bool simplify_field(Editor *editor, void *node, const ProtobufCFieldDescriptor *field) {
  void *member = (char *)node + field->offset;
  if (field->type == PROTOBUF_C_TYPE_MESSAGE || field->label == PROTOBUF_C_LABEL_REPEATED)
    return remove_from_field(editor, node, field);
  // These say what the node is, and are not options.
  if (same_name(field->name, "verb") || same_name(field->name, "raw") ||
      (same_name(field->name, "name") && !IS_NODE(node, constraint)))
    return false;
  if (field->type == PROTOBUF_C_TYPE_STRING && **(char **)member && is_turn(editor)) {
    *(char **)member = "";
    return true;
  }
  bool is_choice = field->type == PROTOBUF_C_TYPE_BOOL ||
                   (field->type == PROTOBUF_C_TYPE_ENUM && !IS_NODE(node, expr));
  for (int lower = 0; is_choice && lower < *(int *)member; lower++) {
    if (is_turn(editor)) {
      *(int *)member = lower;
      return true;
    }
  }
  return false;
}

// One pragma may have become another.
static void fit_setting(Statement *statement) {
  if (is_setting(statement->verb) && pragma_traits(statement->pragma)->value == TAKES_BOOLEAN)
    statement->setting = statement->setting != 0;
}

static bool simplify_fields(Editor *editor, void *node) {
  const ProtobufCMessageDescriptor *type = ((ProtobufCMessage *)node)->descriptor;
  for (unsigned i = 0; i < type->n_fields; i++) {
    if (!simplify_field(editor, node, &type->fields[i]))
      continue;
    if (IS_NODE(node, statement))
      fit_setting(node);
    return true;
  }
  return false;
}

// ---- Expressions ----

static bool become(Editor *editor, Expr *expr, const Expr *replacement) {
  if (!is_turn(editor))
    return false;
  *expr = *replacement;
  return true;
}

static bool simplify_operator(Editor *editor, Expr *expr) {
  Arena *arena = editor->arena;
  if (expr->n_args >= 2 && is_test(expr->op) && expr->op != OP__AND && expr->op != OP__OR) {
    static const Op plainer[] = {OP__EQ, OP__IS, OP__GE, OP__LE};
    for (size_t i = 0; i < COUNT_OF(plainer); i++) {
      if (become(editor, expr,
                 expr_binary(arena, plainer[i], expr->args[0],
                             expr->args[expr->op == OP__BETWEEN && i == 3 ? 2 : 1])))
        return true;
    }
  }
  if (expr->op == OP__IN_SELECT &&
      become(editor, expr, expr_select(arena, OP__EXISTS, expr->select)))
    return true;
  if (!calls_aggregate_function(expr) && !is_window_call(expr))
    return false;
  Expr *count = expr_call(arena, FN__count, NULL);
  count->call = expr->call;
  if (become(editor, expr, count))
    return true;
  for (size_t i = 0; i == 0 || i < expr->n_args; i++) {
    Expr *max = expr_call(arena, FN__max, expr->n_args ? expr->args[i] : expr_integer(arena, 1));
    max->call = expr->call;
    if (become(editor, expr, max))
      return true;
  }
  return false;
}

// SQLite promises nothing about broken UTF-8, so text is cut between characters.
static size_t half_length(const Expr *literal) {
  size_t length = literal->data.len / 2;
  while (literal->op == OP__TEXT && length && (literal->data.data[length] & 0xc0) == 0x80)
    length--;
  return length;
}

static bool simplify_expr(Editor *editor, Expr *expr) {
  Arena *arena = editor->arena;
  if (become(editor, expr, expr_integer(arena, 1)) ||
      become(editor, expr, expr_integer(arena, 0)) ||
      become(editor, expr, expr_of(arena, OP__NULL)) ||
      become(editor, expr, expr_integer(arena, 2)))
    return true;
  if (DIALECT_KIND->semantics.has_booleans && (become(editor, expr, expr_of(arena, OP__TRUE)) ||
                                               become(editor, expr, expr_of(arena, OP__FALSE))))
    return true;
  if (!is_literal(expr->op) && become(editor, expr, expr_text(arena, "a")))
    return true;
  if (expr->op == OP__COLUMN && is_rowid_name(expr->name))
    return become(editor, expr, expr_column(arena, expr->table, "a"));
  if (expr->data.len > 1 &&
      become(editor, expr, expr_bytes(arena, expr->op, expr->data.data, half_length(expr))))
    return true;
  return simplify_operator(editor, expr);
}

bool apply_edit(Arena *arena, Case *script, void *node, size_t number) {
  Editor editor = {arena, script, number};
  return hoist_descendant(&editor, node) || edit_linked_places(&editor, node) ||
         (IS_NODE(node, expr) && simplify_expr(&editor, node)) || simplify_fields(&editor, node);
}
