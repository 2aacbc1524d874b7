// ORDER BY and LIMIT, on the rows of a query's arms: lang_select.html, and lang_with.html for
// recursion.
#include "grammar/dialects/sqlite/model/model_parts.h"

#include <string.h>

// ---- ORDER BY and LIMIT ----

static SortKeys keys_of_order(Model *model, const Query *query) {
  SortKeys keys = {0};
  FOR_EACH(term, query->select->order_by, query->select->n_order_by) {
    PUSH(model->arena, &keys, items, key_of_ordering(*term, order_collation(query, (*term)->expr)));
  }
  return keys;
}

// Under DISTINCT, a term that is no result has its value at any of the duplicates. Only an
// exploration looks at those.
static SortKeys keys_that_fix_order(Model *model, const Query *query) {
  SortKeys keys = query->is_recursive ? (SortKeys){0} : keys_of_order(model, query);
  for (size_t i = 0; query->arms[0]->core->distinct && !model->exploration && i < keys.n_items; i++)
    keys.n_items = ordered_result(query, query->select->order_by[i]->expr) < 0 ? i : keys.n_items;
  return keys;
}

static Value sort_key(Model *model, const Expr *term, const Record *row) {
  int64_t number = 0;
  if (is_ordinal(term, &number))
    return row->values[number - 1];
  Value key = evaluate_open(model, term, row->context);
  FOR_EACH(duplicate, row->duplicates.items, row->duplicates.n_items) {
    key = either(model->arena, key, evaluate_open(model, term, *duplicate));
  }
  return key;
}

// Returns false, and does not sort them, if some key is open.
static bool put_in_order(Model *model, const Query *query, Records *rows) {
  SortKeys keys = keys_of_order(model, query);
  for (size_t row = 0; row < rows->n_items; row++) {
    Value *values = NEW_ARRAY(model->arena, Value, keys.n_items);
    for (size_t i = 0; i < keys.n_items; i++)
      values[i] = sort_key(model, query->select->order_by[i]->expr, &rows->items[row]);
    rows->items[row].keys = values;
  }
  bool are_closed = close_all_keys(model, *rows, keys);
  *rows = are_closed ? sorted(model, *rows, keys) : *rows;
  return are_closed;
}

// A negative LIMIT is none, and a negative OFFSET is 0. A scalar subquery keeps one row.
static Span span_of(Model *model, const Query *query, const Context *outer) {
  const Select *select = query->select;
  const Context *context = empty_context(model, query->arms[0], outer);
  int64_t limit =
      select->limit ? as_exact_integer(model, evaluate(model, select->limit, context)) : -1;
  int64_t offset =
      select->offset ? as_exact_integer(model, evaluate(model, select->offset, context)) : 0;
  uint64_t first = offset < 0 ? 0 : (uint64_t)offset;
  limit = query->use == USE_SCALAR && limit ? 1 : limit;
  return (Span){first, limit < 0 ? UINT64_MAX : first + (uint64_t)limit};
}

// ---- Recursion ----

static bool reads_own_query(const Scope *arm) {
  for (size_t i = 0; i < arm->n_ranges; i++) {
    if (arm->ranges[i]->query == arm->query)
      return true;
  }
  return false;
}

typedef struct {
  const Query *query;
  bool drops_duplicates;
  Records waiting;
  Records ever_added;
  // Of two equal rows only one is really there, with all that descends from it.
  bool has_lookalikes;
  // The row that the new ones come from, or NULL.
  const Value *parent;
} Queue;

// While exploring, an equal row gets its turn too.
static bool has_been_added(Model *model, Queue *queue, Record row) {
  SortKeys keys = keys_of_results(model, queue->query, queue->query->n_arms);
  // Whatever the order, its parent was added first.
  if (queue->parent && !order_by_keys(model, keys, queue->parent, row.values))
    return true;
  bool has_lookalike = false;
  FOR_EACH(added, queue->ever_added.items, queue->ever_added.n_items) {
    if (order_by_keys(model, keys, added->values, row.values))
      continue;
    if (are_identical(added->values, row.values, keys.n_items))
      return true;
    has_lookalike = true;
  }
  if (has_lookalike && (!model->exploration || queue->query->select->limit)) {
    leave_open(model, REASON_CHOSEN_TWIN);
    return true;
  }
  note_reason(model, has_lookalike ? REASON_CHOSEN_TWIN : REASON_NONE);
  queue->has_lookalikes |= has_lookalike;
  add_record(model, &queue->ever_added, row);
  return false;
}

// A row with an open value becomes an optional row for each candidate. Under a LIMIT every row
// counts, so there all is settled instead.
static void enqueue_row(Model *model, Queue *queue, Record row) {
  size_t width = queue->query->columns.n_items;
  bool settles = queue->query->select->limit;
  size_t column = 0;
  while (column < width && !is_open(row.values[column]))
    column++;
  if (column == width) {
    bool stays = !settles || is_chosen_to_stay(model, row.is_optional);
    row.is_optional &= !settles;
    if (stays && (!queue->drops_duplicates || !has_been_added(model, queue, row)))
      add_record(model, &queue->waiting, row);
    return;
  }
  Value open = row.values[column];
  for (size_t i = 0; i == 0 || (!settles && i < open.n_candidates); i++) {
    Value *values = arena_copy(model->arena, row.values, width * sizeof *values);
    values[column] = settled(
        model, settles || is_failure(open) ? open : open_value(model->arena, open.candidates[i]));
    enqueue_row(model, queue, (Record){values, values, row.context, row.is_optional || !settles});
  }
}

static void enqueue(Model *model, Queue *queue, Records rows, bool are_optional) {
  FOR_EACH(row, rows.items, rows.n_items) {
    enqueue_row(model, queue,
                (Record){row->values, row->values, row->context, row->is_optional || are_optional});
  }
}

// Without a LIMIT every row has its turn, so it does not matter which is next.
static Record dequeue(Model *model, Queue *queue) {
  const Query *query = queue->query;
  Records *waiting = &queue->waiting;
  if (query->select->n_order_by)
    put_in_order(model, query, waiting);
  Record *next = waiting->items;
  if (query->select->limit) {
    const Value *values = some_within(model, *waiting, keys_of_order(model, query), (Span){0, 1},
                                      query->columns.n_items)
                              .items->values;
    while (next->values != values)
      next++;
  }
  Record taken = *next;
  spend(model, waiting->n_items);
  memmove(next, next + 1, (size_t)(waiting->items + --waiting->n_items - next) * sizeof *next);
  return taken;
}

// ORDER BY says which row leaves the queue next, and LIMIT ends the recursion.
static Records recursive_rows(Model *model, const Query *query, const Context *outer, Span span) {
  size_t initial = 1;
  while (!reads_own_query(query->arms[initial]))
    initial++;
  Queue queue = {query, query->arms[initial]->core->compound == COMPOUND__UNION};
  enqueue(model, &queue, rows_of_arms(model, query, initial, outer), false);
  Recursion recursion = {model->recursion, query};
  model->recursion = &recursion;
  Records rows = {0};
  while (queue.waiting.n_items && rows.n_items < span.end) {
    Record next = dequeue(model, &queue);
    add_record(model, &rows, next);
    queue.parent = next.values;
    recursion.row = (Rows){query->columns.n_items, 1, (Value *)next.values};
    for (size_t i = initial; i < query->n_arms; i++)
      enqueue(model, &queue, rows_of_arm(model, query->arms[i], outer), next.is_optional);
  }
  for (size_t i = 0; queue.has_lookalikes && i < rows.n_items; i++)
    rows.items[i].is_optional = true;
  model->recursion = recursion.outer;
  return rows;
}

// ---- The whole ----

static bool cuts_through_tie(Model *model, const Query *query, Records records, Span span) {
  if (query->use == USE_EXISTS || query->is_recursive || span.first == span.end ||
      (!span.first && span.end >= records.n_items))
    return false;
  SortKeys keys = keys_that_fix_order(model, query);
  size_t width = query->columns.n_items;
  return tie_matters_at(model, records, keys, width, span.first) ||
         tie_matters_at(model, records, keys, width, span.end);
}

static LegalRows slice_of(Model *model, Records records, Span span, size_t width) {
  LegalRows rows = {width, NEW_ARRAY(model->arena, LegalRow, records.n_items)};
  for (size_t i = span.first; i < records.n_items && i < span.end; i++)
    rows.rows[rows.n_rows++].values = records.items[i].values;
  rows.count = (Bounds){rows.n_rows, rows.n_rows};
  return rows;
}

static LegalRows limited(Model *model, const Query *query, Records records, Span span,
                         bool is_sorted) {
  static const Span all = {0, UINT64_MAX};
  size_t width = query->columns.n_items;
  bool is_plain = is_sorted && are_all_certain(records);
  bool has_choice = is_plain && cuts_through_tie(model, query, records, span);
  note_reason(model, has_choice ? REASON_UNORDERED_LIMIT : REASON_NONE);
  if (takes_any_row(model)) {
    for (size_t i = 0; i < records.n_items; i++)
      records.items[i].is_optional = true;
    return ranked(model, records, (SortKeys){0}, all, width);
  }
  bool is_answer = query->use == USE_STATEMENT && !model->writer;
  if (!model->exploration || (is_plain && !has_choice && !is_answer))
    return slice_of(model, records, span, width);
  SortKeys keys = keys_that_fix_order(model, query);
  if (is_plain && !is_answer && tries_ties(model))
    return slice_of(model, some_within(model, records, keys, span, width), all, width);
  LegalRows rows = ranked(model, records, keys, span, width);
  note_reason(model, rows.n_rows > rows.count.most ? REASON_UNORDERED_LIMIT : REASON_NONE);
  return rows;
}

static LegalRows answer_query(Model *model, const Query *query, const Context *outer,
                              bool *is_fixed) {
  Span span = span_of(model, query, outer);
  Records records = query->is_recursive ? recursive_rows(model, query, outer, span)
                                        : rows_of_arms(model, query, query->n_arms, outer);
  bool is_sorted = query->is_recursive || put_in_order(model, query, &records);
  if (is_fixed)
    *is_fixed =
        (query->n_arms == 1 && query->arms[0]->core->n_rows) ||
        (is_sorted && !has_tie_that_matters(model, records, keys_that_fix_order(model, query),
                                            query->columns.n_items));
  return limited(model, query, records, span, is_sorted);
}

LegalRows rows_of_query(Model *model, const Query *query, const Context *outer) {
  return answer_query(model, query, outer, NULL);
}

Rows ordered_rows_of_query(Model *model, const Query *query, const Context *outer, bool *is_fixed) {
  LegalRows legal = answer_query(model, query, outer, is_fixed);
  size_t width = legal.width;
  Rows rows = {width, 0, NEW_ARRAY(model->arena, Value, width * legal.n_rows)};
  FOR_EACH(row, legal.rows, legal.n_rows) {
    if (is_chosen_to_stay(model, row->is_optional))
      memcpy(&rows.values[width * rows.count++], row->values, width * sizeof(Value));
  }
  return rows;
}
