// ORDER BY and LIMIT over rows that may tie, be optional or have open keys.
#include "grammar/dialects/sqlite/model/model_parts.h"

#include <math.h>

// ---- The range of each key ----

// It sorts after every real value.
static const Value GREATEST = {VALUE_OPEN};

static void widen(Model *model, SortKey key, Value value, Value *first, Value *last) {
  SortKeys keys = {&key, 1};
  *first = order_by_keys(model, keys, &value, first) < 0 ? value : *first;
  *last = order_by_keys(model, keys, &value, last) > 0 ? value : *last;
}

static void find_ends(Model *model, SortKey key, Value value, Value *first, Value *last) {
  const Value extremes[] = {NULL_VALUE, real_value(-INFINITY), GREATEST};
  *first = *last = !is_open(value)     ? value
                   : is_failure(value) ? NULL_VALUE
                                       : value.candidates->value;
  bool is_anything = is_failure(value);
  for (size_t i = 0; is_open(value) && i < value.n_candidates; i++) {
    const Candidate *candidate = &value.candidates[i];
    is_anything |= candidate->kind != CANDIDATE_EXACT && candidate->kind != CANDIDATE_RANGE;
    widen(model, key, candidate->value, first, last);
    if (candidate->kind == CANDIDATE_RANGE)
      widen(model, key, candidate->high, first, last);
  }
  for (size_t i = 0; is_anything && i < COUNT_OF(extremes); i++)
    widen(model, key, extremes[i], first, last);
}

// Gives the earliest and the latest key of each record a number. Returns how many there are.
static size_t number_keys(Model *model, Records records, SortKeys keys, LegalRow *rows) {
  Records ends = {0};
  Value *slots = NEW_ARRAY(model->arena, Value, 2 * records.n_items);
  for (size_t i = 0; i < records.n_items; i++) {
    Value *first = NEW_ARRAY(model->arena, Value, keys.n_items);
    Value *last = NEW_ARRAY(model->arena, Value, keys.n_items);
    for (size_t k = 0; k < keys.n_items; k++)
      find_ends(model, keys.items[k], records.items[i].keys[k], &first[k], &last[k]);
    add_record(model, &ends, (Record){first, &slots[2 * i]});
    add_record(model, &ends, (Record){last, &slots[2 * i + 1]});
  }
  ends = sorted(model, ends, keys);
  size_t number = 0;
  for (size_t i = 0; i < ends.n_items; i++) {
    number += i && order_by_keys(model, keys, ends.items[i - 1].keys, ends.items[i].keys);
    size_t slot = (size_t)(ends.items[i].values - slots);
    *(slot % 2 ? &rows[slot / 2].key.most : &rows[slot / 2].key.least) = number;
  }
  return number + 1;
}

// ---- Positions ----

// A row comes after all certain ones with a smaller key, and before all with a greater one.
static void find_positions(Model *model, LegalRow *rows, size_t count, size_t n_keys) {
  size_t *surely_before = NEW_ARRAY(model->arena, size_t, n_keys + 1);
  size_t *perhaps_up_to = NEW_ARRAY(model->arena, size_t, n_keys + 1);
  FOR_EACH(row, rows, count) {
    surely_before[row->key.most + 1] += !row->is_optional;
    perhaps_up_to[row->key.least]++;
  }
  for (size_t key = 1; key < n_keys; key++) {
    surely_before[key] += surely_before[key - 1];
    perhaps_up_to[key] += perhaps_up_to[key - 1];
  }
  for (size_t i = 0; i < count; i++)
    rows[i].position =
        (Bounds){surely_before[rows[i].key.least], perhaps_up_to[rows[i].key.most] - 1};
}

static size_t count_within(Span span, size_t count) {
  size_t end = count < span.end ? count : span.end;
  return end > span.first ? end - span.first : 0;
}

LegalRows ranked(Model *model, Records records, SortKeys keys, Span span, size_t width) {
  LegalRow *rows = NEW_ARRAY(model->arena, LegalRow, records.n_items);
  size_t certain = 0;
  for (size_t i = 0; i < records.n_items; i++) {
    rows[i] = (LegalRow){records.items[i].values, records.items[i].is_optional};
    certain += !rows[i].is_optional;
  }
  find_positions(model, rows, records.n_items, number_keys(model, records, keys, rows));
  LegalRows legal = {width,
                     .count = {count_within(span, certain), count_within(span, records.n_items)}};
  for (size_t i = 0; i < records.n_items && legal.count.most; i++) {
    LegalRow row = rows[i];
    if (row.position.most < span.first || row.position.least >= span.end)
      continue;
    row.is_optional |= row.position.least < span.first || row.position.most >= span.end;
    row.position = (Bounds){count_within(span, row.position.least), row.position.most - span.first};
    PUSH(model->arena, &legal, rows, row);
  }
  return legal;
}

// ---- Choosing among tied rows ----

static size_t end_of_tie(Model *model, Records records, SortKeys keys, size_t first) {
  size_t end = first + 1;
  while (end < records.n_items &&
         !order_by_keys(model, keys, records.items[first].keys, records.items[end].keys))
    end++;
  return end;
}

Records in_some_order(Model *model, Records records, SortKeys keys, size_t width, Reason reason) {
  Records result = {0};
  for (size_t first = 0, end; first < records.n_items; first = end) {
    end = end_of_tie(model, records, keys, first);
    Records tie = {records.items + first, end - first};
    bool matters = !width || has_tie_that_matters(model, tie, (SortKeys){0}, width);
    for (size_t i = 0; i < tie.n_items; i++) {
      add_record(model, &result, tie.items[i]);
      Record *other = &result.items[first + i - (matters ? make_choice(model, reason, i + 1) : 0)];
      result.items[first + i] = *other;
      *other = tie.items[i];
    }
  }
  return result;
}

double count_orders(Model *model, Records records, SortKeys keys) {
  double orders = 1;
  for (size_t first = 0, end; first < records.n_items; first = end) {
    end = end_of_tie(model, records, keys, first);
    for (size_t length = 2; length <= end - first; length++)
      orders *= (double)length;
  }
  return orders;
}

Records some_within(Model *model, Records records, SortKeys keys, Span span, size_t width) {
  Records kept = {0};
  for (size_t first = 0, end; first < records.n_items && first < span.end; first = end) {
    end = end_of_tie(model, records, keys, first);
    size_t wanted = count_within(span, end) - count_within(span, first);
    bool matters = wanted < end - first &&
                   has_tie_that_matters(model, (Records){records.items + first, end - first},
                                        (SortKeys){0}, width);
    for (size_t next = first; wanted; wanted--, next++) {
      next += matters ? make_choice(model, REASON_UNORDERED_LIMIT, end - next - wanted + 1) : 0;
      add_record(model, &kept, records.items[next]);
    }
  }
  return kept;
}
