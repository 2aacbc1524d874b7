#include "grammar/shrink_edits.h"

#include "grammar/catalog.h"
#include "grammar/functions.h"
#include "grammar/nodes.h"
#include "grammar/operators.h"

typedef struct {
  Arena *arena;
  Case *script;
  // How many edits are still to be passed over.
  size_t skip;
} Editor;

// Each possible edit asks this, and is made if it is the wanted one.
static bool is_turn(Editor *editor) {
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

static bool simplify_fields(Editor *editor, void *node) {
  const ProtobufCMessageDescriptor *type = ((ProtobufCMessage *)node)->descriptor;
  for (unsigned i = 0; i < type->n_fields; i++) {
    if (simplify_field(editor, node, &type->fields[i]))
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
  if (expr->n_args >= 2 && expr->op >= OP__LT && expr->op <= OP__IN_LIST && expr->op != OP__AND &&
      expr->op != OP__OR) {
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
  Expr *max = expr_call(arena, FN__max, expr->n_args ? expr->args[0] : expr_integer(arena, 1));
  count->call = max->call = expr->call;
  return become(editor, expr, count) || become(editor, expr, max);
}

static bool simplify_expr(Editor *editor, Expr *expr) {
  Arena *arena = editor->arena;
  if (become(editor, expr, expr_integer(arena, 1)) ||
      become(editor, expr, expr_integer(arena, 0)) ||
      become(editor, expr, expr_of(arena, OP__NULL)) ||
      become(editor, expr, expr_integer(arena, 2)))
    return true;
  if (!is_literal(expr->op) && become(editor, expr, expr_text(arena, "a")))
    return true;
  if (expr->op == OP__COLUMN && is_rowid_name(expr->name))
    return become(editor, expr, expr_column(arena, expr->table, "a"));
  if (expr->data.len > 1 &&
      become(editor, expr, expr_bytes(arena, expr->op, expr->data.data, expr->data.len / 2)))
    return true;
  return simplify_operator(editor, expr);
}

// ---- Edits that change several places at once ----

typedef struct {
  const char *name;
  char *new_name;
} Renaming;

static bool requalify(void *node, void *context) {
  const Renaming *renaming = context;
  if (IS_NODE(node, expr) && same_name(((Expr *)node)->table, renaming->name))
    ((Expr *)node)->table = renaming->new_name;
  return true;
}

static bool blank_columns(void *node, void *qualifier) {
  Expr *expr = node;
  if (IS_NODE(node, expr) && expr->op == OP__COLUMN && same_name(expr->table, qualifier)) {
    *expr = (Expr)EXPR__INIT;
    expr->op = OP__INTEGER;
    expr->integer = 1;
  }
  return true;
}

static char *qualifier_of(const Source *source) {
  return *source->alias ? source->alias : source->name;
}

static Statement *statement_holding(const Editor *editor, const void *node) {
  size_t i = editor->script->n_statements - 1;
  while (i && !tree_contains(editor->script->statements[i], node))
    i--;
  return editor->script->statements[i];
}

// A source goes, with 1 for its columns; or the arm takes over the FROM of its subquery.
static bool simplify_from(Editor *editor, Core *core) {
  for (size_t i = 0; i < core->n_from; i++) {
    Source *source = core->from[i];
    if (is_turn(editor)) {
      tree_walk(statement_holding(editor, core), blank_columns, qualifier_of(source));
      REMOVE_AT(editor->arena, core, from, i);
      return true;
    }
    if (source->on && is_turn(editor)) {
      core->where = expr_joined(editor->arena, OP__AND, core->where, source->on);
      source->on = NULL;
      source->join = JOIN__COMMA;
      return true;
    }
    if (source->n_nested && is_turn(editor)) {
      source->nested[0]->join = source->join;
      REMOVE_AT(editor->arena, core, from, i);
      for (size_t j = 0; j < source->n_nested; j++)
        INSERT_AT(editor->arena, core, from, i + j, source->nested[j]);
      return true;
    }
  }
  return false;
}

static bool take_relation(Editor *editor, Source *source, const Source *relation) {
  if (!is_turn(editor))
    return false;
  source->alias = qualifier_of(source);
  source->name = relation->name;
  source->select = relation->select;
  source->n_nested = source->n_arguments = 0;
  return true;
}

typedef struct {
  Editor *editor;
  Source *source;
  bool done;
} Inlining;

static bool inline_definition(void *node, void *context) {
  Inlining *inlining = context;
  const Statement *view =
      IS_NODE(node, statement) && ((Statement *)node)->verb == VERB__CREATE_VIEW ? node : NULL;
  const Cte *cte = IS_NODE(node, cte) && !tree_contains(node, inlining->source) ? node : NULL;
  if (!inlining->done && (view || cte) &&
      same_name(view ? view->name : cte->name, inlining->source->name)) {
    Select **select = view ? &((Statement *)view)->select : &((Cte *)cte)->select;
    inlining->done = take_relation(inlining->editor, inlining->source,
                                   source_of(inlining->editor->arena, *select, ""));
    if (inlining->done)
      *select = NULL;
  }
  return !inlining->done;
}

// A view or CTE gives up its query to the one place that uses it, and is then dropped.
static bool inline_view(Editor *editor, Source *source) {
  Inlining inlining = {editor, source, false};
  tree_walk(editor->script, inline_definition, &inlining);
  for (size_t i = 0; inlining.done && i < editor->script->n_statements; i++) {
    if (editor->script->statements[i]->verb == VERB__CREATE_VIEW &&
        !editor->script->statements[i]->select)
      REMOVE_AT(editor->arena, editor->script, statements, i);
  }
  return inlining.done;
}

// A source becomes a table, which may then be the only one left.
static bool simplify_source(Editor *editor, Source *source) {
  const Core *inner = source->select ? source->select->cores[0] : NULL;
  for (size_t i = 0; inner && i < inner->n_from; i++) {
    if (take_relation(editor, source, inner->from[i]))
      return true;
  }
  for (size_t i = 0; i < source->n_nested; i++) {
    if (take_relation(editor, source, source->nested[i])) {
      source->alias = source->nested[i]->alias;
      return true;
    }
  }
  if (*source->alias && *source->name && is_turn(editor)) {
    tree_walk(statement_holding(editor, source), requalify,
              &(Renaming){source->alias, source->name});
    source->alias = "";
    return true;
  }
  return *source->name && inline_view(editor, source);
}

static void remove_result(Arena *arena, Select *select, size_t index) {
  for (size_t i = 0; i < select->n_cores; i++) {
    Core *core = select->cores[i];
    if (index < core->n_results)
      REMOVE_AT(arena, core, results, index);
    for (size_t j = 0; j < core->n_rows; j++) {
      if (index < core->rows[j]->n_values)
        REMOVE_AT(arena, core->rows[j], values, index);
    }
  }
}

static bool narrow_select(Editor *editor, Select *select) {
  const Core *first = select->cores[0];
  size_t width = first->n_rows ? first->rows[0]->n_values : first->n_results;
  for (size_t i = 0; width > 1 && (select->n_cores > 1 || first->n_rows) && i < width; i++) {
    if (is_turn(editor)) {
      remove_result(editor->arena, select, i);
      return true;
    }
  }
  return false;
}

// Both sides of a row-value comparison lose the same field.
static bool narrow_rows(Editor *editor, Expr *expr) {
  for (size_t field = 0;
       expr->n_args && expr->args[0]->op == OP__ROW && field < expr->args[0]->n_args; field++) {
    if (!is_turn(editor))
      continue;
    for (size_t i = 0; i < expr->n_args; i++) {
      Expr *row = expr->args[i];
      if (row->op == OP__ROW && field < row->n_args)
        REMOVE_AT(editor->arena, row, args, field);
      if (row->op == OP__ROW && row->n_args == 1)
        *row = *row->args[0];
      else if (row->op == OP__SUBQUERY)
        remove_result(editor->arena, row->select, field);
    }
    if (expr->select)
      remove_result(editor->arena, expr->select, field);
    return true;
  }
  return false;
}

static void remove_inserted_value(Arena *arena, Statement *insert, const char *column,
                                  size_t position) {
  bool listed = insert->n_columns > 0;
  for (size_t i = 0; listed && i <= insert->n_columns; i++) {
    if (i == insert->n_columns)
      return;
    if (same_name(insert->columns[i], column)) {
      REMOVE_AT(arena, insert, columns, i);
      position = i;
      break;
    }
  }
  remove_result(arena, insert->select, position);
}

// A column goes, and its value goes from every INSERT.
static bool narrow_table(Editor *editor, const Statement *create) {
  TableDef *table = create->table;
  for (size_t i = 0, position = 0; table->n_columns > 1 && i < table->n_columns; i++) {
    if (column_constraint(table->columns[i], CONSTRAINT__KIND__GENERATED))
      continue;
    if (!is_turn(editor)) {
      position++;
      continue;
    }
    for (size_t j = 0; j < editor->script->n_statements; j++) {
      Statement *insert = editor->script->statements[j];
      if (insert->verb == VERB__INSERT && insert->select && same_name(insert->name, create->name))
        remove_inserted_value(editor->arena, insert, table->columns[i]->name, position);
    }
    REMOVE_AT(editor->arena, table, columns, i);
    return true;
  }
  return false;
}

static bool retarget(void *node, void *context) {
  const Renaming *renaming = context;
  Source *source = node;
  if (IS_NODE(node, source) && same_name(source->name, renaming->name)) {
    source->alias = qualifier_of(source);
    source->name = renaming->new_name;
  }
  return true;
}

// Another table stands in for this one, which goes with all that was done to it.
static bool merge_table(Editor *editor, const Statement *create) {
  Case *script = editor->script;
  for (size_t i = 0; i < script->n_statements; i++) {
    const Statement *other = script->statements[i];
    if (other == create || other->verb != VERB__CREATE_TABLE || !is_turn(editor))
      continue;
    for (size_t j = script->n_statements - 1; j-- > 0;) {
      const Statement *statement = script->statements[j];
      if (same_name(statement->index ? statement->index->table : statement->name, create->name))
        REMOVE_AT(editor->arena, script, statements, j);
    }
    tree_walk(script, retarget, &(Renaming){create->name, other->name});
    return true;
  }
  return false;
}

static bool edit_by_type(Editor *editor, void *node) {
  if (IS_NODE(node, expr))
    return narrow_rows(editor, node) || simplify_expr(editor, node);
  if (IS_NODE(node, select))
    return narrow_select(editor, node);
  if (IS_NODE(node, core))
    return simplify_from(editor, node);
  if (IS_NODE(node, source))
    return simplify_source(editor, node);
  const Statement *create = node;
  if (!IS_NODE(node, statement) || create->verb < VERB__CREATE_TABLE ||
      create->verb > VERB__CREATE_VIRTUAL_TABLE)
    return false;
  return merge_table(editor, create) || (create->table && narrow_table(editor, create));
}

bool apply_edit(Arena *arena, Case *script, void *node, size_t number) {
  Editor editor = {arena, script, number};
  return hoist_descendant(&editor, node) || edit_by_type(&editor, node) ||
         simplify_fields(&editor, node);
}
