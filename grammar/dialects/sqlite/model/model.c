// The model's way in and out: what it covers, its budget, and what it gets from its host.
#include "grammar/dialects/sqlite/model/model_parts.h"
#include "grammar/dialects/sqlite/modules.h"
#include "grammar/tree/collations.h"

// Asking the host is like compiling a query.
enum { STEPS_TO_BORROW = 100 };

Model *new_model(Arena *arena, const ModelHost *host, Exploration *exploration) {
  Model *model = NEW(arena, Model);
  model->arena = arena;
  model->host = host;
  model->exploration = exploration;
  model->random = (Random){exploration ? exploration->sample : 0};
  return model;
}

_Noreturn void model_stop(Model *model, ModelEnd end) {
  model->answer.end = end;
  longjmp(model->escape, 1);
}

bool has_own_functions(const Model *model) {
  const Vocabulary *vocabulary = model->host->dialect.vocabulary;
  return vocabulary && vocabulary->replaces_core;
}

// ---- What it covers ----

void require_cover(Model *model, bool is_covered) {
  if (!is_covered)
    model_stop(model, MODEL_DOES_NOT_COVER);
}

// SQLite's own can be borrowed on the same rows. A sliding frame would take another path in them.
static bool covers_unlisted_aggregate(const Model *model, const Expr *call) {
  const Vocabulary *vocabulary = model->host->dialect.vocabulary;
  return vocabulary && !vocabulary->has_extensions && !is_window_call(call);
}

static bool covers_expr(const Model *model, const Typed *node) {
  const Expr *expr = &node->expr;
  bool is_unknown_aggregate = expr->op == OP__CALL && expr->fn == FN__unlisted_aggregate &&
                              !covers_unlisted_aggregate(model, expr);
  bool is_unknown_call =
      expr->op == OP__MATCH || (expr->op == OP__CALL && expr->fn == FN__unlisted_function);
  return (!is_unknown_call || is_modelled_search(expr)) && !is_unknown_aggregate &&
         !is_unlisted_collation(node->type.collation);
}

// A hidden column may be searched, or be another name for the rowid.
static bool covers_hidden_columns(const Bound *bound) {
  size_t unexplained = 0;
  FOR_EACH(node, bound->exprs, bound->n_exprs) {
    const Column *column = (*node)->column;
    const Object *table = column && column->hidden ? (*node)->range->table : NULL;
    unexplained += table && column != table->columns.items + place_of_rowid(table);
    if (is_modelled_search(&(*node)->expr))
      unexplained -= typed((*node)->expr.args[0])->column->hidden;
  }
  return !unexplained;
}

static bool covers_range(const Range *range) {
  FOR_EACH(column, range->columns.items, range->columns.n_items) {
    if (is_unlisted_collation(column->type.collation))
      return false;
  }
  return !range->table || !range->table->is_reflective;
}

void require_cover_of(Model *model, const Bound *bound) {
  require_cover(model, !bound->error.kind && !bound->has_side_effects &&
                           (!bound->has_table_arguments || covers_hidden_columns(bound)));
  for (size_t i = 0; i < bound->n_exprs; i++)
    require_cover(model, covers_expr(model, bound->exprs[i]));
  for (size_t i = 0; i < bound->n_ranges; i++)
    require_cover(model, covers_range(bound->ranges[i]));
  // Which of two joins a merged column comes from is known only by its name.
  for (size_t i = 0; i < bound->n_scopes; i++) {
    const Scope *scope = bound->scopes[i];
    bool is_plain = true;
    bool merges = scope->reads_merged_column;
    FOR_EACH(term, scope->using_terms, scope->n_using_terms) {
      merges |= !term->left || !term->right;
    }
    FOR_EACH(source, scope->core->from, scope->core->n_from) {
      is_plain &= !(*source)->n_nested;
    }
    require_cover(model, !merges || is_plain);
  }
}

// ---- Tables ----

bool is_modelled_table(const Object *table) {
  return table->kind == OBJECT_TABLE || module_options(table).kind;
}

size_t place_of_rowid(const Object *table) {
  ModuleKind kind = table->kind == OBJECT_TABLE ? NO_MODULE : module_options(table).kind;
  if (kind == REAL_RTREE || kind == INTEGER_RTREE)
    return 0;
  const Column *column = table->columns.items;
  size_t place = 0;
  while (place < table->columns.n_items && !column[place].is_rowid &&
         !(kind == FTS4 && column[place].hidden && same_name(column[place].name, "docid")))
    place++;
  return place;
}

OpenTable *open_table(Model *model, const Object *table) {
  FOR_EACH(open, model->tables, model->n_tables) {
    if ((*open)->table == table)
      return *open;
  }
  const Contents *contents = model->host->contents_of(model->host->context, table);
  if (!contents)
    model_stop(model, MODEL_OVER_BUDGET);
  OpenTable open = {table, contents, *contents};
  PUSH(model->arena, model, tables, arena_copy(model->arena, &open, sizeof open));
  return model->tables[model->n_tables - 1];
}

static LegalRows rows_of_view(Model *model, const Object *view) {
  Arena *arena = model->arena;
  const Bound *bound =
      bind_select(arena, model->host->catalog, model->host->dialect,
                  select_all_from(arena, source_of_table(arena, model->host->catalog, view)));
  require_cover_of(model, bound);
  LegalRows rows = rows_of_query(model, bound->query, NULL);
  require_cover(model, rows.width == view->columns.n_items);
  for (size_t i = 0; i < rows.n_rows; i++) {
    Value *row = NEW_ARRAY(arena, Value, rows.width + 1);
    rows.rows[i].values = memcpy(row, rows.rows[i].values, rows.width * sizeof *row);
  }
  return rows;
}

static void add_stored_rows(Model *model, LegalRows *all, const StoredRow *rows, size_t count,
                            bool are_optional) {
  FOR_EACH(row, rows, count) {
    PUSH(model->arena, all, rows, ((LegalRow){row->values, are_optional}));
  }
}

// Its module may read any table by a query of its own, as an index of external content does.
static bool takes_rows_from_elsewhere(const Object *table) {
  return !is_modelled_table(table) && table->definition &&
         table->definition->verb == VERB__CREATE_VIRTUAL_TABLE;
}

// isolation.html: whether a statement sees what is written while it runs is undefined.
LegalRows rows_to_read(Model *model, const Object *table) {
  if (table->kind == OBJECT_VIEW)
    return rows_of_view(model, table);
  const OpenTable *open = open_table(model, table);
  require_cover(model, is_modelled_table(table) || !model->clock);
  if (model->writer && takes_rows_from_elsewhere(table))
    leave_open(model, REASON_WRITE_ORDER);
  bool has_changed = open->changed_at > model->statement_began;
  note_reason(model, has_changed ? REASON_WRITE_ORDER : REASON_NONE);
  LegalRows rows = {open->now.width};
  add_stored_rows(model, &rows, open->now.rows, open->now.n_rows,
                  has_changed && model->exploration);
  add_stored_rows(model, &rows, open->former_rows, has_changed ? open->n_former_rows : 0, true);
  return rows;
}

// ---- Borrowing ----

// Whether its bytes are read in the database's encoding depends on where it came from. An engine
// that keeps all text valid changes them as it reads them, and only SQLite must stop at a NUL.
static bool may_read_otherwise(const Model *model, Value blob) {
  const Dialect *dialect = &model->host->dialect;
  return model->host->settings.encoding != ENCODING_UTF8 ||
         (!dialect_has(dialect, FEATURE_MALFORMED_TEXT) &&
          !is_valid_utf8(blob.bytes, blob.length)) ||
         (!dialect_has(dialect, FEATURE_INCIDENTAL_VALUES) && memchr(blob.bytes, 0, blob.length));
}

Expr *parameter_for(Model *model, Rows *parameters, Value value) {
  if (value.type == VALUE_BLOB && may_read_otherwise(model, value))
    leave_open(model, REASON_MALFORMED_TEXT);
  parameters->values =
      arena_grow(model->arena, parameters->values, parameters->width, sizeof value);
  parameters->values[parameters->width++] = noting_nul(model, value);
  parameters->count = 1;
  Expr *parameter = expr_of(model->arena, OP__PARAMETER);
  parameter->name = arena_numbered(model->arena, "?", parameters->width);
  return parameter;
}

Rows borrow_rows(Model *model, const Select *select, Rows parameters) {
  ModelAnswer *answer = &model->answer;
  answer->is_borrowed = true;
  spend(model, 1 + answer->n_borrowed_calls / 4);
  FOR_EACH(borrowed, answer->borrowed_calls, answer->n_borrowed_calls) {
    if (rows_same_sequence(&borrowed->parameters, &parameters) &&
        tree_equal(borrowed->select, select))
      return borrowed->rows;
  }
  spend(model, STEPS_TO_BORROW);
  BorrowedCall borrowed = {select, parameters};
  if (!model->host->run(model->host->context, select, &parameters, &borrowed.rows)) {
    // It may have failed only for being out of its place, so the statement need not.
    raise_error(model,
                errors_in_tree(select) | (select->cores[0]->n_from ? errors_like(ERROR_JSON)
                                                                   : errors_like(ERROR_OTHER)));
    leave_open(model, REASON_ERROR);
    return (Rows){0};
  }
  PUSH(model->arena, answer, borrowed_calls, borrowed);
  return borrowed.rows;
}

static bool is_jsonb_call(const void *node) {
  const Expr *call = node;
  if (!IS_NODE(node, expr) || call->op != OP__CALL)
    return false;
  const char *name = function_has(call->fn, FN_IS_UNLISTED) ? call->name : ENUM_NAME(fn, call->fn);
  return strncasecmp(name, "jsonb", strlen("jsonb")) == 0;
}

// json1.html: JSONB is an opaque blob. One value has many encodings, and releases differ in whether
// an aggregate of no rows gives any.
static bool is_private_to_sqlite(const Model *model, const Expr *expr, Value value) {
  return !dialect_has(&model->host->dialect, FEATURE_JSON_INTERNALS) &&
         (value.type == VALUE_BLOB || expr->op == OP__SUBQUERY) && tree_any(expr, is_jsonb_call);
}

Value borrow(Model *model, const Expr *expr, Rows parameters) {
  Core *core = NODE(model->arena, core);
  core_add_result(model->arena, core, expr, "");
  Rows rows = borrow_rows(model, select_of(model->arena, core), parameters);
  if (rows.count && is_private_to_sqlite(model, expr, rows.values[0]))
    leave_open(model, REASON_UNDOCUMENTED);
  return rows.count ? passing_invalid_text(model, rows.values[0]) : NULL_VALUE;
}

Value borrow_cast(Model *model, Value value, const char *type) {
  Rows parameters = {0};
  const Expr *cast = expr_cast(model->arena, parameter_for(model, &parameters, value), type);
  return borrow(model, cast, parameters);
}

Value borrow_checked_cast(Model *model, Value value, const char *type) {
  bool was_borrowed = model->answer.is_borrowed;
  Value result = borrow_cast(model, value, type);
  model->answer.is_borrowed = was_borrowed;
  return result;
}

Value borrow_with(Model *model, const Expr *expr, const Value *values) {
  Rows parameters = {0};
  Expr *copy = tree_shallow(model->arena, expr);
  copy->args = NEW_ARRAY(model->arena, Expr *, expr->n_args);
  for (size_t i = 0; i < expr->n_args; i++)
    copy->args[i] = parameter_for(model, &parameters, values[i]);
  return borrow(model, copy, parameters);
}

// ---- A whole query ----

ModelAnswer model_answer(Arena *arena, const ModelHost *host, const Bound *bound,
                         Exploration *exploration) {
  Model *model = new_model(arena, host, exploration);
  if (!setjmp(model->escape)) {
    require_cover_of(model, bound);
    if (exploration)
      model->answer.legal = rows_of_query(model, bound->query, NULL);
    else
      model->answer.rows = ordered_rows_of_query(model, bound->query, NULL, NULL);
  }
  return model->answer;
}
