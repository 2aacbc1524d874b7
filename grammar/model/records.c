// Sorting rows and telling duplicates: datatype3.html, "Sorting, Grouping and Compound SELECTs".
// No affinity is applied, and NULLs equal each other.
#include "grammar/model/model_parts.h"

void add_record(Model *model, Records *records, Record record) {
  spend(model, 1);
  PUSH(model->arena, records, items, record);
}

SortKey key_of_ordering(const Ordering *ordering, Collation collation) {
  return (SortKey){collation, ordering->descending, ordering->nulls};
}

SortKeys keys_of_terms(Model *model, Ordering *const *terms, size_t count) {
  SortKeys keys = {0};
  for (size_t i = 0; i < count; i++)
    PUSH(model->arena, &keys, items,
         key_of_ordering(terms[i], own_collation(typed(terms[i]->expr)->type)));
  return keys;
}

Records records_by_terms(Model *model, Contexts contexts, Ordering *const *terms, size_t count) {
  Records records = {0};
  for (size_t row = 0; row < contexts.n_items; row++) {
    Value *keys = NEW_ARRAY(model->arena, Value, count);
    for (size_t i = 0; i < count; i++)
      keys[i] = evaluate(model, terms[i]->expr, contexts.items[row]);
    add_record(model, &records, (Record){keys, .context = contexts.items[row]});
  }
  return records;
}

Ordering **as_terms(Model *model, Expr *const *exprs, size_t count) {
  Ordering **terms = NEW_ARRAY(model->arena, Ordering *, count);
  for (size_t i = 0; i < count; i++)
    terms[i] = ordering_of(model->arena, exprs[i]);
  return terms;
}

// lang_select.html, "The ORDER BY clause"
int order_by_keys(Model *model, SortKeys keys, const Value *left, const Value *right) {
  for (size_t i = 0; i < keys.n_items; i++) {
    SortKey key = keys.items[i];
    if (key.nulls != ORDERING__NULLS__NATURAL && is_null(left[i]) != is_null(right[i]))
      return is_null(left[i]) == (key.nulls == ORDERING__NULLS__NULLS_FIRST) ? -1 : 1;
    int order = order_of_values(model, left[i], right[i], key.collation);
    if (order)
      return key.descending ? -order : order;
  }
  return 0;
}

// A merge sort, since the budget may end it by a jump, which qsort does not allow.
Records sorted(Model *model, Records records, SortKeys keys) {
  size_t half = records.n_items / 2;
  if (!half || !keys.n_items)
    return records;
  Records left = sorted(model, (Records){records.items, half}, keys);
  Records right = sorted(model, (Records){records.items + half, records.n_items - half}, keys);
  Records merged = {0};
  for (size_t i = 0, j = 0; i + j < records.n_items;) {
    bool takes_left = j == right.n_items ||
                      (i < left.n_items &&
                       order_by_keys(model, keys, left.items[i].keys, right.items[j].keys) <= 0);
    add_record(model, &merged, takes_left ? left.items[i++] : right.items[j++]);
  }
  return merged;
}

Groups grouped_by(Model *model, Contexts contexts, Expr *const *exprs, size_t count) {
  Ordering **terms = as_terms(model, exprs, count);
  SortKeys keys = keys_of_terms(model, terms, count);
  Records rows = sorted(model, records_by_terms(model, contexts, terms, count), keys);
  Groups groups = {0};
  for (size_t i = 0; i < rows.n_items; i++) {
    if (i == 0 || order_by_keys(model, keys, rows.items[i - 1].keys, rows.items[i].keys))
      PUSH(model->arena, &groups, items, (Contexts){0});
    PUSH(model->arena, &groups.items[groups.n_items - 1], items, rows.items[i].context);
  }
  return groups;
}

bool has_equal_record(Model *model, Records records, SortKeys keys, const Value *values,
                      Keeping keeping) {
  FOR_EACH(record, records.items, records.n_items) {
    if (order_by_keys(model, keys, record->keys, values))
      continue;
    if (keeping == KEEPS_EITHER && !are_identical(record->keys, values, keys.n_items))
      allow(model, REASON_CHOSEN_TWIN);
    return true;
  }
  return false;
}

Records without_duplicates(Model *model, Records records, SortKeys keys, Keeping keeping) {
  Records kept = {0};
  for (size_t i = 0; i < records.n_items; i++) {
    if (!has_equal_record(model, kept, keys, records.items[i].keys, keeping))
      add_record(model, &kept, records.items[i]);
  }
  return kept;
}

bool tie_matters_at(Model *model, Records records, SortKeys keys, size_t width, size_t index) {
  if (index == 0 || index >= records.n_items)
    return false;
  const Record *at = &records.items[index];
  if (order_by_keys(model, keys, at[-1].keys, at->keys))
    return false;
  FOR_EACH(record, records.items, records.n_items) {
    if (!order_by_keys(model, keys, record->keys, at->keys) &&
        !are_identical(record->values, at->values, width))
      return true;
  }
  return false;
}

bool has_tie_that_matters(Model *model, Records records, SortKeys keys, size_t width) {
  for (size_t i = 1; i < records.n_items; i++) {
    const Record *at = &records.items[i];
    if (!order_by_keys(model, keys, at[-1].keys, at->keys) &&
        !are_identical(at[-1].values, at->values, width))
      return true;
  }
  return false;
}
