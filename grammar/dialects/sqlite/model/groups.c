// GROUP BY, and what a group gives for its keys and bare columns: lang_select.html.
#include "grammar/bind/group_reads.h"
#include "grammar/dialects/sqlite/model/model_parts.h"

static bool has_certain_row(Contexts rows) {
  FOR_EACH(row, rows.items, rows.n_items) {
    if (!(*row)->is_optional)
      return true;
  }
  return false;
}

// Each expression has its value at any of the rows. Returns whether that is a choice.
static bool read_from_any_row(Model *model, Context *group, ExprList exprs, Contexts rows,
                              Reason reason) {
  bool may_be_empty = !group->scope->core->n_group_by && !has_certain_row(rows);
  bool has_choice = false;
  for (size_t i = 0; i < exprs.n_items && (rows.n_items > 1 || model->exploration); i++) {
    Candidates all = may_be_empty ? candidates_of(model->arena, NULL_VALUE) : (Candidates){0};
    FOR_EACH(row, rows.items, rows.n_items) {
      add_candidates(model->arena, &all, evaluate_open(model, exprs.items[i], *row));
    }
    has_choice |= all.n_items > 1;
    if (model->exploration)
      PUSH(model->arena, group, group_reads, ((Known){exprs.items[i], one_of(all)}));
  }
  note_reason(model, has_choice ? reason : REASON_NONE);
  return has_choice;
}

// A test of a key, in HAVING or in an outer query, may be made on each row before it is grouped. If
// the rows hold unlike but equal values, that can take some of them out of the group.
static bool may_be_filtered_early(const Scope *scope) {
  return scope->core->having || scope->query->use == USE_SOURCE;
}

static Context *context_of_group(Model *model, const Scope *scope, const Context *outer,
                                 GroupReads reads, Contexts rows) {
  Context *group = empty_context(model, scope, outer);
  group->group = rows;
  if (!rows.n_items)
    return group;
  group->is_optional = scope->core->n_group_by && !has_certain_row(rows);
  if (read_from_any_row(model, group, reads.keys, rows, REASON_CHOSEN_TWIN) && model->exploration &&
      may_be_filtered_early(scope)) {
    for (size_t i = 0; i < rows.n_items; i++)
      rows.items[i]->is_optional = true;
  }
  Contexts candidates = reads.bare.n_items ? representatives(model, rows) : rows;
  read_from_any_row(model, group, reads.bare, candidates, REASON_BARE_COLUMN);
  group->rows = candidates.items[0]->rows;
  return group;
}

// A row whose key is open may be in any group, or start one of its own.
static void place_anywhere(Model *model, Groups *groups, Contexts unplaced) {
  size_t placed = groups->n_items;
  for (size_t i = 0; i < unplaced.n_items; i++) {
    unplaced.items[i]->is_optional = true;
    PUSH(model->arena, groups, items, (Contexts){0});
  }
  for (size_t i = 0; i < groups->n_items * unplaced.n_items; i++) {
    size_t group = i / unplaced.n_items;
    spend(model, 1);
    PUSH(model->arena, &groups->items[group], items,
         unplaced.items[(i + (group < placed ? 0 : group - placed)) % unplaced.n_items]);
  }
}

// Without GROUP BY, even no rows are a group.
Contexts groups_of_rows(Model *model, const Scope *scope, const Context *outer, Contexts rows) {
  const Core *core = scope->core;
  Contexts unplaced = {0};
  Groups groups = core->n_group_by
                      ? grouped_by(model, rows, core->group_by, core->n_group_by, &unplaced)
                      : (Groups){&rows, 1};
  place_anywhere(model, &groups, unplaced);
  GroupReads reads = group_reads(model->arena, scope);
  Contexts contexts = {0};
  FOR_EACH(group, groups.items, groups.n_items) {
    PUSH(model->arena, &contexts, items, context_of_group(model, scope, outer, reads, *group));
  }
  return contexts;
}
