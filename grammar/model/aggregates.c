// Aggregate functions: lang_aggfunc.html.
#include "grammar/bind/group_reads.h"
#include "grammar/model/model_parts.h"

#include <math.h>

// Without ORDER BY the order is arbitrary. With DISTINCT, a value has the keys of any of its rows.
static Records in_own_order(Model *model, const Expr *call, Records inputs) {
  const Call *clauses = call->call ? call->call : NODE(model->arena, call);
  SortKeys keys = keys_of_terms(model, clauses->order_by, clauses->n_order_by);
  for (size_t i = 0; i < inputs.n_items; i++)
    inputs.items[i].keys = records_by_terms(model, (Contexts){&inputs.items[i].context, 1},
                                            clauses->order_by, clauses->n_order_by)
                               .items->keys;
  inputs = sorted(model, inputs, keys);
  bool has_other_key = keys.n_items && !tree_equal(clauses->order_by[0]->expr, call->args[0]);
  if (has_tie_that_matters(model, inputs, clauses->distinct && has_other_key ? (SortKeys){0} : keys,
                           call->n_args))
    allow(model, REASON_UNORDERED_AGGREGATE);
  return inputs;
}

// The rows that the call takes, in its order, each with its arguments as `values`.
static Records inputs_of(Model *model, const Expr *call, Contexts rows) {
  const Call *clauses = call->call;
  Records inputs = {0};
  FOR_EACH(row, rows.items, rows.n_items) {
    if (clauses && !keeps(model, clauses->filter, *row))
      continue;
    const Value *args = evaluate_all(model, call->args, call->n_args, *row);
    add_record(model, &inputs, (Record){args, args, *row});
  }
  if (clauses && clauses->distinct)
    inputs =
        without_duplicates(model, inputs, keys_of_terms(model, as_terms(model, call->args, 1), 1),
                           call->fn == FN__count ? KEEPS_NEITHER : KEEPS_EITHER);
  return is_concatenation(call) && !is_window_call(call) ? in_own_order(model, call, inputs)
                                                         : inputs;
}

static Records without_nulls(Model *model, Records inputs) {
  Records kept = {0};
  FOR_EACH(input, inputs.items, inputs.n_items) {
    if (!is_null(input->values[0]))
      add_record(model, &kept, *input);
  }
  return kept;
}

// ---- Sums ----

typedef struct {
  bool has_real;
  bool has_integer;
  __int128 integer;
  double real;
  // No order of adding, and no trick, could give another `real`.
  bool is_exact;
} Sum;

static Sum sum_of(Model *model, Records inputs) {
  Sum sum = {.is_exact = true};
  double magnitude = 0;
  FOR_EACH(input, inputs.items, inputs.n_items) {
    Value number = with_numeric_affinity(model, input->values[0]);
    double real = as_real(model, number);
    sum.has_real |= number.type != VALUE_INTEGER;
    sum.has_integer |= number.type == VALUE_INTEGER;
    sum.integer += number.type == VALUE_INTEGER ? number.integer : 0;
    sum.real += real;
    magnitude += fabs(real);
    sum.is_exact &= real * 0x1p10 == floor(real * 0x1p10) && magnitude < 0x1p43;
  }
  return sum;
}

static Value summed(Model *model, const Expr *call, Records inputs) {
  if (!inputs.n_items)
    return call->fn == FN__total ? real_value(0) : NULL_VALUE;
  Sum sum = sum_of(model, inputs);
  if (call->fn == FN__sum && !sum.has_real) {
    if (sum.integer != (int64_t)sum.integer)
      model_stop(model, MODEL_MEETS_ERROR);
    return integer_value((int64_t)sum.integer);
  }
  if (!sum.is_exact)
    allow(model, REASON_INEXACT_SUM);
  return real_value(call->fn == FN__avg ? sum.real / (double)inputs.n_items : sum.real);
}

// It stays a real once it has seen one.
void note_sliding_sum(Model *model, const Expr *call, Contexts rows) {
  Sum sum = sum_of(model, without_nulls(model, inputs_of(model, call, rows)));
  if (!sum.is_exact || (call->fn == FN__sum && sum.has_real && sum.has_integer))
    allow(model, REASON_INEXACT_SUM);
}

// ---- The others ----

// All that tie for the extreme.
static Records extreme_inputs(Model *model, const Expr *call, Records inputs) {
  Collation collation = own_collation(typed(call->args[0])->type);
  Records best = {0};
  FOR_EACH(input, inputs.items, inputs.n_items) {
    int order = best.n_items
                    ? order_of_values(model, input->values[0], best.items->values[0], collation)
                    : 0;
    bool is_better = call->fn == FN__min ? order < 0 : order > 0;
    best = is_better ? (Records){0} : best;
    if (is_better || !order)
      add_record(model, &best, *input);
  }
  return best;
}

static Value extreme_value(Model *model, const Expr *call, Records inputs) {
  Records best = extreme_inputs(model, call, inputs);
  if (has_tie_that_matters(model, best, (SortKeys){0}, 1))
    allow(model, REASON_CHOSEN_TWIN);
  return best.n_items ? best.items->values[0] : NULL_VALUE;
}

// Each value but the first comes after the separator of its own row.
static Value concatenated(Model *model, const Expr *call, Records inputs) {
  Text all = {.arena = model->arena};
  FOR_EACH(input, inputs.items, inputs.n_items) {
    Value separator = call->n_args > 1 ? as_text(model, input->values[1]) : text_value(model, ",");
    Value text = as_text(model, input->values[0]);
    if (input != inputs.items && !is_null(separator))
      text_add_bytes(&all, separator.bytes, separator.length);
    text_add_bytes(&all, text.bytes, text.length);
    spend(model, text.length / 16);
  }
  return inputs.n_items ? bytes_value(model, VALUE_TEXT, text_string(&all), all.length)
                        : NULL_VALUE;
}

// (SELECT f(column1, ...) FROM (VALUES (?1, ...), ...)), or over no rows.
static Value borrow_aggregate(Model *model, const Expr *call, Records inputs) {
  Arena *arena = model->arena;
  Rows parameters = {0};
  Expr *copy = expr_call(arena, call->fn, NULL);
  Core *values = NODE(arena, core);
  for (size_t i = 0; i < call->n_args; i++)
    PUSH(arena, copy, args, expr_column(arena, "", arena_numbered(arena, "column", i + 1)));
  for (size_t at = 0; at < inputs.n_items || at == 0; at++) {
    Row *row = NODE(arena, row);
    for (size_t i = 0; i < call->n_args; i++) {
      Value value = inputs.n_items ? inputs.items[at].values[i] : NULL_VALUE;
      note_json_argument(model, call, i, value);
      PUSH(arena, row, values, parameter_for(model, &parameters, value));
    }
    PUSH(arena, values, rows, row);
  }
  Core *core = core_from(arena, source_of(arena, select_of(arena, values), ""));
  core_add_result(arena, core, copy, "");
  core->where = expr_integer(arena, inputs.n_items > 0);
  return borrow(model, expr_select(arena, OP__SUBQUERY, select_of(arena, core)), parameters);
}

Value aggregate_over(Model *model, const Expr *call, Contexts rows) {
  Records inputs = inputs_of(model, call, rows);
  Records present = call->n_args ? without_nulls(model, inputs) : inputs;
  if (has_own_functions(model))
    allow(model, REASON_UNDOCUMENTED);
  switch (call->fn) {
  case FN__count: return integer_value((int64_t)present.n_items);
  case FN__sum:
  case FN__total:
  case FN__avg: return summed(model, call, present);
  case FN__min:
  case FN__max: return extreme_value(model, call, present);
  case FN__group_concat:
  case FN__string_agg: return concatenated(model, call, present);
  default: return borrow_aggregate(model, call, inputs);
  }
}

// lang_select.html, "Bare columns in an aggregate query": the row of a min() or max(), or any.
Contexts representatives(Model *model, Contexts group) {
  const Expr *call = sole_extreme(group.items[0]->scope);
  Records best =
      call ? extreme_inputs(model, call, without_nulls(model, inputs_of(model, call, group)))
           : (Records){0};
  Contexts rows = {0};
  FOR_EACH(input, best.items, best.n_items) {
    PUSH(model->arena, &rows, items, input->context);
  }
  return rows.n_items ? rows : group;
}
