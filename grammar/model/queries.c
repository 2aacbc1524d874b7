// SELECT, after its FROM clause: lang_select.html, and lang_with.html for recursion.
#include "grammar/bind/group_reads.h"
#include "grammar/model/model_parts.h"

#include <string.h>

// ---- One arm ----

static void note_choice(Model *model, ExprList exprs, Contexts rows, Reason reason) {
  const Value *first = evaluate_all(model, exprs.items, exprs.n_items, rows.items[0]);
  for (size_t i = 1; exprs.n_items && i < rows.n_items; i++) {
    if (!are_identical(first, evaluate_all(model, exprs.items, exprs.n_items, rows.items[i]),
                       exprs.n_items))
      allow(model, reason);
  }
}

static const Context *representative(Model *model, GroupReads reads, Contexts group) {
  Contexts candidates = reads.bare.n_items ? representatives(model, group) : group;
  note_choice(model, reads.keys, group, REASON_CHOSEN_TWIN);
  note_choice(model, reads.bare, candidates, REASON_BARE_COLUMN);
  return candidates.items[0];
}

// Without GROUP BY, even no rows are a group.
static Contexts groups_of(Model *model, const Scope *scope, const Context *outer, Contexts rows) {
  const Core *core = scope->core;
  Groups groups = core->n_group_by ? grouped_by(model, rows, core->group_by, core->n_group_by)
                                   : (Groups){&rows, 1};
  GroupReads reads = group_reads(model->arena, scope, NULL);
  Contexts contexts = {0};
  FOR_EACH(group, groups.items, groups.n_items) {
    Context *context = empty_context(model, scope, outer);
    context->rows = group->n_items ? representative(model, reads, *group)->rows : context->rows;
    context->group = *group;
    PUSH(model->arena, &contexts, items, context);
  }
  return contexts;
}

static Records listed_rows(Model *model, const Scope *scope, const Context *outer) {
  Records records = {0};
  Context *context = empty_context(model, scope, outer);
  // An aggregate in a row of VALUES sums up that one row.
  PUSH(model->arena, &context->group, items, context);
  FOR_EACH(row, scope->core->rows, scope->core->n_rows) {
    compute_windows(model, scope, context->group);
    const Value *values = evaluate_all(model, (*row)->values, (*row)->n_values, context);
    add_record(model, &records, (Record){values, values, context});
  }
  return records;
}

// The keys of its records are their values.
static Records rows_of_arm(Model *model, const Scope *scope, const Context *outer) {
  const Core *core = scope->core;
  if (core->n_rows)
    return listed_rows(model, scope, outer);
  Contexts contexts = filtered(model, joined_rows(model, scope, outer), core->where);
  if (is_grouped(scope))
    contexts = filtered(model, groups_of(model, scope, outer, contexts), core->having);
  compute_windows(model, scope, contexts);
  Expr **results = NEW_ARRAY(model->arena, Expr *, core->n_results);
  for (size_t i = 0; i < core->n_results; i++)
    results[i] = core->results[i]->expr;
  Records records = {0};
  FOR_EACH(context, contexts.items, contexts.n_items) {
    const Value *values = evaluate_all(model, results, core->n_results, *context);
    add_record(model, &records, (Record){values, values, *context});
  }
  if (!core->distinct)
    return records;
  Ordering **terms = as_terms(model, results, core->n_results);
  return without_duplicates(model, records, keys_of_terms(model, terms, core->n_results),
                            KEEPS_EITHER);
}

// ---- Compounds ----

static SortKeys keys_of_results(Model *model, const Query *query) {
  SortKeys keys = {0};
  for (size_t i = 0; i < query->columns.n_items; i++)
    PUSH(model->arena, &keys, items, ((SortKey){result_collation(query, i)}));
  return keys;
}

static Records combined(Model *model, Compound compound, SortKeys keys, Records left,
                        Records right) {
  bool is_union = compound == COMPOUND__UNION || compound == COMPOUND__UNION_ALL;
  Records rows = {0};
  FOR_EACH(row, left.items, left.n_items) {
    if (is_union || (compound == COMPOUND__INTERSECT
                         ? has_equal_record(model, right, keys, row->keys, KEEPS_EITHER)
                         : !has_equal_record(model, right, keys, row->keys, KEEPS_NEITHER)))
      add_record(model, &rows, *row);
  }
  for (size_t i = 0; is_union && i < right.n_items; i++)
    add_record(model, &rows, right.items[i]);
  return compound == COMPOUND__UNION_ALL
             ? rows
             : sorted(model, without_duplicates(model, rows, keys, KEEPS_EITHER), keys);
}

// The first `count` arms, from left to right.
static Records rows_of_arms(Model *model, const Query *query, size_t count, const Context *outer) {
  Records rows = rows_of_arm(model, query->arms[0], outer);
  if (query->has_doubtful_collation)
    allow(model, REASON_UNDOCUMENTED);
  for (size_t i = 1; i < count; i++)
    rows = combined(model, query->arms[i]->core->compound, keys_of_results(model, query), rows,
                    rows_of_arm(model, query->arms[i], outer));
  return rows;
}

// ---- ORDER BY and LIMIT ----

static SortKeys keys_of_order(Model *model, const Query *query) {
  SortKeys keys = {0};
  FOR_EACH(term, query->select->order_by, query->select->n_order_by) {
    PUSH(model->arena, &keys, items, key_of_ordering(*term, order_collation(query, (*term)->expr)));
  }
  return keys;
}

// Under DISTINCT, a term that is no result has its value at any of the duplicates.
static SortKeys keys_that_fix_order(Model *model, const Query *query) {
  SortKeys keys = query->is_recursive ? (SortKeys){0} : keys_of_order(model, query);
  for (size_t i = 0; query->arms[0]->core->distinct && i < keys.n_items; i++)
    keys.n_items = ordered_result(query, query->select->order_by[i]->expr) < 0 ? i : keys.n_items;
  return keys;
}

static Records in_order(Model *model, const Query *query, Records rows) {
  const Select *select = query->select;
  SortKeys keys = keys_of_order(model, query);
  for (size_t row = 0; row < rows.n_items; row++) {
    Value *values = NEW_ARRAY(model->arena, Value, keys.n_items);
    for (size_t i = 0; i < keys.n_items; i++) {
      const Expr *term = select->order_by[i]->expr;
      int64_t number = 0;
      values[i] = is_ordinal(term, &number) ? rows.items[row].values[number - 1]
                                            : evaluate(model, term, rows.items[row].context);
    }
    rows.items[row].keys = values;
  }
  return sorted(model, rows, keys);
}

typedef struct {
  uint64_t first;
  uint64_t end;
} Span;

// A negative LIMIT is none, and a negative OFFSET is 0.
static Span span_of(Model *model, const Query *query, const Context *outer) {
  const Select *select = query->select;
  const Context *context = empty_context(model, query->arms[0], outer);
  int64_t limit =
      select->limit ? as_exact_integer(model, evaluate(model, select->limit, context)) : -1;
  int64_t offset =
      select->offset ? as_exact_integer(model, evaluate(model, select->offset, context)) : 0;
  uint64_t first = offset < 0 ? 0 : (uint64_t)offset;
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
} Queue;

static void enqueue(Model *model, Queue *queue, Records rows) {
  SortKeys keys = keys_of_results(model, queue->query);
  FOR_EACH(row, rows.items, rows.n_items) {
    if (queue->drops_duplicates &&
        has_equal_record(model, queue->ever_added, keys, row->values, KEEPS_EITHER))
      continue;
    add_record(model, &queue->ever_added, (Record){row->values});
    add_record(model, &queue->waiting, *row);
  }
}

// ORDER BY says which row leaves the queue next, and LIMIT ends the recursion.
static Records recursive_rows(Model *model, const Query *query, const Context *outer, Span span) {
  size_t initial = 1;
  while (!reads_own_query(query->arms[initial]))
    initial++;
  Queue queue = {query, query->arms[initial]->core->compound == COMPOUND__UNION};
  enqueue(model, &queue, rows_of_arms(model, query, initial, outer));
  Recursion recursion = {model->recursion, query};
  model->recursion = &recursion;
  Records rows = {0};
  while (queue.waiting.n_items && rows.n_items < span.end) {
    if (query->select->limit && queue.waiting.n_items > 1)
      allow(model, REASON_UNORDERED_LIMIT);
    if (query->select->n_order_by)
      queue.waiting = in_order(model, query, queue.waiting);
    add_record(model, &rows, queue.waiting.items[0]);
    recursion.row = (Rows){query->columns.n_items, 1, (Value *)queue.waiting.items[0].values};
    spend(model, queue.waiting.n_items);
    memmove(queue.waiting.items, queue.waiting.items + 1, --queue.waiting.n_items * sizeof(Record));
    for (size_t i = initial; i < query->n_arms; i++)
      enqueue(model, &queue, rows_of_arm(model, query->arms[i], outer));
  }
  model->recursion = recursion.outer;
  return rows;
}

// ---- The whole ----

static void note_cuts(Model *model, const Query *query, Records records, Span span) {
  bool is_scalar = query->use == USE_SCALAR;
  if (query->use == USE_EXISTS || query->is_recursive || span.first == span.end ||
      (!is_scalar && !query->select->limit))
    return;
  SortKeys keys = keys_that_fix_order(model, query);
  size_t width = query->columns.n_items;
  if (tie_matters_at(model, records, keys, width, span.first) ||
      tie_matters_at(model, records, keys, width, is_scalar ? span.first + 1 : span.end))
    allow(model, REASON_UNORDERED_LIMIT);
}

Rows ordered_rows_of_query(Model *model, const Query *query, const Context *outer, bool *is_fixed) {
  Span span = span_of(model, query, outer);
  Records records = query->is_recursive
                        ? recursive_rows(model, query, outer, span)
                        : in_order(model, query, rows_of_arms(model, query, query->n_arms, outer));
  note_cuts(model, query, records, span);
  size_t width = query->columns.n_items;
  if (is_fixed)
    *is_fixed = (query->n_arms == 1 && query->arms[0]->core->n_rows) ||
                !has_tie_that_matters(model, records, keys_that_fix_order(model, query), width);
  Rows rows = {width, 0, NEW_ARRAY(model->arena, Value, width * records.n_items)};
  for (size_t i = span.first; i < records.n_items && i < span.end; i++)
    memcpy(&rows.values[width * rows.count++], records.items[i].values, width * sizeof(Value));
  return rows;
}

Rows rows_of_query(Model *model, const Query *query, const Context *outer) {
  return ordered_rows_of_query(model, query, outer, NULL);
}
