// Aggregate functions: lang_aggfunc.html.
#include "grammar/model/model_parts.h"

#include <math.h>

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
        without_duplicates(model, inputs, keys_of_terms(model, as_terms(model, call->args, 1), 1));
  if (!clauses || !clauses->n_order_by)
    return inputs;
  for (size_t i = 0; i < inputs.n_items; i++)
    inputs.items[i].keys = records_by_terms(model, (Contexts){&inputs.items[i].context, 1},
                                            clauses->order_by, clauses->n_order_by)
                               .items->keys;
  return sorted(model, inputs, keys_of_terms(model, clauses->order_by, clauses->n_order_by));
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
    allow(model, LEEWAY_INEXACT_SUM);
  return real_value(call->fn == FN__avg ? sum.real / (double)inputs.n_items : sum.real);
}

// ---- The others ----

static const Record *extreme_input(Model *model, const Expr *call, Records inputs) {
  Type type = typed(call->args[0])->type;
  const Record *best = NULL;
  FOR_EACH(input, inputs.items, inputs.n_items) {
    int order =
        best ? order_of_values(model, input->values[0], best->values[0], own_collation(type)) : 0;
    best = !best || (call->fn == FN__min ? order < 0 : order > 0) ? input : best;
  }
  return best;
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
  if (model->host->has_own_functions)
    allow(model, LEEWAY_UNDOCUMENTED);
  switch (call->fn) {
  case FN__count: return integer_value((int64_t)present.n_items);
  case FN__sum:
  case FN__total:
  case FN__avg: return summed(model, call, present);
  case FN__min:
  case FN__max:
    return present.n_items ? extreme_input(model, call, present)->values[0] : NULL_VALUE;
  case FN__group_concat:
  case FN__string_agg: return concatenated(model, call, present);
  default: return borrow_aggregate(model, call, inputs);
  }
}

// lang_select.html, "Bare columns in an aggregate query": the row of a min() or max(), or any.
const Context *representative(Model *model, Contexts group) {
  const Scope *scope = group.items[0]->scope;
  for (size_t i = 0; i < scope->n_aggregates; i++) {
    const Expr *call = &scope->aggregates[i]->expr;
    if (call->fn != FN__min && call->fn != FN__max)
      continue;
    const Record *best =
        extreme_input(model, call, without_nulls(model, inputs_of(model, call, group)));
    if (best)
      return best->context;
  }
  return group.items[0];
}
