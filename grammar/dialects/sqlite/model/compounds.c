// The arms of a SELECT, and the operators between them: lang_select.html.
#include "grammar/bind/compound_rules.h"
#include "grammar/dialects/sqlite/model/model_parts.h"

// ---- One arm ----

static Records listed_rows(Model *model, const Scope *scope, const Context *outer) {
  Records records = {0};
  Context *context = empty_context(model, scope, outer);
  // An aggregate in a row of VALUES sums up that one row.
  PUSH(model->arena, &context->group, items, context);
  FOR_EACH(row, scope->core->rows, scope->core->n_rows) {
    compute_windows(model, scope, context->group);
    const Value *values = evaluate_all_open(model, (*row)->values, (*row)->n_values, context);
    add_record(model, &records, (Record){values, values, context});
  }
  return records;
}

Records rows_of_arm(Model *model, const Scope *scope, const Context *outer) {
  const Core *core = scope->core;
  if (core->n_rows)
    return listed_rows(model, scope, outer);
  Contexts contexts = filtered(model, joined_rows(model, scope, outer), core->where);
  if (is_grouped(scope))
    contexts = filtered(model, groups_of_rows(model, scope, outer, contexts), core->having);
  compute_windows(model, scope, contexts);

  Expr **results = NEW_ARRAY(model->arena, Expr *, core->n_results);
  for (size_t i = 0; i < core->n_results; i++)
    results[i] = core->results[i]->expr;
  Records records = {0};
  FOR_EACH(context, contexts.items, contexts.n_items) {
    const Value *values = evaluate_all_open(model, results, core->n_results, *context);
    add_record(model, &records, (Record){values, values, *context, (*context)->is_optional});
  }
  if (!core->distinct)
    return records;
  Ordering **terms = as_terms(model, results, core->n_results);
  return without_duplicates(model, records, keys_of_terms(model, terms, core->n_results),
                            KEEPS_EITHER);
}

// ---- datatype3.html, "Column Affinity For Compound Views": any arm's may be applied ----

// A result that is itself a compound subquery has the affinity of any of its arms.
static bool may_convert(const Query *query) {
  bool found = query->mixes_affinities;
  const Core *first = query->arms[0]->core;
  FOR_EACH(result, first->results, first->n_results) {
    const Expr *expr = (*result)->expr;
    found |= expr->op == OP__SUBQUERY && typed(expr)->type.affinity == AFFINITY_UNKNOWN;
  }
  return found;
}

static unsigned affinities_of_column(const Query *query, size_t column) {
  unsigned affinities = 0;
  FOR_EACH(arm, query->arms, query->n_arms) {
    const Core *core = (*arm)->core;
    if (!core->n_rows)
      affinities |= 1U << typed(core->results[column]->expr)->type.affinity;
    FOR_EACH(row, core->rows, core->n_rows) {
      affinities |= 1U << typed((*row)->values[column])->type.affinity;
    }
  }
  return affinities;
}

typedef struct {
  Value value;
  unsigned affinities;
} Conversion;

static Value compute_conversion(Model *model, const void *subject, const Context *context) {
  const Conversion *conversion = subject;
  return with_some_affinity(model, settled(model, conversion->value), conversion->affinities);
}

static const Value *converted_row(Model *model, const Query *query, const Value *values) {
  Value *row = NEW_ARRAY(model->arena, Value, query->columns.n_items);
  for (size_t i = 0; i < query->columns.n_items; i++) {
    Conversion conversion = {values[i], affinities_of_column(query, i)};
    spend(model, 1 + query->arms[0]->core->n_rows / 8);
    row[i] = outcome_of(model, compute_conversion, &conversion, NULL);
  }
  return row;
}

LegalRows with_any_affinity(Model *model, const Query *query, LegalRows rows) {
  for (size_t i = 0; may_convert(query) && i < rows.n_rows; i++)
    rows.rows[i].values = converted_row(model, query, rows.rows[i].values);
  return rows;
}

static Records converted_arm(Model *model, const Query *query, size_t arm, const Context *outer) {
  Records rows = rows_of_arm(model, query->arms[arm], outer);
  for (size_t i = 0; query->mixes_affinities && is_read_as_view(query) && i < rows.n_items; i++)
    rows.items[i].values = converted_row(model, query, rows.items[i].values);
  return rows;
}

// ---- Operators ----

SortKeys keys_of_results(Model *model, const Query *query, size_t count) {
  SortKeys keys = {0};
  for (size_t i = 0; i < query->columns.n_items; i++) {
    Collation ways[] = {collation_of_arms(query, count, i, VALUES_AS_SUBQUERY),
                        collation_of_arms(query, count, i, VALUES_AS_ARMS)};
    size_t way = ways[0] != ways[1] ? make_choice(model, REASON_UNDOCUMENTED, 2) : 0;
    PUSH(model->arena, &keys, items, ((SortKey){ways[way]}));
  }
  return keys;
}

// Whether `right` has a row that is equal to this one. If it keeps the row, it may keep the equal
// one.
static Presence find_in(Model *model, Records right, SortKeys keys, Record *row, Keeping keeping) {
  row->keys = row->values;
  bool is_closed = close_keys(model, row, keys);
  Presence best = ABSENT;
  for (size_t i = 0; i < right.n_items; i++) {
    const Record *other = &right.items[i];
    bool is_open = !is_closed || holds_open_value(other->keys, keys.n_items);
    if (!is_open && order_by_keys(model, keys, row->keys, other->keys))
      continue;
    if (keeping == KEEPS_EITHER)
      merge_equal_records(model, row, other, keys.n_items);
    best = is_open || other->is_optional ? best == CERTAIN ? best : OPTIONAL : CERTAIN;
  }
  return best;
}

// An outer WHERE may be tested in each arm under that arm's affinity, and so take a row from the
// right side of EXCEPT that it leaves on the left.
static Presence survival(Model *model, const Query *query, Presence on_right) {
  if (on_right != CERTAIN)
    return on_right == ABSENT ? CERTAIN : OPTIONAL;
  if (query->use != USE_SOURCE || !query->mixes_affinities)
    return ABSENT;
  note_reason(model, REASON_MIXED_AFFINITY);
  return model->exploration ? OPTIONAL : ABSENT;
}

static Records narrowed(Model *model, const Query *query, Compound compound, SortKeys keys,
                        Records left, Records right) {
  for (size_t i = 0; i < right.n_items; i++)
    right.items[i].keys = right.items[i].values;
  close_all_keys(model, right, keys);
  Records rows = {0};
  for (size_t i = 0; i < left.n_items; i++) {
    Record row = left.items[i];
    Presence presence =
        compound == COMPOUND__INTERSECT
            ? find_in(model, right, keys, &row, KEEPS_EITHER)
            : survival(model, query, find_in(model, right, keys, &row, KEEPS_NEITHER));
    row.is_optional |= presence != CERTAIN;
    if (presence != ABSENT || takes_any_row(model))
      add_record(model, &rows, row);
  }
  return rows;
}

// Each operator takes its collations from its own two operands.
static Records combined(Model *model, const Query *query, size_t arm, Records left, Records right) {
  Compound compound = query->arms[arm]->core->compound;
  SortKeys keys = keys_of_results(model, query, arm + 1);
  Records rows = {0};
  if (compound == COMPOUND__INTERSECT || compound == COMPOUND__EXCEPT) {
    rows = narrowed(model, query, compound, keys, left, right);
  } else {
    for (size_t i = 0; i < left.n_items + right.n_items; i++)
      add_record(model, &rows, i < left.n_items ? left.items[i] : right.items[i - left.n_items]);
  }
  if (compound == COMPOUND__UNION_ALL)
    return rows;
  for (size_t i = 0; i < rows.n_items; i++)
    rows.items[i].duplicates = (Contexts){0};
  rows = without_duplicates(model, rows, keys, KEEPS_EITHER);
  // SQL promises no order, but with this one the single answer is mostly SQLite's.
  return model->exploration ? rows : sorted(model, rows, keys);
}

Records rows_of_arms(Model *model, const Query *query, size_t count, const Context *outer) {
  Records rows = converted_arm(model, query, 0, outer);
  if (query->has_uncertain_collation)
    leave_open(model, REASON_UNDOCUMENTED);
  for (size_t i = 1; i < count; i++)
    rows = combined(model, query, i, rows, converted_arm(model, query, i, outer));
  return rows;
}
