// The reducer's edits that change several places at once.
#include "grammar/bind/catalog.h"
#include "grammar/reduce/shrink_edits.h"
#include "grammar/tree/nodes.h"

// ---- Sources, results and tables ----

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
  size_t width = core_width(first);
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

static bool is_about(const Statement *statement, const char *table) {
  return same_name(statement->index ? statement->index->table : statement->name, table);
}

// Another table stands in for this one, which goes with all that was done to it.
static bool merge_table(Editor *editor, const Statement *create) {
  Case *script = editor->script;
  for (size_t i = 0; i < script->n_statements; i++) {
    const Statement *other = script->statements[i];
    if (other == create || other->verb != VERB__CREATE_TABLE || !is_turn(editor))
      continue;
    for (size_t j = script->n_statements - 1; j-- > 0;) {
      if (is_about(script->statements[j], create->name))
        REMOVE_AT(editor->arena, script, statements, j);
    }
    tree_walk(script, retarget, &(Renaming){create->name, other->name});
    return true;
  }
  return false;
}

static bool make_ordinary(Editor *editor, Statement *create) {
  if (create->verb != VERB__CREATE_VIRTUAL_TABLE || !is_turn(editor))
    return false;
  create->verb = VERB__CREATE_TABLE;
  create->table = NODE(editor->arena, table_def);
  for (size_t i = 0; i < create->n_columns; i++) {
    PUSH(editor->arena, create->table, columns, NODE(editor->arena, column_def));
    create->table->columns[i]->name = create->columns[i];
  }
  return true;
}

// The table keeps its rows itself, and its partitions go.
static bool unpartition(Editor *editor, Statement *create) {
  if (!create->table || !create->table->partitioning || !is_turn(editor))
    return false;
  create->table->partitioning = NULL;
  for (size_t i = editor->script->n_statements; i-- > 0;) {
    const TableDef *table = editor->script->statements[i]->table;
    if (table && table->bound && same_name(table->bound->parent, create->name))
      REMOVE_AT(editor->arena, editor->script, statements, i);
  }
  return true;
}

// ---- ALTER ----

static bool undo_renaming(void *node, void *context) {
  const Renaming *renaming = context;
  char **name = IS_NODE(node, statement)   ? &((Statement *)node)->name
                : IS_NODE(node, index_def) ? &((IndexDef *)node)->table
                                           : NULL;
  if (name && same_name(*name, renaming->name))
    *name = renaming->new_name;
  return retarget(node, context);
}

// An INSERT that lists no columns gives a value for each one that is not generated.
static void list_columns(Arena *arena, Statement *insert, const TableDef *table) {
  for (size_t i = 0; i < table->n_columns; i++) {
    if (!column_constraint(table->columns[i], CONSTRAINT__KIND__GENERATED))
      APPEND(arena, insert, columns, table->columns[i]->name);
  }
}

static void create_with_column(Editor *editor, const Statement *alter) {
  TableDef *table = NULL;
  for (Statement **earlier = editor->script->statements; *earlier != alter; earlier++) {
    Statement *statement = *earlier;
    if (!same_name(statement->name, alter->name))
      continue;
    if (statement->verb == VERB__CREATE_TABLE)
      table = statement->table;
    if (table && statement->verb == VERB__INSERT && statement->select && !statement->n_columns)
      list_columns(editor->arena, statement, table);
  }
  if (table)
    APPEND(editor->arena, table, columns, alter->table->columns[0]);
}

static void create_with_new_name(Editor *editor, const Statement *alter) {
  for (Statement **earlier = editor->script->statements; *earlier != alter; earlier++) {
    if (is_about(*earlier, alter->name))
      tree_rename(*earlier, alter->columns[0], alter->new_name);
  }
}

static void create_without_column(Editor *editor, const Statement *alter) {
  for (Statement **earlier = editor->script->statements; *earlier != alter; earlier++) {
    TableDef *table = (*earlier)->verb == VERB__CREATE_TABLE ? (*earlier)->table : NULL;
    for (size_t i = 0; table && same_name((*earlier)->name, alter->name) && i < table->n_columns;
         i++) {
      if (same_name(table->columns[i]->name, alter->columns[0]))
        REMOVE_AT(editor->arena, table, columns, i);
    }
  }
}

// The table is from the start as the ALTER leaves it.
static bool fold_alter(Editor *editor, const Statement *alter) {
  Case *script = editor->script;
  if (!is_turn(editor))
    return false;
  if (alter->verb == VERB__ADD_COLUMN)
    create_with_column(editor, alter);
  else if (alter->verb == VERB__DROP_COLUMN)
    create_without_column(editor, alter);
  else if (alter->verb == VERB__RENAME_COLUMN)
    create_with_new_name(editor, alter);
  else
    tree_walk(script, undo_renaming, &(Renaming){alter->new_name, alter->name});
  for (size_t i = script->n_statements; i-- > 0;) {
    if (script->statements[i] == alter)
      REMOVE_AT(editor->arena, script, statements, i);
  }
  return true;
}

// ---- Repeated expressions ----

typedef struct {
  Arena *arena;
  const Expr *model;
  Expr **items;
  size_t n_items;
} Repeats;

static bool collect_repeat(void *node, void *context) {
  Repeats *repeats = context;
  bool matches =
      IS_NODE(node, expr) && same_but_for_qualifiers(repeats->arena, node, repeats->model);
  if (matches)
    PUSH(repeats->arena, repeats, items, node);
  return !matches;
}

// An index serves an expression only while the two are alike. So all copies give way together:
// to 1, to one of their operands, or to that operand plus 0.
static bool simplify_repeats(Editor *editor, const Expr *expr) {
  Arena *arena = editor->arena;
  Repeats repeats = {arena, expr};
  if (expr->n_args)
    tree_walk(editor->script, collect_repeat, &repeats);
  for (size_t way = 0; repeats.n_items > 1 && way <= 2 * expr->n_args; way++) {
    if (!is_turn(editor))
      continue;
    FOR_EACH(copy, repeats.items, repeats.n_items) {
      Expr *plainer = way ? (*copy)->args[(way - 1) / 2] : expr_integer(arena, 1);
      **copy = way && way % 2 == 0 ? *expr_binary(arena, OP__ADD, plainer, expr_integer(arena, 0))
                                   : *plainer;
    }
    return true;
  }
  return false;
}

bool edit_linked_places(Editor *editor, void *node) {
  if (IS_NODE(node, expr))
    return narrow_rows(editor, node) || simplify_repeats(editor, node);
  if (IS_NODE(node, select))
    return narrow_select(editor, node);
  if (IS_NODE(node, core))
    return simplify_from(editor, node);
  if (IS_NODE(node, source))
    return simplify_source(editor, node);
  if (!IS_NODE(node, statement))
    return false;
  const Statement *statement = node;
  if (statement->verb == VERB__RENAME_TABLE || statement->verb == VERB__RENAME_COLUMN ||
      statement->verb == VERB__ADD_COLUMN || statement->verb == VERB__DROP_COLUMN)
    return fold_alter(editor, statement);
  if (!verb_traits(statement->verb)->creates_table)
    return false;
  return merge_table(editor, statement) || make_ordinary(editor, node) ||
         unpartition(editor, node) || (statement->table && narrow_table(editor, statement));
}
