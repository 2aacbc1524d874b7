// What holds of a write however its choices are made.
//
// It finds every statement that the write can set off through triggers and foreign keys. It then
// applies them in any order and number, to whole columns at once, until no column gains a value.
#include "grammar/dialects/sqlite/model/writes/closure.h"

static bool is_written_table(const Flow *flow) {
  return flow->events && flow->table->kind == OBJECT_TABLE;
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
