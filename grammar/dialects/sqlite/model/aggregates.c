// Aggregate functions: lang_aggfunc.html.
#include "grammar/bind/group_reads.h"
#include "grammar/dialects/sqlite/model/model_parts.h"

// ---- Inputs ----

// The rows that the call may take, each with its arguments as `values`, which may be open.
static Records open_inputs(Model *model, const Expr *call, Contexts rows, bool are_optional) {
  const Call *clauses = call->call;
  Records inputs = {0};
  FOR_EACH(row, rows.items, rows.n_items) {
    Presence presence = presence_under(model, clauses ? clauses->filter : NULL, *row);
    if (presence == ABSENT)
      continue;
    const Value *args = evaluate_all_open(model, call->args, call->n_args, *row);
    if (clauses && takes_any_row(model))
      records_by_terms(model, (Contexts){(Context **)row, 1}, clauses->order_by,
                       clauses->n_order_by);
    add_record(
        model, &inputs,
        (Record){args, args, *row, are_optional || presence == OPTIONAL || (*row)->is_optional});
  }
  if (!clauses || !clauses->distinct)
    return inputs;
  return without_duplicates(model, inputs, keys_of_terms(model, as_terms(model, call->args, 1), 1),
                            call->fn == FN__count ? KEEPS_NEITHER : KEEPS_EITHER);
}

static Records settled_inputs(Model *model, const Expr *call, Records inputs) {
  Records kept = {0};
  for (size_t row = 0; model->exploration && row < inputs.n_items; row++) {
    Record input = inputs.items[row];
    if (!is_chosen_to_stay(model, input.is_optional))
      continue;
    Value *args = NEW_ARRAY(model->arena, Value, call->n_args);
    for (size_t i = 0; i < call->n_args; i++)
      args[i] = settled(model, input.values[i]);
    add_record(model, &kept, (Record){args, args, input.context});
  }
  return model->exploration ? kept : inputs;
}

// Without ORDER BY the order is arbitrary. With DISTINCT, a value has the keys of any of its rows.
static Records in_own_order(Model *model, const Expr *call, Records inputs) {
  const Call *clauses = call->call ? call->call : NODE(model->arena, call);
  SortKeys keys = keys_of_terms(model, clauses->order_by, clauses->n_order_by);
  for (size_t row = 0; row < inputs.n_items; row++) {
    Value *values = NEW_ARRAY(model->arena, Value, keys.n_items);
    for (size_t i = 0; i < keys.n_items; i++)
      values[i] = evaluate(model, clauses->order_by[i]->expr, inputs.items[row].context);
    inputs.items[row].keys = values;
  }
  bool has_other_key = keys.n_items && !tree_equal(clauses->order_by[0]->expr, call->args[0]);
  return in_some_order(model, sorted(model, inputs, keys),
                       clauses->distinct && has_other_key ? (SortKeys){0} : keys, call->n_args,
                       REASON_UNORDERED_AGGREGATE);
}

static Records without_nulls(Model *model, Records inputs) {
  Records kept = {0};
  FOR_EACH(input, inputs.items, inputs.n_items) {
    if (!is_null(input->values[0]))
      add_record(model, &kept, *input);
  }
  return kept;
}

// ---- The functions ----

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
  for (size_t i = 1; i < best.n_items; i++)
    merge_equal_records(model, best.items, &best.items[i], 1);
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
  copy->name = call->name;
  Core *values = NODE(arena, core);
  for (size_t i = 0; i < call->n_args; i++)
    PUSH(arena, copy, args, expr_column(arena, "", arena_numbered(arena, "column", i + 1)));
  for (size_t at = 0; at < inputs.n_items || at == 0; at++) {
    Row *row = NODE(arena, row);
    for (size_t i = 0; i < call->n_args; i++) {
      Value value = inputs.n_items ? inputs.items[at].values[i] : NULL_VALUE;
      if (may_count_as_json(call, i, value) && may_be_json(model, value))
        leave_open(model, REASON_JSON_SUBTYPE);
      PUSH(arena, row, values, parameter_for(model, &parameters, value));
    }
    PUSH(arena, values, rows, row);
  }
  Core *core = core_from(arena, source_of(arena, select_of(arena, values), ""));
  core_add_result(arena, core, copy, "");
  core->where = expr_integer(arena, inputs.n_items > 0);
  return borrow(model, expr_select(arena, OP__SUBQUERY, select_of(arena, core)), parameters);
}

static bool skips_nulls(const Expr *call) {
  return call->n_args && !yields_json(call) && call->fn != FN__unlisted_aggregate;
}

static Value joined_up(Model *model, const Expr *call, Records inputs) {
  return skips_nulls(call) ? concatenated(model, call, inputs)
                           : borrow_aggregate(model, call, inputs);
}

typedef struct {
  const Aggregation *aggregation;
  Records inputs;
  Records passed;
} Inputs;

static Records taken_inputs(Model *model, const Expr *call, Records open) {
  Records inputs = settled_inputs(model, call, open);
  return skips_nulls(call) ? without_nulls(model, inputs) : inputs;
}

static Value compute_aggregate(Model *model, const void *subject, const Context *context) {
  const Inputs *given = subject;
  const Expr *call = given->aggregation->call;
  Records inputs = taken_inputs(model, call, given->inputs);
  if (has_own_functions(model))
    leave_open(model, REASON_UNDOCUMENTED);
  if (call->fn == FN__count)
    return integer_value((int64_t)inputs.n_items);
  if (is_sum(call))
    return summed(model, call, inputs, taken_inputs(model, call, given->passed));
  if (is_min_or_max(call))
    return extreme_value(model, call, inputs);
  if (!is_window_call(call) || given->aggregation->has_no_order)
    inputs = in_own_order(model, call, inputs);
  return joined_up(model, call, inputs);
}

// ---- Where the choices are too many to try ----

static Value any_count(Model *model, const Expr *call, Records inputs) {
  int64_t least = 0;
  FOR_EACH(input, inputs.items, inputs.n_items) {
    least += !input->is_optional && !(call->n_args && admits(input->values[0], NULL_VALUE));
  }
  return number_between(model->arena, integer_value(least), integer_value((int64_t)inputs.n_items));
}

static Value any_input(Model *model, Records inputs) {
  Candidates all = candidates_of(model->arena, NULL_VALUE);
  FOR_EACH(input, inputs.items, inputs.n_items) {
    add_candidates(model->arena, &all, input->values[0]);
  }
  return one_of(all);
}

// The first row's separator is left out, so the order shows in the bytes if separators differ.
static bool differs_only_in_order(const Expr *call, Records inputs) {
  FOR_EACH(input, inputs.items, inputs.n_items) {
    if (input->is_optional || holds_open_value(input->values, call->n_args) ||
        (skips_nulls(call) &&
         !are_identical(input->values + 1, inputs.items->values + 1, call->n_args - 1)))
      return false;
  }
  return true;
}

static void add_texts(Model *model, Text *pool, Value value) {
  Candidates all = candidates_of(model->arena, value);
  FOR_EACH(candidate, all.items, all.n_items) {
    if (candidate->kind != CANDIDATE_EXACT)
      leave_open(model, REASON_NONE);
    Value text = as_text(model, candidate->value);
    if (!is_null(text))
      text_add_bytes(pool, text.bytes, text.length);
  }
}

// It is one of the rows that makes such a call fail, so all of them together show whether any can.
static Value any_json_of(Model *model, const Expr *call, Records inputs) {
  bool has_open_value = false;
  FOR_EACH(input, inputs.items, inputs.n_items) {
    has_open_value |= holds_open_value(input->values, call->n_args);
  }
  if (has_open_value)
    note_possible_error(model, errors_of_expr(call));
  else if (takes_any_row(model))
    borrow_aggregate(model, call, inputs);
  return any_value();
}

static Value any_concatenation(Model *model, const Expr *call, Records inputs) {
  if (differs_only_in_order(call, inputs)) {
    Value one = joined_up(model, call, taken_inputs(model, call, inputs));
    return is_null(one)     ? one
           : is_number(one) ? any_number()
                            : open_value(model->arena, (Candidate){one, CANDIDATE_ANAGRAM});
  }
  if (!skips_nulls(call))
    return any_json_of(model, call, inputs);
  Text pool = {.arena = model->arena};
  FOR_EACH(input, inputs.items, inputs.n_items) {
    add_texts(model, &pool, input->values[0]);
    add_texts(model, &pool, call->n_args > 1 ? input->values[1] : text_value(model, ","));
  }
  Value bytes = bytes_value(model, VALUE_TEXT, text_string(&pool), pool.length);
  return either(model->arena, NULL_VALUE,
                open_value(model->arena, (Candidate){bytes, CANDIDATE_PARTIAL_ANAGRAM}));
}

static Value bound_aggregate(Model *model, const void *subject, const Context *context) {
  const Inputs *given = subject;
  const Expr *call = given->aggregation->call;
  if (has_own_functions(model))
    return any_value();
  if (call->fn == FN__count)
    return any_count(model, call, given->inputs);
  if (is_sum(call))
    return any_sum_of(model, call, given->passed.n_items ? given->passed : given->inputs);
  if (is_min_or_max(call))
    return any_input(model, given->inputs);
  return any_concatenation(model, call, given->inputs);
}

Value aggregate_over(Model *model, const Aggregation *aggregation) {
  const Expr *call = aggregation->call;
  Inputs inputs = {aggregation,
                   open_inputs(model, call, aggregation->rows, aggregation->are_all_optional),
                   open_inputs(model, call, aggregation->partition, false)};
  Value value;
  return try_each_choice(model, &(Trial){compute_aggregate, &inputs}, &value)
             ? value
             : outcome_of(model, bound_aggregate, &inputs, NULL);
}

// lang_select.html, "Bare columns in an aggregate query": the row of a min() or max(), or any.
Contexts representatives(Model *model, Contexts group) {
  const Expr *call = sole_extreme(group.items[0]->scope);
  Records inputs = call ? open_inputs(model, call, group, false) : (Records){0};
  FOR_EACH(input, inputs.items, inputs.n_items) {
    if (input->is_optional || is_open(input->values[0]))
      return group;
  }
  Records best = call ? extreme_inputs(model, call, without_nulls(model, inputs)) : inputs;
  Contexts rows = {0};
  FOR_EACH(input, best.items, best.n_items) {
    PUSH(model->arena, &rows, items, input->context);
  }
  return rows.n_items ? rows : group;
}
