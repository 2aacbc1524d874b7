// Sorting rows and telling duplicates: datatype3.html, "Sorting, Grouping and Compound SELECTs".
// No affinity is applied, and NULLs equal each other.
#include "grammar/dialects/sqlite/model/model_parts.h"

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
      keys[i] = evaluate_open(model, terms[i]->expr, contexts.items[row]);
    add_record(model, &records,
               (Record){keys, NULL, contexts.items[row], contexts.items[row]->is_optional});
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

// ---- Open keys ----

// Candidates that are all equal sort and group alike, so the first can stand for them.
static Value as_key(Model *model, Value value, Collation collation) {
  if (!is_open(value) || is_failure(value))
    return value;
  FOR_EACH(candidate, value.candidates, value.n_candidates) {
    if (candidate->kind != CANDIDATE_EXACT ||
        order_of_values(model, candidate->value, value.candidates->value, collation))
      return value;
  }
  return value.candidates->value;
}

bool holds_open_value(const Value *values, size_t count) {
  while (count && !is_open(values[count - 1]))
    count--;
  return count > 0;
}

bool close_keys(Model *model, Record *record, SortKeys keys) {
  if (!model->exploration || !holds_open_value(record->keys, keys.n_items))
    return true;
  Value *closed = NEW_ARRAY(model->arena, Value, keys.n_items);
  for (size_t i = 0; i < keys.n_items; i++)
    closed[i] = as_key(model, record->keys[i], keys.items[i].collation);
  record->keys = closed;
  return !holds_open_value(closed, keys.n_items);
}

bool close_all_keys(Model *model, Records records, SortKeys keys) {
  bool are_closed = true;
  for (size_t i = 0; model->exploration && i < records.n_items; i++)
    are_closed &= close_keys(model, &records.items[i], keys);
  return are_closed;
}

bool are_all_certain(Records records) {
  FOR_EACH(record, records.items, records.n_items) {
    if (record->is_optional)
      return false;
  }
  return true;
}

// ---- Groups and duplicates ----

Groups grouped_by(Model *model, Contexts contexts, Expr *const *exprs, size_t count,
                  Contexts *unplaced) {
  Ordering **terms = as_terms(model, exprs, count);
  SortKeys keys = keys_of_terms(model, terms, count);
  Records rows = records_by_terms(model, contexts, terms, count);
  size_t placed = 0;
  for (size_t i = 0; i < rows.n_items; i++) {
    if (close_keys(model, &rows.items[i], keys))
      rows.items[placed++] = rows.items[i];
    else
      PUSH(model->arena, unplaced, items, rows.items[i].context);
  }
  rows = sorted(model, (Records){rows.items, placed}, keys);
  Groups groups = {0};
  for (size_t i = 0; i < rows.n_items; i++) {
    if (i == 0 || order_by_keys(model, keys, rows.items[i - 1].keys, rows.items[i].keys))
      PUSH(model->arena, &groups, items, (Contexts){0});
    PUSH(model->arena, &groups.items[groups.n_items - 1], items, rows.items[i].context);
  }
  return groups;
}

static Record *find_equal_record(Model *model, Records records, SortKeys keys,
                                 const Value *values) {
  for (size_t i = 0; i < records.n_items; i++) {
    if (!order_by_keys(model, keys, records.items[i].keys, values))
      return &records.items[i];
  }
  return NULL;
}

void merge_equal_records(Model *model, Record *kept, const Record *other, size_t width) {
  if (are_identical(kept->values, other->values, width))
    return;
  note_reason(model, REASON_CHOSEN_TWIN);
  if (!model->exploration)
    return;
  Value *merged = NEW_ARRAY(model->arena, Value, width);
  for (size_t i = 0; i < width; i++)
    merged[i] = either(model->arena, kept->values[i], other->values[i]);
  kept->values = merged;
}

// A record with an open key may take the place of any other, or give its own up.
Records without_duplicates(Model *model, Records records, SortKeys keys, Keeping keeping) {
  Records kept = {0};
  Records unplaced = {0};
  for (size_t i = 0; i < records.n_items; i++) {
    Record record = records.items[i];
    record.keys = record.values;
    bool is_closed = close_keys(model, &record, keys);
    Record *equal = is_closed ? find_equal_record(model, kept, keys, record.keys) : NULL;
    if (!equal) {
      add_record(model, is_closed ? &kept : &unplaced, record);
      continue;
    }
    if (keeping == KEEPS_EITHER)
      merge_equal_records(model, equal, &record, keys.n_items);
    equal->is_optional &= record.is_optional;
    if (model->exploration)
      PUSH(model->arena, &equal->duplicates, items, record.context);
  }
  FOR_EACH(record, unplaced.items, unplaced.n_items) {
    add_record(model, &kept, *record);
  }
  for (size_t i = 0; unplaced.n_items && kept.n_items > 1 && i < kept.n_items; i++)
    kept.items[i].is_optional = true;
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
