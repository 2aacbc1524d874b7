// Scalar functions: lang_corefunc.html. Those on text are in text_functions.c.
#include "grammar/bind/json_marks.h"
#include "grammar/dialects/sqlite/model/model_parts.h"

#include <math.h>
#include <stdlib.h>

// ---- Those that the host evaluates ----

bool may_count_as_json(const Expr *call, size_t index, Value value) {
  return call->op == OP__CALL && argument_role(call->fn, index) == ROLE_JSON_VALUE &&
         (value.type == VALUE_TEXT || value.type == VALUE_BLOB) &&
         may_carry_json(call->args[index]);
}

bool may_be_json(Model *model, Value value) {
  if (value.type == VALUE_BLOB || !model->exploration)
    return true;
  Rows parameters = {0};
  const Expr *test =
      expr_call(model->arena, FN__json_valid, parameter_for(model, &parameters, value));
  return is_true(model, borrow(model, test, parameters));
}

static Expr *argument_for(Model *model, Rows *parameters, const Expr *call, size_t index,
                          Value value) {
  Expr *parameter = parameter_for(model, parameters, value);
  if (!may_count_as_json(call, index, value))
    return parameter;
  if (value.type == VALUE_BLOB || !model->exploration)
    leave_open(model, REASON_JSON_SUBTYPE);
  else if (may_be_json(model, value) && make_choice(model, REASON_JSON_SUBTYPE, 2))
    return expr_call(model->arena, FN__json, parameter);
  return parameter;
}

static bool is_scalar_json_call(const Expr *expr) {
  return yields_json(expr) && !calls_aggregate_function(expr);
}

// A JSON call inside another goes along with it, so that its value still counts as JSON.
static Expr *with_values(Model *model, const Expr *call, const Context *context, Rows *parameters) {
  Expr *copy = tree_shallow(model->arena, call);
  copy->args = NEW_ARRAY(model->arena, Expr *, call->n_args);
  for (size_t i = 0; i < call->n_args; i++) {
    if (is_scalar_json_call(call->args[i])) {
      copy->args[i] = with_values(model, call->args[i], context, parameters);
      continue;
    }
    Value value = settled(model, evaluate_open(model, call->args[i], context));
    copy->args[i] = argument_for(model, parameters, call, i, value);
  }
  return copy;
}

static Value volatile_value(Model *model, const Expr *call) {
  note_reason(model, REASON_NONDETERMINISTIC);
  if (!model->exploration)
    return integer_value(0);
  bool gives_number = call->op == OP__CALL && function_of(call->fn)->family == FAMILY_VOLATILE &&
                      call->fn != FN__randomblob && call->fn != FN__sqlite_version;
  return gives_number ? any_number() : any_value();
}

// The word "now" may come from a column.
static bool is_volatile_with(Model *model, const Expr *call, Rows parameters) {
  if (call->op != OP__CALL || function_of(call->fn)->family != FAMILY_DATE)
    return false;
  Expr spelt = *call;
  spelt.n_args = parameters.width * parameters.count;
  spelt.args = NEW_ARRAY(model->arena, Expr *, spelt.n_args);
  for (size_t i = 0; i < spelt.n_args; i++)
    spelt.args[i] = value_to_expr(model->arena, rows_at(&parameters, 0) + i);
  return is_volatile_call(&spelt);
}

static bool is_transcendental(const Expr *call) {
  static const Fn exact[] = {FN__ceil, FN__ceiling, FN__floor, FN__trunc,
                             FN__mod,  FN__pi,      FN__sqrt};
  FOR_EACH(fn, exact, COUNT_OF(exact)) {
    if (call->fn == *fn)
      return false;
  }
  return call->op == OP__CALL && function_of(call->fn)->family == FAMILY_MATH;
}

// IEEE 754 does not fix the last bits of these, and another engine has another library of them.
static Value within_last_bits(Model *model, Value value) {
  if (dialect_has(&model->host->dialect, FEATURE_INCIDENTAL_VALUES) || value.type != VALUE_REAL ||
      isinf(value.real) || (value.real == floor(value.real) && fabs(value.real) < 0x1p50))
    return value;
  note_reason(model, REASON_UNDOCUMENTED);
  double error = fabs(value.real) * 0x1p-50;
  return model->exploration ? number_between(model->arena, real_value(value.real - error),
                                             real_value(value.real + error))
                            : value;
}

static Value borrow_call(Model *model, const Expr *call, const Context *context) {
  Rows parameters = {0};
  const Expr *copy = with_values(model, call, context, &parameters);
  if (is_volatile_with(model, call, parameters))
    return volatile_value(model, call);
  Value value = borrow(model, copy, parameters);
  return is_transcendental(call) ? within_last_bits(model, value) : value;
}

// ---- Those that choose among their arguments ----

// That of the first argument that has one.
static Collation collation_of_call(Model *model, const Expr *call) {
  static const Collation collations[] = {COLLATION__BINARY, COLLATION__NOCASE, COLLATION__RTRIM};
  for (size_t i = 0; i < call->n_args; i++) {
    Type type = typed(call->args[i])->type;
    if (type.affinity == AFFINITY_UNKNOWN)
      return collations[make_choice(model, REASON_MIXED_AFFINITY, COUNT_OF(collations))];
    if (type.collation)
      return type.collation;
  }
  return COLLATION__BINARY;
}

static Value extreme(Model *model, const Expr *call, const Value *args) {
  Value best = args[0];
  Collation collation = collation_of_call(model, call);
  for (size_t i = 1; i < call->n_args && !is_null(best); i++) {
    int order = order_of_values(model, args[i], best, collation);
    if (!order)
      best = chosen_value(model, REASON_UNDOCUMENTED, best, args[i]);
    best = is_null(args[i]) || (call->fn == FN__min ? order < 0 : order > 0) ? args[i] : best;
  }
  return best;
}

static Value first_not_null(Model *model, const Expr *call, const Context *context) {
  Value value = NULL_VALUE;
  for (size_t i = 0; i < call->n_args && is_null(value); i++)
    value = evaluate(model, call->args[i], context);
  return value;
}

static Value first_true(Model *model, const Expr *call, const Context *context) {
  size_t at = 0;
  for (; at + 1 < call->n_args; at += 2) {
    if (keeps(model, call->args[at], context))
      return evaluate_open(model, call->args[at + 1], context);
  }
  return at < call->n_args ? evaluate_open(model, call->args[at], context) : NULL_VALUE;
}

// ---- Those on numbers ----

static Value absolute(Model *model, Value value) {
  if (value.type == VALUE_INTEGER && value.integer == INT64_MIN) {
    raise_error(model, errors_like(ERROR_OVERFLOW));
    return value;
  }
  if (value.type == VALUE_INTEGER)
    return integer_value(value.integer < 0 ? -value.integer : value.integer);
  double real = as_real(model, value);
  if (real == 0 && signbit(real))
    return zero_of_either_sign(model, real_value(0));
  return is_null(value) ? value : real_value(fabs(real));
}

// The page names no rule for a half, so one that is exact goes away from zero, as by convention.
// Digits are decimal, and SQLite may judge a number by its first 15 or so. So a near half, or a
// result that needs more digits than that, is left to the host.
static bool round_to_places(Model *model, double real, int64_t places, Value *result) {
  enum { MOST_PLACES = 15 };
  long double scale = powl(10, (long double)places);
  long double scaled = fabsl(real) * scale;
  long double from_half = fabsl(scaled - floorl(scaled) - 0.5L);
  if (places > MOST_PLACES || scaled >= 1e14L ||
      (from_half <= scaled * 1e-14L && (places || from_half > 0)))
    return false;
  const char *digits =
      arena_format(model->arena, "%s%.0Lfe-%d", real < 0 ? "-" : "", roundl(scaled), (int)places);
  double rounded = strtod(digits, NULL);
  // Reading those digits back may be off by a unit in the last place.
  if (rounded != floor(rounded) && make_choice(model, REASON_UNDOCUMENTED, 2))
    rounded = nextafter(rounded, make_choice(model, REASON_NONE, 2) ? INFINITY : -INFINITY);
  *result = rounded == 0 ? zero_of_either_sign(model, real_value(0)) : real_value(rounded);
  return true;
}

static bool call_round(Model *model, const Value *args, size_t count, Value *result) {
  *result = NULL_VALUE;
  if (is_null(args[0]) || is_null(args[count - 1]))
    return true;
  int64_t places = count > 1 ? as_integer(model, args[1]) : 0;
  // Releases differ in how many bits of it they heed.
  return places >= INT32_MIN &&
         round_to_places(model, as_real(model, args[0]), places < 0 ? 0 : places, result);
}

static Value sign_of(Model *model, Value value) {
  Value number = with_numeric_affinity(model, value);
  double real = is_number(number) ? as_real(model, number) : 0;
  return is_number(number) ? integer_value((real > 0) - (real < 0)) : NULL_VALUE;
}

static Value call_on_values(Model *model, const Expr *call, const Value *args) {
  static const char *const type_names[] = {"null", "integer", "real", "text", "blob"};
  Value result;
  switch (call->fn) {
  case FN__abs: return absolute(model, args[0]);
  case FN__round:
    return call_round(model, args, call->n_args, &result) ? result : borrow_with(model, call, args);
  case FN__sign: return sign_of(model, args[0]);
  case FN__typeof: return text_value(model, type_names[args[0].type]);
  case FN__min:
  case FN__max: return extreme(model, call, args);
  case FN__nullif:
    return order_of_values(model, args[0], args[1], collation_of_call(model, call)) ? args[0]
                                                                                    : NULL_VALUE;
  case FN__like:
  case FN__glob:
    return match_pattern(model, call->fn == FN__glob, args[0], args[1],
                         call->n_args > 2 ? &args[2] : NULL, &result)
               ? result
               : borrow_with(model, call, args);
  default:
    return call_text_function(model, call->fn, args, call->n_args, &result)
               ? result
               : borrow_with(model, call, args);
  }
}

// Its value hangs on the connection or on chance, so the one answer only has a stand-in for it.
Value call_function(Model *model, const Expr *call, const Context *context) {
  if (is_volatile_call(call))
    return volatile_value(model, call);
  if (call->op != OP__CALL || function_of(call->fn)->family != FAMILY_CORE)
    return borrow_call(model, call, context);
  if (function_has(call->fn, FN_IS_HINT))
    return evaluate_open(model, call->args[0], context);
  if (has_own_functions(model))
    leave_open(model, REASON_UNDOCUMENTED);
  if (call->fn == FN__coalesce || call->fn == FN__ifnull)
    return first_not_null(model, call, context);
  if (call->fn == FN__iif)
    return first_true(model, call, context);
  return call_on_values(model, call, evaluate_all(model, call->args, call->n_args, context));
}
