// What happens to one row, in the order of foreignkeys.html, "ON DELETE and ON UPDATE Actions":
// BEFORE triggers, constraints, the change, foreign key actions, AFTER triggers.
#include "grammar/dialects/sqlite/model/writes/writer.h"

static bool is_own(const Model *model, const Change *change) {
  return change->command && !model->writer->depth;
}

static Context *context_of_row(Model *model, const Change *change, const Value *row) {
  Context *context = empty_context(model, change->command->target, change->outer);
  context->rows[0] = row;
  return context;
}

// lang_returning.html, and changes() in lang_corefunc.html: only the statement's own rows count.
static void report_row(Model *model, const Change *change, const Value *row) {
  if (!is_own(model, change))
    return;
  const Write *write = change->command->statement->write;
  model->writer->prediction.changes += change->table->kind == OBJECT_TABLE;
  FOR_EACH(result, write->returning, write->n_returning) {
    Value value = evaluate_open(model, (*result)->expr, context_of_row(model, change, row));
    PUSH(model->arena, &model->writer->returned, values, value);
  }
}

// Returns whether there is more to do.
static bool begin_change(Model *model, const Change *change, const Value *old, const Value *new) {
  if (!fire_triggers(model, change, TRIGGER_DEF__TIME__BEFORE, old, new))
    return false;
  if (change->table->kind == OBJECT_VIEW)
    report_row(model, change, new ? new : old);
  return change->table->kind != OBJECT_VIEW;
}

// lang_createtrigger.html, "Cautions On The Use Of BEFORE triggers"
static bool is_still_there(Model *model, const Change *change, const Value *old) {
  bool is_there = holds_row(model, change->table, old);
  if (!is_there)
    leave_open(model, REASON_WRITE_ORDER);
  return is_there;
}

static void make_change(Model *model, const Change *change, const Value *old, const Value *new) {
  replace_row(model, change->table, old, new);
  if (old)
    act_on_children(model, change->table, old, new);
  report_row(model, change, new ? new : old);
}

static void require_integer_rowid(Model *model, const Object *table, const Value *row) {
  if (table->has_rowid && row[table->columns.n_items].type != VALUE_INTEGER)
    fail_statement(model, CONFLICT__OR_ABORT, "a rowid is not an integer");
}

void delete_row(Model *model, const Change *change, const Value *old, bool fires_triggers) {
  if ((fires_triggers && !begin_change(model, change, old, NULL)) ||
      !is_still_there(model, change, old))
    return;
  make_change(model, change, old, NULL);
  if (fires_triggers)
    fire_triggers(model, change, TRIGGER_DEF__TIME__AFTER, old, NULL);
}

void update_row(Model *model, const Change *change, const Value *old, Value *new) {
  const Object *table = change->table;
  complete_row(model, table, new);
  require_integer_rowid(model, table, new);
  if (!begin_change(model, change, old, new) || !is_still_there(model, change, old) ||
      !passes_own_constraints(model, change, old, new))
    return;
  model->writer->may_show_order |= moves_in_a_key(model, table, old, new);
  if (!resolve_clashes(model, change, clashes_of(model, table, old, new), old, new) ||
      !is_still_there(model, change, old))
    return;
  make_change(model, change, old, new);
  fire_triggers(model, change, TRIGGER_DEF__TIME__AFTER, old, new);
}

// ---- INSERT ----

// lang_upsert.html: the UPDATE is always OR ABORT.
static void update_instead(Model *model, const Change *insert, const Upsert *upsert,
                           const Value *old, const Value *excluded) {
  Context *context = context_of_row(model, insert, old);
  context->rows[1] = excluded;
  if (!upsert->n_assignments || !keeps(model, upsert->where, context))
    return;
  Change update = *insert;
  update.conflict = CONFLICT__OR_ABORT;
  Value *new = assigned_row(model, &update, upsert->assignments, upsert->n_assignments, context);
  update_row(model, &update, old, new);
}

// The first clause that takes up a clash is the only one to run.
static bool is_upserted(Model *model, const Change *change, Clashes clashes, const Value *new) {
  const Write *write = change->command->statement->write;
  for (size_t i = 0; clashes.n_items && i < write->n_upserts; i++) {
    const Clash *clash = clash_for_upsert(model, change->table, write->upserts[i], clashes);
    if (clash) {
      update_instead(model, change, write->upserts[i], clash->row, new);
      return true;
    }
  }
  return false;
}

// autoinc.html allows a gap after a row that is not inserted, and this leaves one.
static void give_rowid(Model *model, const Object *table, Value *row) {
  const Value *rowid = &row[table->columns.n_items];
  if (table->has_rowid && is_null(*rowid)) {
    row[place_of_rowid(table)] = next_rowid(model, table);
    complete_row(model, table, row);
  }
  require_integer_rowid(model, table, row);
  Contents *contents = &open_target(model, table)->now;
  if (has_autoincrement(table) && rowid->integer > contents->sequence)
    contents->sequence = rowid->integer;
}

void insert_row(Model *model, const Change *change, Value *new) {
  const Object *table = change->table;
  complete_row(model, table, new);
  if (!is_null(new[table->columns.n_items]))
    require_integer_rowid(model, table, new);
  if (!begin_change(model, change, NULL, new))
    return;
  give_rowid(model, table, new);
  if (!passes_own_constraints(model, change, NULL, new))
    return;
  Clashes clashes = clashes_of(model, table, NULL, new);
  if (is_upserted(model, change, clashes, new) ||
      !resolve_clashes(model, change, clashes, NULL, new))
    return;
  make_change(model, change, NULL, new);
  fire_triggers(model, change, TRIGGER_DEF__TIME__AFTER, NULL, new);
}
