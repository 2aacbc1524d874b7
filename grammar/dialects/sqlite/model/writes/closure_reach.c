// The statements that a write can set off through triggers and foreign keys.
#include "grammar/dialects/sqlite/model/writes/closure.h"

#define CONSTRAINT_ERRORS                                                                          \
  (1U << ERROR_CHECK | 1U << ERROR_NOT_NULL | 1U << ERROR_UNIQUE | 1U << ERROR_FOREIGN_KEY |       \
   1U << ERROR_OTHER_CONSTRAINT)

#define MODULE_ERRORS (1U << ERROR_UNIQUE | 1U << ERROR_OTHER_CONSTRAINT | 1U << ERROR_MISMATCH)

Flow *flow_of(Closure *closure, const Object *table) {
  FOR_EACH(flow, closure->flows, closure->n_flows) {
    if ((*flow)->table == table)
      return *flow;
  }
  Arena *arena = closure->model->arena;
  PUSH(arena, closure, flows, arena_copy(arena, &(Flow){table}, sizeof(Flow)));
  return closure->flows[closure->n_flows - 1];
}

void count_rows_read(Closure *closure, const Bound *bound) {
  const ModelHost *host = closure->model->host;
  FOR_EACH(range, bound->ranges, bound->n_ranges) {
    const Object *table = (*range)->table;
    if (!closure->most_rows || !table || table->kind != OBJECT_TABLE)
      continue;
    const Contents *before = host->contents_of(host->context, table);
    closure->most_rows = before ? closure->most_rows + before->n_rows : 0;
  }
}

static void reach_trigger(Closure *closure, const Object *trigger) {
  const Bound *bound = binding_of_trigger(closure->model, trigger);
  closure->errors |= errors_in_tree(trigger->definition);
  count_rows_read(closure, bound);
  // The message of a RAISE may look like that of any constraint.
  FOR_EACH(node, bound->exprs, bound->n_exprs) {
    const Expr *expr = &(*node)->expr;
    if (expr->op == OP__RAISE && expr->conflict != CONFLICT__OR_IGNORE)
      closure->errors |= CONSTRAINT_ERRORS;
  }
  FOR_EACH(command, bound->body, bound->n_body) {
    if (command->statement)
      reach_command(closure, command);
  }
}

static ErrorKinds errors_of_new_rows(Model *model, const Object *table) {
  bool has_check = constraints_of(model, table, CONSTRAINT__KIND__CHECK).n_items;
  bool needs_values = constraints_of(model, table, CONSTRAINT__KIND__NOT_NULL).n_items ||
                      constraints_of(model, table, CONSTRAINT__KIND__PRIMARY_KEY).n_items;
  return 1U << ERROR_UNIQUE | 1U << ERROR_OTHER_CONSTRAINT | (unsigned)has_check << ERROR_CHECK |
         (unsigned)needs_values << ERROR_NOT_NULL;
}

static void reach(Closure *closure, const Object *table, TriggerDef__Event event);

static void reach_children(Closure *closure, const Object *table, bool is_deleted) {
  const Writer *writer = with_links(closure->model);
  FOR_EACH(link, writer->links, writer->n_links) {
    ForeignKey__Action action = is_deleted ? link->key->on_delete : link->key->on_update;
    if (link->parent != table || !action || action == FOREIGN_KEY__ACTION__RESTRICT)
      continue;
    bool deletes = is_deleted && action == FOREIGN_KEY__ACTION__CASCADE;
    reach(closure, link->child, deletes ? TRIGGER_DEF__EVENT__DELETE : TRIGGER_DEF__EVENT__UPDATE);
    for (size_t i = 0; !deletes && i < link->width; i++) {
      if (link->in_child[i] == place_of_rowid(link->child))
        closure->errors |= 1U << ERROR_MISMATCH;
    }
  }
}

static void reach(Closure *closure, const Object *table, TriggerDef__Event event) {
  Model *model = closure->model;
  Flow *flow = flow_of(closure, table);
  if (flow->events >> event & 1)
    return;
  flow->events |= 1U << event;
  // Any other module may write other tables unseen.
  require_cover(model, is_modelled_table(table) || table->kind == OBJECT_VIEW);
  if (table->kind != OBJECT_TABLE && table->kind != OBJECT_VIEW) {
    closure->errors |= MODULE_ERRORS;
    return;
  }
  Triggers triggers = triggers_on(model, table, event);
  FOR_EACH(trigger, triggers.items, triggers.n_items) {
    reach_trigger(closure, *trigger);
  }
  if (table->kind == OBJECT_VIEW)
    return;
  closure->errors |= (unsigned)is_parent_or_child(model, table) << ERROR_FOREIGN_KEY;
  if (event != TRIGGER_DEF__EVENT__INSERT)
    reach_children(closure, table, event == TRIGGER_DEF__EVENT__DELETE);
  if (event == TRIGGER_DEF__EVENT__DELETE)
    return;
  closure->errors |= errors_of_new_rows(model, table);
  if (closure->may_replace)
    reach(closure, table, TRIGGER_DEF__EVENT__DELETE);
}

static bool names_rowid(const Object *table, char *const *names, size_t count) {
  FOR_EACH(name, names, count) {
    if (place_of(table, *name) == place_of_rowid(table))
      return true;
  }
  return false;
}

static void reach_assignments(Closure *closure, const Object *table, Assignment *const *assignments,
                              size_t count) {
  FOR_EACH(assignment, assignments, count) {
    reach(closure, table, TRIGGER_DEF__EVENT__UPDATE);
    if (names_rowid(table, (*assignment)->columns, (*assignment)->n_columns))
      closure->errors |= 1U << ERROR_MISMATCH;
  }
}

void reach_command(Closure *closure, const BodyStatement *command) {
  const Statement *statement = command->statement;
  const Write *write = statement->write;
  const Object *table = command->target->ranges[0]->table;
  require_cover(closure->model, table->kind == OBJECT_TABLE || !is_command(table, statement));
  PUSH(closure->model->arena, closure, commands, command);
  if (statement->verb != VERB__UPDATE)
    reach(closure, table,
          statement->verb == VERB__INSERT ? TRIGGER_DEF__EVENT__INSERT
                                          : TRIGGER_DEF__EVENT__DELETE);
  if (names_rowid(table, statement->columns, statement->n_columns))
    closure->errors |= 1U << ERROR_MISMATCH;
  reach_assignments(closure, table, write->assignments, write->n_assignments);
  FOR_EACH(upsert, write->upserts, write->n_upserts) {
    reach_assignments(closure, table, (*upsert)->assignments, (*upsert)->n_assignments);
  }
}
