// What holds of a write however its choices are made.
//
// It finds every statement that the write can set off through triggers and foreign keys. It then
// applies them in any order and number, to whole columns at once, until no column gains a value.
#include "grammar/dialects/sqlite/model/writes/writer.h"

// A table or view that may be read or written.
typedef struct {
  const Object *table;
  // Bit N for each TriggerDef.Event N that may happen to it.
  unsigned events;
  // All that each place of a row may hold, in NEW and `excluded` too. NULL until it is first
  // needed.
  Value *places;
  // The largest that an INSERT may give.
  int64_t last_new_rowid;
} Flow;

typedef struct {
  Model *model;
  Flow **flows;
  size_t n_flows;
  const BodyStatement **commands;
  size_t n_commands;
  ErrorKinds errors;
  // No more rows than this are inserted or counted, as each takes a step unless it was there
  // before. It is 0 if there is no telling.
  uint64_t most_rows;
  // Some conflict clause deletes the rows in its way.
  bool may_replace;
  bool has_grown;
  // A column that still grows may hold anything, as after a = a + 1.
  bool widens;
} Closure;

#define INSERTS (1U << TRIGGER_DEF__EVENT__INSERT)
#define UPDATES (1U << TRIGGER_DEF__EVENT__UPDATE)
#define DELETES (1U << TRIGGER_DEF__EVENT__DELETE)
#define CONSTRAINT_ERRORS                                                                          \
  (1U << ERROR_CHECK | 1U << ERROR_NOT_NULL | 1U << ERROR_UNIQUE | 1U << ERROR_FOREIGN_KEY |       \
   1U << ERROR_OTHER_CONSTRAINT)

#define MODULE_ERRORS (1U << ERROR_UNIQUE | 1U << ERROR_OTHER_CONSTRAINT | 1U << ERROR_MISMATCH)

static Flow *flow_of(Closure *closure, const Object *table) {
  FOR_EACH(flow, closure->flows, closure->n_flows) {
    if ((*flow)->table == table)
      return *flow;
  }
  Arena *arena = closure->model->arena;
  PUSH(arena, closure, flows, arena_copy(arena, &(Flow){table}, sizeof(Flow)));
  return closure->flows[closure->n_flows - 1];
}

static bool is_written_table(const Flow *flow) {
  return flow->events && flow->table->kind == OBJECT_TABLE;
}

// ---- What it can set off ----

static void reach_command(Closure *closure, const BodyStatement *command);

static void count_rows_read(Closure *closure, const Bound *bound) {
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

static void reach_command(Closure *closure, const BodyStatement *command) {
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

// ---- The values that an expression may have ----

static Value *places_of(Closure *closure, const Object *table) {
  Model *model = closure->model;
  Flow *flow = flow_of(closure, table);
  if (flow->places)
    return flow->places;
  const Contents *before =
      table->kind == OBJECT_TABLE ? model->host->contents_of(model->host->context, table) : NULL;
  flow->places = copy_of_row(model, table, NULL);
  for (size_t place = 0; place <= table->columns.n_items; place++) {
    // An outer join or a missing row can always give NULL.
    Candidates all = candidates_of(model->arena, NULL_VALUE);
    for (size_t row = 0; before && row < before->n_rows; row++) {
      spend(model, 1);
      add_candidates(model->arena, &all, before->rows[row].values[place]);
    }
    flow->places[place] = before ? one_of(all) : any_value();
  }
  return flow->places;
}

static Value values_of_expr(Closure *closure, const Expr *expr);

// A value may pass through several arms' affinities.
static Value under_any_affinities(Model *model, Value value) {
  static const Affinity affinities[] = {AFFINITY_TEXT, AFFINITY_NUMERIC, AFFINITY_REAL,
                                        AFFINITY_TEXT, AFFINITY_NUMERIC};
  FOR_EACH(affinity, affinities, COUNT_OF(affinities)) {
    value = either(model->arena, value, stored_under(model, value, *affinity));
  }
  return value;
}

static Value values_of_result(Closure *closure, const Query *query, size_t column) {
  Arena *arena = closure->model->arena;
  if (query->is_recursive)
    return any_value();
  Value all = NULL_VALUE;
  FOR_EACH(arm, query->arms, query->n_arms) {
    const Core *core = (*arm)->core;
    FOR_EACH(row, core->rows, core->n_rows) {
      all = either(arena, all, values_of_expr(closure, (*row)->values[column]));
    }
    if (!core->n_rows)
      all = either(arena, all, values_of_expr(closure, core->results[column]->expr));
  }
  return query->mixes_affinities ? under_any_affinities(closure->model, all) : all;
}

// A BEFORE INSERT trigger sees some number in its place, and generated columns may follow that.
static bool is_undefined_rowid(Closure *closure, const Typed *node) {
  const Range *range = node->range;
  return range && range->needs_qualifier && range->table &&
         flow_of(closure, range->table)->events & INSERTS &&
         (!node->column || node->column->is_rowid ||
          (node->column->is_generated &&
           place_of_rowid(range->table) < range->table->columns.n_items));
}

static Value values_of_column(Closure *closure, const Typed *node) {
  const Range *range = node->range;
  if (is_undefined_rowid(closure, node))
    return node->column && node->column->is_generated ? any_value() : any_number();
  if (range && range->table)
    return places_of(closure,
                     range->table)[node->column ? place_of(range->table, node->column->name)
                                                : place_of_rowid(range->table)];
  return range && range->query && node->column
             ? values_of_result(closure, range->query,
                                (size_t)(node->column - range->columns.items))
             : any_value();
}

// The evaluator takes the operands from the context, and so never looks for a row.
static bool add_operands(Closure *closure, const Expr *expr, Context *context) {
  FOR_EACH(arg, expr->args, expr->n_args) {
    // A JSON call inside another is evaluated along with it.
    if (typed(*arg)->width > 1 ||
        (yields_json(*arg) && !is_summary_call(*arg) && !add_operands(closure, *arg, context)))
      return false;
    PUSH(closure->model->arena, context, group_reads,
         ((Known){*arg, values_of_expr(closure, *arg)}));
  }
  return true;
}

static Value values_of_operation(Closure *closure, const Expr *expr) {
  Model *model = closure->model;
  Context context = {0};
  return add_operands(closure, expr, &context)
             ? either(model->arena, NULL_VALUE, evaluate_open(model, expr, &context))
             : any_value();
}

// Whether its value may be that of this operand, if it only ever picks one of them or NULL.
static bool passes_operand_on(const Expr *expr, size_t index) {
  size_t first_branch = expr->op == OP__CASE_OF ? 2 : 1;
  if (expr->op == OP__CASE || expr->op == OP__CASE_OF)
    return index + 1 == expr->n_args || (index >= first_branch && (index - first_branch) % 2 == 0);
  return expr->op == OP__CALL &&
         (expr->fn == FN__min || expr->fn == FN__max || expr->fn == FN__coalesce ||
          expr->fn == FN__ifnull || expr->fn == FN__nullif || expr->fn == FN__iif);
}

static Value values_of_operands(Closure *closure, const Expr *expr) {
  Value all = NULL_VALUE;
  for (size_t i = 0; i < expr->n_args; i++) {
    if (passes_operand_on(expr, i))
      all = either(closure->model->arena, all, values_of_expr(closure, expr->args[i]));
  }
  return all;
}

static Value values_of_expr(Closure *closure, const Expr *expr) {
  spend(closure->model, 1);
  if (expr->op == OP__COLUMN)
    return values_of_column(closure, typed(expr));
  if (expr->op == OP__SUBQUERY)
    return values_of_result(closure, typed(expr)->query, 0);
  if (expr->op == OP__MATCH || expr->op == OP__RAISE || is_modelled_search(expr))
    return any_value();
  if (is_test(expr->op) || expr->select)
    return any_truth();
  if (expr->n_args && passes_operand_on(expr, expr->n_args - 1) &&
      !has_own_functions(closure->model))
    return values_of_operands(closure, expr);
  if (!is_summary_call(expr))
    return values_of_operation(closure, expr);
  if (expr->fn == FN__count && closure->most_rows)
    return number_between(closure->model->arena, integer_value(0),
                          integer_value((int64_t)closure->most_rows));
  return any_value();
}

static Value values_of_field(Closure *closure, const Expr *expr, size_t field) {
  if (typed(expr)->width == 1)
    return values_of_expr(closure, expr);
  return expr->op == OP__ROW        ? values_of_expr(closure, expr->args[field])
         : expr->op == OP__SUBQUERY ? values_of_result(closure, typed(expr)->query, field)
                                    : any_value();
}

// ---- The values that a column may get ----

static size_t count_candidates(Value value) {
  return is_open(value) ? value.n_candidates : 1;
}

static void store(Closure *closure, const Object *table, size_t place, Value value) {
  enum { MOST_CANDIDATES = 128, STEPS_FOR_A_CANDIDATE = 4 };
  Model *model = closure->model;
  Value *known = &places_of(closure, table)[place];
  if (is_open(*known) && known->candidates == any_value().candidates)
    return;
  Affinity affinity =
      place < table->columns.n_items ? table->columns.items[place].type.affinity : AFFINITY_INTEGER;
  spend(model, STEPS_FOR_A_CANDIDATE * (count_candidates(*known) + count_candidates(value)));
  Candidates all = candidates_of(model->arena, *known);
  size_t count = all.n_items;
  add_candidates(model->arena, &all, value);
  if (all.n_items == count)
    return;
  Value added = one_of((Candidates){all.items + count, all.n_items - count});
  add_candidates(model->arena, &all, stored_under(model, added, affinity));
  *known = closure->widens || all.n_items > MOST_CANDIDATES ? any_value() : one_of(all);
  closure->has_grown = true;
}

static void store_assignments(Closure *closure, const Object *table, Assignment *const *assignments,
                              size_t count) {
  FOR_EACH(assignment, assignments, count) {
    for (size_t i = 0; i < (*assignment)->n_columns; i++)
      store(closure, table, place_of(table, (*assignment)->columns[i]),
            values_of_field(closure, (*assignment)->value, i));
  }
}

static void store_command(Closure *closure, const BodyStatement *command) {
  const Statement *statement = command->statement;
  const Write *write = statement->write;
  const Object *table = command->target->ranges[0]->table;
  for (size_t i = 0; command->query && i < statement->n_columns; i++)
    store(closure, table, place_of(table, statement->columns[i]),
          values_of_result(closure, command->query, i));
  store_assignments(closure, table, write->assignments, write->n_assignments);
  FOR_EACH(upsert, write->upserts, write->n_upserts) {
    store_assignments(closure, table, (*upsert)->assignments, (*upsert)->n_assignments);
  }
}

// Each is one more than the largest so far, or 1.
static Value new_rowids(Closure *closure, Flow *flow) {
  enum { LARGEST = INT32_MAX };
  Model *model = closure->model;
  const Contents *before = model->host->contents_of(model->host->context, flow->table);
  if (!before || !closure->most_rows)
    return any_number();
  int64_t low = 1, high = before->sequence;
  Candidates all =
      candidates_of(model->arena, places_of(closure, flow->table)[place_of_rowid(flow->table)]);
  FOR_EACH(candidate, all.items, all.n_items) {
    Value from = candidate->value;
    Value to = candidate->kind == CANDIDATE_RANGE ? candidate->high : from;
    if (candidate->kind > CANDIDATE_RANGE)
      return any_number();
    // The new ones that it has noted so far do not raise the limit again.
    if (from.type != VALUE_INTEGER || (to.integer && to.integer == flow->last_new_rowid))
      continue;
    low = from.integer < low ? from.integer : low;
    high = to.integer > high ? to.integer : high;
  }
  if (high > LARGEST)
    return any_number();
  flow->last_new_rowid = high + (int64_t)closure->most_rows;
  return open_value(model->arena, (Candidate){integer_value(low), CANDIDATE_RANGE,
                                              .high = integer_value(flow->last_new_rowid)});
}

// What no statement names: rowids, defaults and generated columns.
static void store_implied(Closure *closure, Flow *flow) {
  Model *model = closure->model;
  const Object *table = flow->table;
  if (!is_written_table(flow) || flow->events == DELETES)
    return;
  if (flow->events & INSERTS)
    store(closure, table, place_of_rowid(table), new_rowids(closure, flow));
  for (size_t i = 0; i < table->columns.n_items; i++)
    store(closure, table, i,
          table->columns.items[i].is_generated
              ? values_of_expr(closure, bound_in_table(model, table, generator_of(table, i)))
              : default_of(model, table, i));
}

static void store_cascades(Closure *closure) {
  const Writer *writer = with_links(closure->model);
  FOR_EACH(link, writer->links, writer->n_links) {
    bool cascades = link->parent && link->key->on_update == FOREIGN_KEY__ACTION__CASCADE &&
                    flow_of(closure, link->parent)->events & UPDATES;
    for (size_t i = 0; cascades && i < link->width; i++)
      store(closure, link->child, link->in_child[i],
            places_of(closure, link->parent)[link->in_parent[i]]);
  }
}

static void store_all(Closure *closure) {
  enum { EXACT_ROUNDS = 4 };
  closure->has_grown = true;
  for (unsigned round = 0; closure->has_grown; round++) {
    closure->has_grown = false;
    closure->widens = round >= EXACT_ROUNDS;
    FOR_EACH(command, closure->commands, closure->n_commands) {
      store_command(closure, *command);
    }
    for (size_t i = 0; i < closure->n_flows; i++)
      store_implied(closure, closure->flows[i]);
    store_cascades(closure);
  }
}

// ---- The whole ----

static bool replaces(const void *node) {
  return conflict_action_of(node) == CONFLICT__OR_REPLACE;
}

// Its values are all open, in case the model cannot follow them.
static TableBounds bounds_on_rows(Closure *closure, const Flow *flow) {
  Model *model = closure->model;
  const Contents *before = model->host->contents_of(model->host->context, flow->table);
  TableBounds bounds = {empty_contents(flow->table),
                        {before && !(flow->events & DELETES) ? before->n_rows : 0,
                         before && !(flow->events & INSERTS) ? before->n_rows : SIZE_MAX}};
  Value *places = copy_of_row(model, flow->table, NULL);
  for (size_t place = 0; place < bounds.values.width; place++)
    places[place] = any_value();
  PUSH(model->arena, &bounds.values, rows, (StoredRow){places});
  return bounds;
}

static void bound_write(Model *model, const Bound *bound, uint64_t engine_steps,
                        WriteBounds *bounds) {
  Closure closure = {model, .most_rows = engine_steps};
  const BodyStatement own = {bound->statement, bound->query, bound->target};
  require_cover_of(model, bound);
  closure.may_replace = is_in_write_or_schema(model, bound, replaces);
  count_rows_read(&closure, bound);
  reach_command(&closure, &own);
  bounds->errors = closure.errors;
  FOR_EACH(flow, closure.flows, closure.n_flows) {
    if (is_written_table(*flow))
      PUSH(model->arena, bounds, tables, bounds_on_rows(&closure, *flow));
  }
  store_all(&closure);
  TableBounds *next = bounds->tables;
  FOR_EACH(flow, closure.flows, closure.n_flows) {
    if (!is_written_table(*flow))
      continue;
    const Object *table = (*flow)->table;
    Value *places = places_of(&closure, table);
    places[table->columns.n_items] = places[place_of_rowid(table)];
    (next++)->values.rows->values = places;
  }
}

WriteBounds model_bound_write(Arena *arena, const ModelHost *host, const Bound *bound,
                              uint64_t engine_steps) {
  Model *model =
      new_model(arena, host, arena_copy(arena, &(Exploration){arena}, sizeof(Exploration)));
  model->writer = arena_copy(arena, &(Writer){host->catalog}, sizeof(Writer));
  WriteBounds *bounds = arena_copy(arena, &(WriteBounds){ANY_ERROR}, sizeof *bounds);
  if (!setjmp(model->escape))
    bound_write(model, bound, engine_steps, bounds);
  return *bounds;
}
