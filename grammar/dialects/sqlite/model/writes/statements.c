// Which rows a write takes: lang_insert.html, lang_update.html and lang_delete.html.
#include "grammar/dialects/sqlite/model/writes/writer.h"
#include "grammar/tree/operators.h"

static bool is_virtual(const Object *table) {
  return table->kind != OBJECT_TABLE && table->kind != OBJECT_VIEW;
}

// ---- INSERT ----

static Value *row_of_defaults(Model *model, const Object *table, const Statement *insert) {
  Value *row = copy_of_row(model, table, NULL);
  bool *is_listed = NEW_ARRAY(model->arena, bool, table->columns.n_items + 1);
  FOR_EACH(name, insert->columns, insert->n_columns) {
    if (is_listed[place_of(table, *name)])
      leave_open(model, REASON_UNDOCUMENTED);
    is_listed[place_of(table, *name)] = true;
  }
  for (size_t i = 0; i < table->columns.n_items; i++) {
    if (!is_listed[i] && !table->columns.items[i].is_rowid)
      row[i] = default_of(model, table, i);
  }
  return row;
}

// SQLite may then move the rows as they are stored, each with the rowid that it had.
static bool copies_whole_table(const Query *query) {
  const Core *core = query->origin->cores[0];
  return query->n_arms == 1 && core->n_from == 1 && !core->where && core->n_results == 1 &&
         !core->results[0]->expr;
}

static const size_t *order_of_given(Model *model, const Rows *given) {
  Contents list = {.width = given->width};
  for (size_t i = 0; i < given->count; i++)
    PUSH(model->arena, &list, rows, ((StoredRow){rows_at(given, i)}));
  return some_order_of_rows(model, &list);
}

static void run_insert(Model *model, const Change *change) {
  const Statement *insert = change->command->statement;
  const Query *query = change->command->query;
  bool is_fixed = true;
  Rows given =
      query ? ordered_rows_of_query(model, query, change->outer, &is_fixed) : (Rows){.count = 1};
  const size_t *order = is_fixed ? NULL : order_of_given(model, &given);
  if (query && copies_whole_table(query))
    model->writer->has_chosen_order = model->writer->prediction.has_open_rowids = true;
  for (size_t i = 0; i < given.count; i++) {
    Value *row = row_of_defaults(model, change->table, insert);
    for (size_t j = 0; j < given.width; j++)
      row[place_of(change->table, insert->columns[j])] = rows_at(&given, order ? order[i] : i)[j];
    if (is_virtual(change->table))
      change_virtual_row(model, change, NULL, row);
    else
      insert_row(model, change, row);
  }
}

// ---- UPDATE and DELETE ----

// Every value is computed from the old row. The last assignment to a column counts.
Value *assigned_row(Model *model, Change *change, Assignment *const *assignments, size_t count,
                    const Context *context) {
  const Object *table = change->table;
  Value *row = copy_of_row(model, table, context->rows[0]);
  bool *assigns = NEW_ARRAY(model->arena, bool, table->columns.n_items + 1);
  for (size_t i = 0; i < count; i++) {
    const Value *values = fields_of(model, assignments[i]->value, context);
    for (size_t j = 0; j < assignments[i]->n_columns; j++) {
      const char *name = assignments[i]->columns[j];
      row[place_of(table, name)] = values[j];
      assigns[find_column(table->columns, name) ? place_of(table, name) : table->columns.n_items] =
          true;
    }
  }
  change->assigns = assigns;
  return row;
}

// A table-valued function may read the target, if it stands alone in FROM.
static bool from_reads_target(const Scope *scope) {
  return scope->core->n_from == 1 && is_lateral(scope, scope->core->from[0]);
}

static Contexts rows_for_target(Model *model, const Change *change, const Value *row) {
  Context *target = empty_context(model, change->command->target, change->outer);
  target->rows[0] = row;
  return rows_of_source(model, target->scope->core->from[0], target);
}

// For each row of the target that WHERE keeps, the rows of FROM that it is kept with.
static Groups selected_rows(Model *model, const Change *change) {
  const Scope *scope = change->command->target;
  LegalRows contents = rows_to_read(model, change->table);
  bool reads_target = from_reads_target(scope);
  Contexts shared = reads_target ? (Contexts){0} : joined_rows(model, scope, change->outer);
  Groups selected = {0};
  FOR_EACH(row, contents.rows, contents.n_rows) {
    if (!is_chosen_to_stay(model, row->is_optional))
      continue;
    Contexts others = reads_target ? rows_for_target(model, change, row->values) : shared;
    Contexts matches = {0};
    FOR_EACH(other, others.items, others.n_items) {
      Context *pair = empty_context(model, scope, change->outer);
      memcpy(pair->rows, (*other)->rows, scope->n_ranges * sizeof(const Value *));
      pair->rows[0] = row->values;
      Presence presence = presence_under(model, change->command->statement->write->where, pair);
      if (presence != ABSENT &&
          is_chosen_to_stay(model, presence == OPTIONAL || (*other)->is_optional))
        PUSH(model->arena, &matches, items, pair);
    }
    if (matches.n_items)
      PUSH(model->arena, &selected, items, matches);
  }
  return selected;
}

// With several matches, any one is used.
static void update_selected(Model *model, Change change, Contexts matches) {
  const Write *write = change.command->statement->write;
  size_t width = change.table->columns.n_items + 1;
  Value *new = NULL;
  FOR_EACH(match, matches.items, matches.n_items) {
    Value *row = assigned_row(model, &change, write->assignments, write->n_assignments, *match);
    note_reason(model, new && !are_identical(new, row, width) ? REASON_WRITE_ORDER : REASON_NONE);
    for (size_t i = 0; new && model->exploration &&i < width; i++)
      row[i] = either(model->arena, row[i], new[i]);
    new = row;
  }
  (is_virtual(change.table) ? change_virtual_row : update_row)(model, &change,
                                                               matches.items[0]->rows[0], new);
}

// No page says whether a view's trigger fires for each match, or for one.
static void update_matches(Model *model, const Change *change, Contexts matches) {
  bool is_view = change->table->kind == OBJECT_VIEW;
  if (!is_view || matches.n_items == 1 || make_choice(model, REASON_UNDOCUMENTED, 2)) {
    update_selected(model, *change, matches);
    return;
  }
  const size_t *order = some_order(model, matches.n_items);
  for (size_t i = 0; i < matches.n_items; i++)
    update_selected(model, *change, (Contexts){&matches.items[order[i]], 1});
}

const Value *current_version(Model *model, const Object *table, const Value *row) {
  if (table->kind == OBJECT_VIEW || holds_row(model, table, row))
    return row;
  const Constraint *primary =
      table->has_rowid ? NULL
                       : constraints_of(model, table, CONSTRAINT__KIND__PRIMARY_KEY).items[0];
  Key identity = primary ? (Key){primary->key, primary->n_key} : (Key){0};
  const Value *successor = row_in_the_way(model, table, identity, NULL, row);
  if (successor && is_virtual(table))
    leave_open(model, REASON_WRITE_ORDER);
  note_reason(model, successor ? REASON_WRITE_ORDER : REASON_NONE);
  return is_chosen_to_stay(model, successor) ? successor : NULL;
}

// A constant or an uncorrelated subquery may be evaluated though no row is written.
static void evaluate_on_blank_row(Model *model, const Change *change) {
  const Write *write = change->command->statement->write;
  const Context *blank = empty_context(model, change->command->target, change->outer);
  presence_under(model, write->where, blank);
  FOR_EACH(assignment, write->assignments, write->n_assignments) {
    fields_of(model, (*assignment)->value, blank);
  }
  FOR_EACH(result, write->returning, write->n_returning) {
    evaluate_open(model, (*result)->expr, blank);
  }
}

static void run_update_or_delete(Model *model, const Change *change) {
  Groups selected = selected_rows(model, change);
  Contents list = empty_contents(change->table);
  FOR_EACH(matches, selected.items, selected.n_items) {
    PUSH(model->arena, &list, rows, ((StoredRow){matches->items[0]->rows[0]}));
  }
  const size_t *order = some_order_of_rows(model, &list);
  for (size_t i = 0; i < selected.n_items; i++) {
    Contexts matches = selected.items[order[i]];
    const Value *old = current_version(model, change->table, matches.items[0]->rows[0]);
    if (!old)
      continue;
    // With FROM, the new values have been computed from the row as it was.
    if (old != matches.items[0]->rows[0] && change->command->target->core->n_from)
      leave_open(model, REASON_WRITE_ORDER);
    matches.items[0]->rows[0] = old;
    if (change->command->statement->verb == VERB__UPDATE)
      update_matches(model, change, matches);
    else if (is_virtual(change->table))
      change_virtual_row(model, change, old, NULL);
    else
      delete_row(model, change, old, true);
  }
}

// ---- Any of them ----

// Such a write leaves the rows that the model knows alone, but may fail.
static bool is_beyond_model(const Object *table, const Statement *write) {
  return is_modelled_table(table)
             ? is_command(table, write)
             : table->kind == OBJECT_STATISTICS ||
                   (table->definition && table->definition->verb == VERB__CREATE_VIRTUAL_TABLE);
}

// A command that is NULL is none, and the row is then stored.
static bool spells_its_values(const Statement *insert) {
  const Select *select = insert->select;
  if (!select || select->n_cores > 1 || select->cores[0]->n_rows != 1)
    return false;
  const Row *row = select->cores[0]->rows[0];
  FOR_EACH(value, row->values, row->n_values) {
    if (!is_literal((*value)->op) || (*value)->op == OP__NULL)
      return false;
  }
  return true;
}

static void write_to_target(Model *model, const BodyStatement *command, Conflict conflict,
                            const Context *outer) {
  const Statement *statement = command->statement;
  const Object *table = command->target->ranges[0]->table;
  Prediction *prediction = &model->writer->prediction;
  if (is_modelled_table(table))
    open_target(model, table);
  if (is_virtual(table) && !model->writer->depth)
    prediction->changes = -1;
  if (is_beyond_model(table, statement)) {
    require_cover(model, !is_modelled_table(table) || spells_its_values(statement));
    prediction->may_fail_otherwise = true;
    model->clock++;
    return;
  }
  require_cover(model, is_modelled_table(table) || table->kind == OBJECT_VIEW);
  // A DELETE has no conflict clause to hand on.
  conflict = statement->verb == VERB__DELETE ? CONFLICT__UNSTATED
             : conflict                      ? conflict
                                             : statement->write->conflict;
  const Change change = {table, conflict, NULL, command, outer};
  if (takes_any_row(model))
    evaluate_on_blank_row(model, &change);
  (statement->verb == VERB__INSERT ? run_insert : run_update_or_delete)(model, &change);
}

void perform_command(Model *model, const BodyStatement *command, Conflict conflict,
                     const Context *outer) {
  uint64_t outer_began = model->statement_began;
  model->statement_began = model->clock;
  // A SELECT is there for its RAISE.
  model->settles_at_once = !command->statement;
  if (command->statement)
    write_to_target(model, command, conflict, outer);
  else
    rows_of_query(model, command->query, outer);
  model->settles_at_once = false;
  model->statement_began = outer_began;
}
