#include "harness/ambiguity/write_reach.h"

#include "harness/ambiguity/dependence.h"
#include "harness/subject/derive.h"
#include "harness/subject/model.h"
#include "harness/subject/table_use.h"

// What is open of the statement's own table.
typedef struct {
  const Object *table;
  size_t rowid_place;
  Reason rows;
  // One for each column, and then the rowid.
  Reason *columns;
} Reach;

static void open_named_column(Reach *reach, const char *name, Reason reason) {
  const Column *column = find_column(reach->table->columns, name);
  Reason *place =
      &reach->columns[column ? (size_t)(column - reach->table->columns.items) : reach->rowid_place];
  *place = *place ? *place : reason;
}

// ---- What else acts ----

bool is_partial_action(const void *node) {
  Conflict action = conflict_action_of(node);
  return action == CONFLICT__OR_IGNORE || action == CONFLICT__OR_REPLACE ||
         action == CONFLICT__OR_FAIL;
}

// Whether one row's fate may hang on those that came before it, without failing them all.
static bool may_skip_rows(const Subject *subject, const Object *table) {
  return subject->statement->write->n_upserts || tree_any(subject->statement, is_partial_action) ||
         tree_any(table->definition, is_partial_action);
}

static bool find_own_parent(void *node, void *context) {
  Reach *reach = context;
  if (IS_NODE(node, foreign_key) && same_name(((ForeignKey *)node)->table, reach->table->name))
    reach->rows = REASON_WRITE_ORDER;
  return true;
}

bool has_triggers(const Catalog *catalog, const Object *table) {
  FOR_EACH_OBJECT(object, catalog) {
    if (belongs_to(object, OBJECT_TRIGGER, table) || belongs_to(object, OBJECT_OPAQUE_PART, table))
      return true;
  }
  return false;
}

static bool rereads_target(const Bound *bound, const void *part, const Object *table) {
  FOR_EACH(range, bound->ranges, bound->n_ranges) {
    if ((*range)->table == table && (*range)->scope != bound->target &&
        (bound->with || tree_contains(part, (*range)->source)))
      return true;
  }
  return false;
}

// ---- Each verb ----

bool lists_its_rows(const Query *query) {
  return !query || (query->n_arms == 1 && query->arms[0]->core->n_rows);
}

bool may_draw_rowids(const Subject *subject, const Object *table) {
  Arena *arena = subject->arena;
  if (!rowid_name(table))
    return false;
  Select *last = select_all_from(arena, source_of_table(arena, subject->catalog, table));
  last->cores[0]->where = expr_binary(arena, OP__EQ, expr_column(arena, "", rowid_name(table)),
                                      expr_integer(arena, INT64_MAX));
  return run_select_aside(subject, last).rows.count > 0;
}

static void add_insert(Dependence *all, Reach *reach) {
  const Bound *bound = all->prober.bound;
  const Statement *insert = bound->statement;
  const Object *table = reach->table;
  for (size_t i = 0; table->kind == OBJECT_TABLE && i < table->columns.n_items; i++) {
    if (calls_volatile_function(table->definition->table->columns[i]))
      reach->columns[i] = REASON_NONDETERMINISTIC;
  }
  if (may_draw_rowids(all->prober.subject, table))
    reach->columns[reach->rowid_place] = REASON_NONDETERMINISTIC;
  if (!bound->query)
    return;
  QueryDependence given = dependence_of_query(all, bound->query);
  reach->rows = reach->rows ? reach->rows : given.rows;
  for (size_t i = 0; i < insert->n_columns; i++)
    open_named_column(reach, insert->columns[i], given.cut ? given.cut : given.columns[i].reason);
  if (!lists_its_rows(bound->query))
    reach->columns[reach->rowid_place] = REASON_WRITE_ORDER;
}

static void add_update(Dependence *all, Reach *reach, Reason selection) {
  const Bound *bound = all->prober.bound;
  const Write *write = bound->statement->write;
  FOR_EACH(assignment, write->assignments, write->n_assignments) {
    const Expr *value = (*assignment)->value;
    Reason reason = selection ? selection : dependence_of_expr(all, value);
    if (bound->target->core->n_from || rereads_target(bound, value, reach->table))
      reason = reason ? reason : REASON_WRITE_ORDER;
    FOR_EACH(name, (*assignment)->columns, (*assignment)->n_columns) {
      open_named_column(reach, *name, reason);
    }
  }
}

static Reason any_open_column(const Reach *reach) {
  size_t place = 0;
  while (place < reach->table->columns.n_items && !reach->columns[place])
    place++;
  return reach->columns[place];
}

static void add_write(Dependence *all, Reach *reach, Reason unplaced) {
  const Subject *subject = all->prober.subject;
  const Bound *bound = subject->bound;
  const Statement *statement = bound->statement;
  Reason selection =
      unplaced ? unplaced : dependence_of_input(all, bound->target, statement->write->where);
  if (statement->verb == VERB__INSERT)
    add_insert(all, reach);
  if (statement->verb == VERB__UPDATE)
    add_update(all, reach, selection);
  else if (selection)
    reach->rows = selection;
  bool has_fixed_order = statement->verb == VERB__INSERT && lists_its_rows(bound->query) &&
                         !any_open_column(reach) && !dependence_of_expr(all, statement->write);
  if (statement->verb != VERB__DELETE && !has_fixed_order && may_skip_rows(subject, reach->table))
    reach->rows = REASON_WRITE_ORDER;
  tree_walk(reach->table->definition, find_own_parent, reach);
  if (has_triggers(subject->catalog, reach->table))
    reach->rows = REASON_WRITE_ORDER;
}

static void add_copied_query(Dependence *all, Reach *reach) {
  const Query *query = all->prober.bound->query;
  QueryDependence given = dependence_of_query(all, query);
  reach->rows = given.rows ? given.rows : query->mixes_affinities ? REASON_MIXED_AFFINITY : 0;
  for (size_t i = 0; i < query->columns.n_items; i++)
    reach->columns[i] = given.cut ? given.cut : given.columns[i].reason;
  reach->columns[reach->table->columns.n_items] = REASON_WRITE_ORDER;
}

static Reach reach_in(const Subject *subject, const Object *table, Reason unplaced) {
  const Statement *statement = subject->statement;
  Reach reach = {table, rowid_place(subject, table),
                 .columns = NEW_ARRAY(subject->arena, Reason, table->columns.n_items + 1)};
  // The probes would see the data as the statement has left it.
  Dependence all = begin_dependence(without_probing(subject, subject->bound));
  if (statement->verb == VERB__VACUUM) {
    reach.columns[table->columns.n_items] = REASON_WRITE_ORDER;
  } else if (subject->bound->error.kind || subject->bound->has_side_effects) {
    reach.rows = REASON_PROBE_FAILED;
  } else if (!is_write(statement->verb)) {
    if (statement->verb == VERB__CREATE_TABLE_AS && same_name(statement->name, table->name))
      add_copied_query(&all, &reach);
    reach.rows = unplaced ? unplaced : reach.rows;
  } else if (subject->bound->target->ranges[0]->table == table) {
    add_write(&all, &reach, unplaced);
  } else {
    Strings written = tables_written(subject);
    reach.rows = has_name(written, table->name) ? REASON_WRITE_ORDER : REASON_NONE;
  }
  return reach;
}

// ---- Comparing ----

static void open_column(Rows *rows, size_t column) {
  for (size_t row = 0; column < rows->width && row < rows->count; row++)
    rows->values[row * rows->width + column] = any_value();
}

static Ruling rule_on_table(const Subject *subject, const Reach *reach, const Rows *first,
                            Rows second) {
  const Object *table = reach->table;
  Reason any = any_open_column(reach);
  second.values =
      arena_copy(subject->arena, second.values, second.count * second.width * sizeof(Value));
  size_t shown = 0;
  for (size_t i = 0; i < table->columns.n_items; i++) {
    const Column *column = &table->columns.items[i];
    if (!column->hidden && (reach->columns[i] || (any && column->is_generated)))
      open_column(&second, shown);
    shown += !column->hidden;
  }
  if (reach->columns[reach->rowid_place])
    open_column(&second, shown);
  LegalRows legal = legal_bag_of(subject->arena, &second);
  return admit_rows(subject->arena, &legal, first, false) == ROWS_REFUSED
             ? RULED_WRONG
             : ruled_open(any ? any : REASON_BUDGET);
}

// RETURNING gives a row for each that is written, and may read any column.
static Reason dependence_of_returning(const Subject *subject, Reason unplaced) {
  const Bound *bound = subject->bound;
  if (bound->error.kind || !is_write(subject->statement->verb))
    return REASON_PROBE_FAILED;
  const Object *table = bound->target->ranges[0]->table;
  Reach reach = reach_in(subject, table, unplaced);
  Dependence all = begin_dependence(without_probing(subject, bound));
  Reason reason = reach.rows ? reach.rows : any_open_column(&reach);
  FOR_EACH(result, bound->statement->write->returning, bound->statement->write->n_returning) {
    reason = reason ? reason : dependence_of_expr(&all, *result);
    reason = !reason && rereads_target(bound, *result, table) ? REASON_WRITE_ORDER : reason;
  }
  return reason;
}

Ruling rule_on_reach(const Subject *subject, const Object *table, const Rows *first,
                     const Rows *second, Reason unplaced) {
  if (!table) {
    Reason reason = dependence_of_returning(subject, unplaced);
    return reason ? ruled_open(reason) : RULED_WRONG;
  }
  Reach reach = reach_in(subject, table, unplaced);
  return reach.rows ? ruled_open(reach.rows) : rule_on_table(subject, &reach, first, *second);
}
