// lang_createtrigger.html
#include "grammar/dialects/sqlite/model/writes/writer.h"

// A trigger that is running.
struct Firing {
  const Firing *outer;
  const Object *trigger;
  jmp_buf on_ignore;
};

_Noreturn void raise_from_trigger(Model *model, const Expr *raise) {
  if (raise->conflict == CONFLICT__OR_IGNORE)
    longjmp(((Firing *)model->writer->firing)->on_ignore, 1);
  fail_statement(model, raise->conflict, "a trigger raises an error");
}

// Those that are a result, or a branch of a CASE that is.
static size_t count_plain_raises(const Expr *expr) {
  size_t count = expr->op == OP__RAISE;
  size_t first = expr->op == OP__CASE_OF;
  for (size_t i = first; (first || expr->op == OP__CASE) && i < expr->n_args; i++) {
    if ((i - first) % 2 || i + 1 == expr->n_args)
      count += count_plain_raises(expr->args[i]);
  }
  return count;
}

// Anywhere else, SQLite may or may not evaluate a RAISE.
static bool raises_plainly(const Bound *bound) {
  size_t others = 0;
  FOR_EACH(node, bound->exprs, bound->n_exprs) {
    others += (*node)->expr.op == OP__RAISE;
  }
  FOR_EACH(command, bound->body, bound->n_body) {
    const Select *select = command->statement ? NULL : command->query->select;
    if (select && select->n_cores == 1 && select->cores[0]->n_results == 1 && !select->limit)
      others -= count_plain_raises(select->cores[0]->results[0]->expr);
  }
  return !others;
}

const Bound *binding_of_trigger(Model *model, const Object *trigger) {
  Writer *writer = model->writer;
  FOR_EACH(binding, writer->bindings, writer->n_bindings) {
    if (binding->origin == trigger)
      return binding->bound;
  }
  Statement *create = tree_shallow(model->arena, trigger->definition);
  create->conditional = true;
  create->schema = trigger->schema;
  const Bound *bound = bind_statement(model->arena, writer->catalog, model->host->dialect, create);
  require_cover_of(model, bound);
  require_cover(model, belongs_to(trigger, OBJECT_TRIGGER, bound->target->ranges[0]->table));
  PUSH(model->arena, writer, bindings, ((Binding){trigger, bound}));
  return bound;
}

// Before a row is inserted, the rowid that it will get is undefined. A generated column can read it
// only as an INTEGER PRIMARY KEY.
static const Value *with_early_rowid(Model *model, const Bound *bound, const Object *table,
                                     const Value *new) {
  bool is_named = place_of_rowid(table) < table->columns.n_items;
  FOR_EACH(node, bound->exprs, bound->n_exprs) {
    const Column *column = (*node)->column;
    if ((*node)->range && (*node)->range->scope == bound->target &&
        (!column || column->is_rowid || (is_named && column->is_generated)))
      note_reason(model, REASON_UNDOCUMENTED);
  }
  Value *row = copy_of_row(model, table, new);
  for (size_t i = 0; model->exploration && i <= table->columns.n_items; i++) {
    if (i == table->columns.n_items || i == place_of_rowid(table))
      row[i] = any_number();
    else if (is_named && table->columns.items[i].is_generated)
      row[i] = any_value();
  }
  return row;
}

static void run_body(Model *model, const Bound *bound, const Change *change, const Value *old,
                     const Value *new) {
  const Value *rows[] = {new ? new : old, old};
  const Context context = {NULL, bound->target, rows};
  if (!raises_plainly(bound))
    leave_open(model, REASON_UNDOCUMENTED);
  if (!old && change->table->has_rowid && is_null(new[change->table->columns.n_items]))
    rows[0] = with_early_rowid(model, bound, change->table, new);
  model->statement_began = model->clock;
  if (!keeps(model, bound->when, &context))
    return;
  FOR_EACH(command, bound->body, bound->n_body) {
    perform_command(model, command, change->conflict, &context);
  }
}

static bool fire(Model *model, const Object *trigger, const Change *change, const Value *old,
                 const Value *new) {
  Writer *writer = model->writer;
  const unsigned depth = writer->depth;
  const uint64_t began = model->statement_began;
  Firing firing = {writer->firing, trigger};
  writer->firing = &firing;
  descend(model);
  writer->may_show_order = true;
  volatile bool has_ended = false;
  if (!setjmp(firing.on_ignore)) {
    run_body(model, binding_of_trigger(model, trigger), change, old, new);
    has_ended = true;
  }
  writer->firing = firing.outer;
  writer->depth = depth;
  model->settles_at_once = false;
  model->statement_began = began;
  return has_ended;
}

static bool watches_a_column(const Statement *create, const Change *change) {
  FOR_EACH(name, create->columns, create->n_columns) {
    const Column *column = find_column(change->table->columns, *name);
    if (column ? change->assigns[column - change->table->columns.items]
               : is_rowid_name(*name) && change->assigns[change->table->columns.n_items])
      return true;
  }
  return !create->n_columns;
}

// pragma.html, "recursive_triggers"
static bool may_start(const Model *model, const Object *trigger) {
  const Firing *running = model->writer->firing;
  while (running && running->trigger != trigger)
    running = running->outer;
  return !running || model->host->settings.has_recursive_triggers;
}

// "TEMP Triggers on Non-TEMP Tables": one may move among the tables that have its table's name.
static bool may_have_moved(const Catalog *catalog, const Object *trigger, const Object *table) {
  if (trigger->kind != OBJECT_TRIGGER || !is_in_schema(trigger, "temp") ||
      !same_name(trigger->owner, table->name))
    return false;
  size_t namesakes = 0;
  FOR_EACH_OBJECT(other, catalog) {
    namesakes += is_relation(other) && same_name(other->name, table->name);
  }
  return namesakes > 1;
}

Triggers triggers_on(Model *model, const Object *table, TriggerDef__Event event) {
  Triggers found = {0};
  FOR_EACH_OBJECT(object, model->writer->catalog) {
    require_cover(model, !belongs_to(object, OBJECT_OPAQUE_PART, table));
    require_cover(model, !may_have_moved(model->writer->catalog, object, table));
    if (!belongs_to(object, OBJECT_TRIGGER, table) || object->definition->trigger->event != event)
      continue;
    require_cover(model, !object->is_stale);
    PUSH(model->arena, &found, items, object);
  }
  return found;
}

// The order of several is undefined.
bool fire_triggers(Model *model, const Change *change, TriggerDef__Time time, const Value *old,
                   const Value *new) {
  TriggerDef__Event event = !old  ? TRIGGER_DEF__EVENT__INSERT
                            : new ? TRIGGER_DEF__EVENT__UPDATE
                                  : TRIGGER_DEF__EVENT__DELETE;
  time = change->table->kind == OBJECT_VIEW ? TRIGGER_DEF__TIME__INSTEAD_OF : time;
  Triggers all = triggers_on(model, change->table, event), due = {0};
  FOR_EACH(trigger, all.items, all.n_items) {
    const Statement *create = (*trigger)->definition;
    if (create->trigger->time == time && watches_a_column(create, change) &&
        may_start(model, *trigger))
      PUSH(model->arena, &due, items, *trigger);
  }
  // No page says whether types are tested before such a trigger, which might skip the row.
  if (due.n_items && time == TRIGGER_DEF__TIME__BEFORE &&
      new &&breaks_strict_types(change->table, new) && make_choice(model, REASON_UNDOCUMENTED, 2))
    fail_statement(model, CONFLICT__OR_ABORT, "a STRICT column gets another type");
  const size_t *order = some_order(model, due.n_items);
  for (size_t i = 0; i < due.n_items; i++) {
    if (fire(model, due.items[order[i]], change, old, new))
      continue;
    // No page says whether a row that is written and then abandoned is still returned.
    size_t returned = time == TRIGGER_DEF__TIME__AFTER && change->command && !model->writer->depth
                          ? change->command->statement->write->n_returning
                          : 0;
    if (returned && make_choice(model, REASON_UNDOCUMENTED, 2))
      model->writer->returned.n_values -= returned;
    return false;
  }
  return true;
}
