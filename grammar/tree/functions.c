#include "grammar/tree/functions.h"

#include "grammar/tree/operators.h"

#include <string.h>

static const Function FUNCTIONS[] = {
    [FN__abs] = {FAMILY_CORE, 1, 1, "a"},
    [FN__char] = {FAMILY_CORE, 0, ANY_NUMBER, "i"},
    [FN__coalesce] = {FAMILY_CORE, 2, ANY_NUMBER, "a"},
    [FN__concat] = {FAMILY_CORE, 1, ANY_NUMBER, "a"},
    [FN__concat_ws] = {FAMILY_CORE, 2, ANY_NUMBER, "a"},
    [FN__format] = {FAMILY_CORE, 1, ANY_NUMBER, "fa"},
    [FN__glob] = {FAMILY_CORE, 2, 2, "pa"},
    [FN__hex] = {FAMILY_CORE, 1, 1, "a"},
    [FN__ifnull] = {FAMILY_CORE, 2, 2, "a"},
    [FN__iif] = {FAMILY_CORE, 2, ANY_NUMBER, "a"},
    [FN__instr] = {FAMILY_CORE, 2, 2, "a"},
    [FN__length] = {FAMILY_CORE, 1, 1, "a"},
    [FN__like] = {FAMILY_CORE, 2, 3, "pa"},
    [FN__likelihood] = {FAMILY_CORE, 2, 2, "aL", FN_IS_HINT},
    [FN__likely] = {FAMILY_CORE, 1, 1, "a", FN_IS_HINT},
    [FN__lower] = {FAMILY_CORE, 1, 1, "a"},
    [FN__ltrim] = {FAMILY_CORE, 1, 2, "a"},
    [FN__max] = {FAMILY_CORE, 1, ANY_NUMBER, "a"},
    [FN__min] = {FAMILY_CORE, 1, ANY_NUMBER, "a"},
    [FN__nullif] = {FAMILY_CORE, 2, 2, "a"},
    [FN__octet_length] = {FAMILY_CORE, 1, 1, "a"},
    [FN__printf] = {FAMILY_CORE, 1, ANY_NUMBER, "fa"},
    [FN__quote] = {FAMILY_CORE, 1, 1, "a"},
    [FN__replace] = {FAMILY_CORE, 3, 3, "a"},
    [FN__round] = {FAMILY_CORE, 1, 2, "ai"},
    [FN__rtrim] = {FAMILY_CORE, 1, 2, "a"},
    [FN__sign] = {FAMILY_CORE, 1, 1, "a"},
    [FN__substr] = {FAMILY_CORE, 2, 3, "ai"},
    [FN__substring] = {FAMILY_CORE, 2, 3, "ai"},
    [FN__trim] = {FAMILY_CORE, 1, 2, "a"},
    [FN__typeof] = {FAMILY_CORE, 1, 1, "a"},
    [FN__unhex] = {FAMILY_CORE, 1, 2, "a"},
    [FN__unicode] = {FAMILY_CORE, 1, 1, "a"},
    [FN__unistr] = {FAMILY_CORE, 1, 1, "a"},
    [FN__unlikely] = {FAMILY_CORE, 1, 1, "a", FN_IS_HINT},
    [FN__upper] = {FAMILY_CORE, 1, 1, "a"},
    [FN__zeroblob] = {FAMILY_CORE, 1, 1, "i"},
    [FN__acos] = {FAMILY_MATH, 1, 1, "a"},
    [FN__acosh] = {FAMILY_MATH, 1, 1, "a"},
    [FN__asin] = {FAMILY_MATH, 1, 1, "a"},
    [FN__asinh] = {FAMILY_MATH, 1, 1, "a"},
    [FN__atan] = {FAMILY_MATH, 1, 1, "a"},
    [FN__atan2] = {FAMILY_MATH, 2, 2, "a"},
    [FN__atanh] = {FAMILY_MATH, 1, 1, "a"},
    [FN__ceil] = {FAMILY_MATH, 1, 1, "a"},
    [FN__ceiling] = {FAMILY_MATH, 1, 1, "a"},
    [FN__cos] = {FAMILY_MATH, 1, 1, "a"},
    [FN__cosh] = {FAMILY_MATH, 1, 1, "a"},
    [FN__degrees] = {FAMILY_MATH, 1, 1, "a"},
    [FN__exp] = {FAMILY_MATH, 1, 1, "a"},
    [FN__floor] = {FAMILY_MATH, 1, 1, "a"},
    [FN__ln] = {FAMILY_MATH, 1, 1, "a"},
    [FN__log] = {FAMILY_MATH, 1, 2, "a"},
    [FN__log10] = {FAMILY_MATH, 1, 1, "a"},
    [FN__log2] = {FAMILY_MATH, 1, 1, "a"},
    [FN__mod] = {FAMILY_MATH, 2, 2, "a"},
    [FN__pi] = {FAMILY_MATH, 0, 0, "a"},
    [FN__pow] = {FAMILY_MATH, 2, 2, "a"},
    [FN__power] = {FAMILY_MATH, 2, 2, "a"},
    [FN__radians] = {FAMILY_MATH, 1, 1, "a"},
    [FN__sin] = {FAMILY_MATH, 1, 1, "a"},
    [FN__sinh] = {FAMILY_MATH, 1, 1, "a"},
    [FN__sqrt] = {FAMILY_MATH, 1, 1, "a"},
    [FN__tan] = {FAMILY_MATH, 1, 1, "a"},
    [FN__tanh] = {FAMILY_MATH, 1, 1, "a"},
    [FN__trunc] = {FAMILY_MATH, 1, 1, "a"},
    [FN__date] = {FAMILY_DATE, 0, ANY_NUMBER, "dm"},
    [FN__time] = {FAMILY_DATE, 0, ANY_NUMBER, "dm"},
    [FN__datetime] = {FAMILY_DATE, 0, ANY_NUMBER, "dm"},
    [FN__julianday] = {FAMILY_DATE, 0, ANY_NUMBER, "dm"},
    [FN__unixepoch] = {FAMILY_DATE, 0, ANY_NUMBER, "dm"},
    [FN__strftime] = {FAMILY_DATE, 1, ANY_NUMBER, "fdm"},
    [FN__timediff] = {FAMILY_DATE, 2, 2, "d"},
    [FN__json] = {FAMILY_JSON, 1, 1, "j"},
    [FN__json_array] = {FAMILY_JSON, 0, ANY_NUMBER, "v"},
    [FN__json_array_length] = {FAMILY_JSON, 1, 2, "jP"},
    [FN__json_error_position] = {FAMILY_JSON, 1, 1, "j"},
    [FN__json_extract] = {FAMILY_JSON, 2, ANY_NUMBER, "jP"},
    [FN__json_insert] = {FAMILY_JSON, 1, ANY_NUMBER, "jPv"},
    [FN__json_object] = {FAMILY_JSON, 0, ANY_NUMBER, "kv"},
    [FN__json_patch] = {FAMILY_JSON, 2, 2, "j"},
    [FN__json_pretty] = {FAMILY_JSON, 1, 2, "ja"},
    [FN__json_quote] = {FAMILY_JSON, 1, 1, "v"},
    [FN__json_remove] = {FAMILY_JSON, 1, ANY_NUMBER, "jP"},
    [FN__json_replace] = {FAMILY_JSON, 1, ANY_NUMBER, "jPv"},
    [FN__json_set] = {FAMILY_JSON, 1, ANY_NUMBER, "jPv"},
    [FN__json_type] = {FAMILY_JSON, 1, 2, "jP"},
    [FN__json_valid] = {FAMILY_JSON, 1, 2, "ji"},
    [FN__jsonb] = {FAMILY_JSON, 1, 1, "j"},
    [FN__jsonb_array] = {FAMILY_JSON, 0, ANY_NUMBER, "v"},
    [FN__jsonb_extract] = {FAMILY_JSON, 2, ANY_NUMBER, "jP"},
    [FN__jsonb_insert] = {FAMILY_JSON, 1, ANY_NUMBER, "jPv"},
    [FN__jsonb_object] = {FAMILY_JSON, 0, ANY_NUMBER, "kv"},
    [FN__jsonb_patch] = {FAMILY_JSON, 2, 2, "j"},
    [FN__jsonb_remove] = {FAMILY_JSON, 1, ANY_NUMBER, "jP"},
    [FN__jsonb_replace] = {FAMILY_JSON, 1, ANY_NUMBER, "jPv"},
    [FN__jsonb_set] = {FAMILY_JSON, 1, ANY_NUMBER, "jPv"},
    [FN__avg] = {FAMILY_AGGREGATE, 1, 1, "a"},
    [FN__count] = {FAMILY_AGGREGATE, 0, 1, "a"},
    [FN__group_concat] = {FAMILY_AGGREGATE, 1, 2, "a", FN_HEEDS_ROW_ORDER},
    [FN__string_agg] = {FAMILY_AGGREGATE, 2, 2, "a", FN_HEEDS_ROW_ORDER},
    [FN__sum] = {FAMILY_AGGREGATE, 1, 1, "a"},
    [FN__total] = {FAMILY_AGGREGATE, 1, 1, "a"},
    [FN__json_group_array] = {FAMILY_AGGREGATE, 1, 1, "v", FN_HEEDS_ROW_ORDER | FN_IS_JSON},
    [FN__json_group_object] = {FAMILY_AGGREGATE, 2, 2, "kv", FN_HEEDS_ROW_ORDER | FN_IS_JSON},
    [FN__row_number] = {FAMILY_WINDOW, 0, 0, "a", FN_HEEDS_ROW_ORDER},
    [FN__rank] = {FAMILY_WINDOW, 0, 0, "a"},
    [FN__dense_rank] = {FAMILY_WINDOW, 0, 0, "a"},
    [FN__percent_rank] = {FAMILY_WINDOW, 0, 0, "a"},
    [FN__cume_dist] = {FAMILY_WINDOW, 0, 0, "a"},
    [FN__ntile] = {FAMILY_WINDOW, 1, 1, "i", FN_HEEDS_ROW_ORDER},
    [FN__lag] = {FAMILY_WINDOW, 1, 3, "aia", FN_HEEDS_ROW_ORDER},
    [FN__lead] = {FAMILY_WINDOW, 1, 3, "aia", FN_HEEDS_ROW_ORDER},
    [FN__first_value] = {FAMILY_WINDOW, 1, 1, "a", FN_HEEDS_ROW_ORDER | FN_PICKS_FROM_FRAME},
    [FN__last_value] = {FAMILY_WINDOW, 1, 1, "a", FN_HEEDS_ROW_ORDER | FN_PICKS_FROM_FRAME},
    [FN__nth_value] = {FAMILY_WINDOW, 2, 2, "ai", FN_HEEDS_ROW_ORDER | FN_PICKS_FROM_FRAME},
    [FN__random] = {FAMILY_VOLATILE, 0, 0, "a"},
    [FN__randomblob] = {FAMILY_VOLATILE, 1, 1, "a"},
    [FN__changes] = {FAMILY_VOLATILE, 0, 0, "a"},
    [FN__total_changes] = {FAMILY_VOLATILE, 0, 0, "a"},
    [FN__last_insert_rowid] = {FAMILY_VOLATILE, 0, 0, "a"},
    [FN__sqlite_version] = {FAMILY_VOLATILE, 0, 0, "a"},
    [FN__planfuzz_fingerprint] = {FAMILY_PROBE, 0, ANY_NUMBER, "a"},
    [FN__planfuzz_magnitude] = {FAMILY_PROBE, 1, 1, "a"},
    [FN__planfuzz_malformed] = {FAMILY_PROBE, 1, 1, "a"},
    [FN__unlisted_function] = {FAMILY_VOLATILE, 0, ANY_NUMBER, "a", FN_IS_UNLISTED},
    [FN__unlisted_scalar] = {FAMILY_UNLISTED, 0, ANY_NUMBER, "a", FN_IS_UNLISTED},
    [FN__unlisted_json] = {FAMILY_UNLISTED, 0, ANY_NUMBER, "v", FN_IS_UNLISTED | FN_IS_JSON},
    [FN__unlisted_aggregate] = {FAMILY_AGGREGATE, 0, ANY_NUMBER, "v",
                                FN_IS_UNLISTED | FN_HEEDS_ROW_ORDER | FN_IS_JSON},
};

const Function *function_of(Fn fn) {
  return ROW_OF(FUNCTIONS, fn);
}

Fn function_named(const char *name) {
  FOR_EACH(entry, fn__descriptor.values, fn__descriptor.n_values) {
    const Function *function = &FUNCTIONS[entry->value];
    if (same_name(entry->name, name) && function->family != FAMILY_PROBE &&
        !(function->traits & FN_IS_UNLISTED))
      return (Fn)entry->value;
  }
  return FN__unlisted_function;
}

bool function_has(Fn fn, unsigned traits) {
  return FUNCTIONS[fn].traits & traits;
}

bool function_can_be_fuzzed(Fn fn) {
  return FUNCTIONS[fn].family != FAMILY_VOLATILE && FUNCTIONS[fn].family != FAMILY_PROBE;
}

bool takes_pairs(Fn fn) {
  const char *roles = FUNCTIONS[fn].roles;
  return FUNCTIONS[fn].family == FAMILY_JSON && strlen(roles) > 1 && strchr(roles, ROLE_JSON_VALUE);
}

Role argument_role(Fn fn, size_t index) {
  const char *roles = FUNCTIONS[fn].roles;
  size_t count = strlen(roles);
  size_t period = takes_pairs(fn) ? 2 : 1;
  return (Role)roles[index < count ? index : count - period + (index - count) % period];
}

bool is_json_function(Fn fn) {
  return FUNCTIONS[fn].family == FAMILY_JSON || function_has(fn, FN_IS_JSON);
}

const char *called_name(const Expr *call) {
  return function_has(call->fn, FN_IS_UNLISTED) ? call->name : ENUM_NAME(fn, call->fn);
}

bool is_volatile_call(const Expr *expr) {
  return expr->op == OP__CALL && FUNCTIONS[expr->fn].family == FAMILY_VOLATILE;
}

bool is_window_call(const Expr *expr) {
  return expr->call && expr->call->over;
}

bool calls_aggregate_function(const Expr *expr) {
  if (expr->op != OP__CALL)
    return false;
  if (expr->fn == FN__min || expr->fn == FN__max)
    return expr->n_args == 1;
  return FUNCTIONS[expr->fn].family == FAMILY_AGGREGATE;
}

bool is_min_or_max(const Expr *call) {
  return call->fn == FN__min || call->fn == FN__max;
}

bool is_sum(const Expr *call) {
  return call->fn == FN__sum || call->fn == FN__total || call->fn == FN__avg;
}

bool is_concatenation(const Expr *call) {
  return calls_aggregate_function(call) && function_has(call->fn, FN_HEEDS_ROW_ORDER);
}

bool depends_on_row_order(const Expr *call) {
  const Frame *frame = call->call->over->frame;
  if (!calls_aggregate_function(call))
    return function_has(call->fn, FN_HEEDS_ROW_ORDER);
  bool whole = frame && frame->start == FRAME__BOUND__UNBOUNDED_PRECEDING &&
               frame->end == FRAME__BOUND__UNBOUNDED_FOLLOWING;
  return is_concatenation(call) || (frame && frame->unit == FRAME__UNIT__ROWS && !whole);
}

bool yields_json(const Expr *expr) {
  return expr->op == OP__JSON_ARROW || (expr->op == OP__CALL && is_json_function(expr->fn));
}
