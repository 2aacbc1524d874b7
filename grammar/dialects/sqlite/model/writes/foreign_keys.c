// foreignkeys.html. SQLite counts violations as it goes, where this looks for them at the end.
#include "grammar/dialects/sqlite/model/writes/writer.h"

static bool place_parent_key(Model *model, Link *link, const Object *parent) {
  Constraints primary = constraints_of(model, parent, CONSTRAINT__KIND__PRIMARY_KEY);
  const ForeignKey *key = link->key;
  size_t width = key->n_columns ? key->n_columns : primary.n_items ? primary.items[0]->n_key : 0;
  for (size_t i = 0; i < width && width == link->width; i++) {
    const Expr *term = key->n_columns ? NULL : primary.items[0]->key[i]->expr;
    require_cover(model, !term || term->op == OP__COLUMN);
    const Column *column = find_column(parent->columns, term ? term->name : key->columns[i]);
    if (!column)
      return false;
    require_cover(model, !is_unlisted_collation(column->type.collation));
    link->in_parent[i] = place_of(parent, column->name);
  }
  return width == link->width;
}

static Link link_of(Model *model, const Object *child, const Constraint *constraint) {
  Link link = {constraint->foreign,
               child,
               NULL,
               NEW_ARRAY(model->arena, size_t, constraint->n_key),
               NEW_ARRAY(model->arena, size_t, constraint->n_key),
               constraint->n_key};
  for (size_t i = 0; i < link.width; i++)
    link.in_child[i] = place_of(child, without_collate(constraint->key[i]->expr)->name);
  const Object *parent =
      catalog_relation_in(model->writer->catalog, child->schema, link.key->table);
  if (parent && parent->kind == OBJECT_TABLE && place_parent_key(model, &link, parent))
    link.parent = parent;
  return link;
}

static bool may_hide_foreign_keys(const Catalog *catalog, const Object *table) {
  return table->kind == OBJECT_UNKNOWN ||
         (table->kind == OBJECT_OPAQUE && !table->definition && !table->is_reflective &&
          !internal_table_owner(catalog, table->name));
}

const Writer *with_links(Model *model) {
  Writer *writer = model->writer;
  if (writer->has_links || !model->host->settings.has_foreign_keys)
    return writer;
  writer->has_links = true;
  FOR_EACH_OBJECT(table, writer->catalog) {
    require_cover(model, !may_hide_foreign_keys(writer->catalog, table));
    Constraints keys = table->kind == OBJECT_TABLE
                           ? constraints_of(model, table, CONSTRAINT__KIND__REFERENCES)
                           : (Constraints){0};
    FOR_EACH(key, keys.items, keys.n_items) {
      PUSH(model->arena, writer, links, link_of(model, table, *key));
    }
  }
  return writer;
}

bool is_parent_or_child(Model *model, const Object *table) {
  const Writer *writer = with_links(model);
  FOR_EACH(link, writer->links, writer->n_links) {
    if (link->child == table || same_name(link->key->table, table->name))
      return true;
  }
  return false;
}

// datatype3.html has a comparison convert a value only if that loses nothing.
static Value as_parent_key(Model *model, Value value, Affinity affinity) {
  Value converted = with_affinity(model, value, affinity);
  Value number = converted.type == VALUE_REAL ? with_numeric_affinity(model, value) : converted;
  return value_compare(&number, &converted, COLLATION__BINARY)
             ? chosen_value(model, REASON_UNDOCUMENTED, converted, number)
             : converted;
}

// The comparison has the collation and the affinity of the parent column.
static bool refers_to(Model *model, const Link *link, const Value *child, const Value *parent) {
  for (size_t i = 0; i < link->width; i++) {
    Type type = link->parent->columns.items[link->in_parent[i]].type;
    Value value = passing_invalid_text(model, child[link->in_child[i]]);
    if (is_null(value) ||
        order_of_values(model, as_parent_key(model, value, type.affinity),
                        settled(model, parent[link->in_parent[i]]), own_collation(type)))
      return false;
  }
  return true;
}

// ---- Violations ----

static bool is_orphan(Model *model, const Link *link, const Value *child, const Contents *parents) {
  for (size_t i = 0; i < link->width; i++) {
    if (is_null(child[link->in_child[i]]))
      return false;
  }
  FOR_EACH(parent, parents->rows, parents->n_rows) {
    if (refers_to(model, link, child, parent->values))
      return false;
  }
  return true;
}

typedef enum { BEFORE_STATEMENT, NOW } Moment;

static size_t count_orphans(Model *model, const Link *link, Moment moment) {
  const OpenTable *child = open_table(model, link->child);
  const OpenTable *parent = open_table(model, link->parent);
  const Contents *children = moment == NOW ? &child->now : child->before;
  size_t count = 0;
  FOR_EACH(row, children->rows, children->n_rows) {
    count += is_orphan(model, link, row->values, moment == NOW ? &parent->now : parent->before);
  }
  return count;
}

static bool has_changed(const Model *model, const Object *table) {
  FOR_EACH(open, model->tables, model->n_tables) {
    if ((*open)->table == table)
      return (*open)->changed_at;
  }
  return false;
}

static bool is_deferred(const Model *model, const Link *link) {
  return catalog_in_transaction(model->host->catalog) &&
         (link->key->deferred || model->host->settings.defers_foreign_keys);
}

// "Required and Suggested Database Indexes": a write that needs a missing parent key is an error.
static bool may_meet_mismatch(const Model *model, const Link *link) {
  const Object *parent = link->parent ? NULL
                                      : catalog_relation_in(model->writer->catalog,
                                                            link->child->schema, link->key->table);
  return parent && (has_changed(model, link->child) || has_changed(model, parent));
}

// A violation from a time when they were not enforced may upset SQLite's count.
bool breaks_foreign_key(Model *model, Checkpoint checkpoint) {
  const Writer *writer = with_links(model);
  bool is_broken = false;
  bool may_miscount = checkpoint == AT_COMMIT && !model->host->owns_violations;
  FOR_EACH(link, writer->links, writer->n_links) {
    model->writer->prediction.may_fail_otherwise |= may_meet_mismatch(model, link);
    if (!link->parent || is_deferred(model, link) != (checkpoint == AT_COMMIT) ||
        (checkpoint != AT_COMMIT && !has_changed(model, link->child) &&
         !has_changed(model, link->parent)))
      continue;
    size_t before = checkpoint == AT_COMMIT ? 0 : count_orphans(model, link, BEFORE_STATEMENT);
    may_miscount |= before > 0;
    is_broken |= count_orphans(model, link, NOW) > before;
  }
  return may_miscount && make_choice(model, REASON_UNDOCUMENTED, 2) ? !is_broken : is_broken;
}

bool all_foreign_keys_hold(Model *model) {
  const Writer *writer = with_links(model);
  FOR_EACH(link, writer->links, writer->n_links) {
    if (!link->parent || count_orphans(model, link, NOW))
      return false;
  }
  return true;
}

// ---- Actions ----

static bool keeps_parent_key(Model *model, const Link *link, const Value *old, const Value *new) {
  for (size_t i = 0; i < link->width; i++) {
    size_t place = link->in_parent[i];
    if (order_of_values(model, old[place], new[place],
                        own_collation(link->parent->columns.items[place].type)))
      return false;
  }
  return true;
}

static void act_on_child(Model *model, const Link *link, ForeignKey__Action action,
                         const Value *child, const Value *new_parent) {
  if (action == FOREIGN_KEY__ACTION__RESTRICT)
    fail_statement(model, CONFLICT__OR_ABORT, "a FOREIGN KEY has RESTRICT");
  if (action == FOREIGN_KEY__ACTION__CASCADE && !new_parent) {
    delete_row(model, &(Change){link->child}, child, true);
    return;
  }
  Value *row = copy_of_row(model, link->child, child);
  bool *assigns = NEW_ARRAY(model->arena, bool, link->child->columns.n_items + 1);
  for (size_t i = 0; i < link->width; i++) {
    size_t place = link->in_child[i];
    assigns[place] = true;
    row[place] = action == FOREIGN_KEY__ACTION__CASCADE ? new_parent[link->in_parent[i]]
                 : action == FOREIGN_KEY__ACTION__SET_DEFAULT
                     ? default_of(model, link->child, place)
                     : NULL_VALUE;
  }
  update_row(model, &(Change){link->child, CONFLICT__OR_ABORT, assigns}, child, row);
}

// A child that had no parent may still be equal to this one under its own affinity.
static bool is_stray_child(Model *model, const Link *link, const Value *child,
                           const Value *parent) {
  for (size_t i = 0; i < link->width; i++) {
    Value a = child[link->in_child[i]], b = settled(model, parent[link->in_parent[i]]);
    Collation collation = own_collation(link->parent->columns.items[link->in_parent[i]].type);
    if (is_null(a) || (order_of_values(model, with_numeric_affinity(model, a),
                                       with_numeric_affinity(model, b), collation) &&
                       order_of_values(model, with_affinity(model, a, AFFINITY_TEXT),
                                       with_affinity(model, b, AFFINITY_TEXT), collation)))
      return false;
  }
  return is_orphan(model, link, child, open_table(model, link->parent)->before) &&
         make_choice(model, REASON_UNDOCUMENTED, 2);
}

static void follow_link(Model *model, const Link *link, ForeignKey__Action action, const Value *old,
                        const Value *new) {
  const Contents *all = &open_target(model, link->child)->now;
  Contents children = {.width = all->width};
  FOR_EACH(row, all->rows, all->n_rows) {
    if (refers_to(model, link, row->values, old) || is_stray_child(model, link, row->values, old))
      PUSH(model->arena, &children, rows, *row);
  }
  // In another order, a child that has been changed might still have been there.
  model->writer->may_show_order |= children.n_rows || open_target(model, link->child)->n_changes;
  const size_t *order = some_order_of_rows(model, &children);
  for (size_t i = 0; i < children.n_rows; i++) {
    const Value *child = current_version(model, link->child, children.rows[order[i]].values);
    if (child)
      act_on_child(model, link, action, child, new);
  }
}

// pragma.html, "defer_foreign_keys": it also defers RESTRICT.
static ForeignKey__Action action_due(Model *model, const Link *link, const Value *old,
                                     const Value *new) {
  ForeignKey__Action action = new ? link->key->on_update : link->key->on_delete;
  bool is_put_off =
      action == FOREIGN_KEY__ACTION__RESTRICT && model->host->settings.defers_foreign_keys;
  return is_put_off || (new &&keeps_parent_key(model, link, old, new))
             ? FOREIGN_KEY__ACTION__NO_ACTION
             : action;
}

void act_on_children(Model *model, const Object *table, const Value *old, const Value *new) {
  const Writer *writer = with_links(model);
  struct {
    const Link **items;
    size_t n_items;
  } due = {0};
  FOR_EACH(link, writer->links, writer->n_links) {
    if (link->parent == table && action_due(model, link, old, new))
      PUSH(model->arena, &due, items, link);
  }
  const size_t *order = some_order(model, due.n_items);
  descend(model);
  for (size_t i = 0; i < due.n_items; i++)
    follow_link(model, due.items[order[i]], action_due(model, due.items[order[i]], old, new), old,
                new);
  model->writer->depth--;
}
