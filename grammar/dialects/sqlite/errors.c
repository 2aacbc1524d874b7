// Which of SQLite's operators and functions can fail, and how.
#include "grammar/dialects/sqlite/dialect_parts.h"
#include "grammar/tree/operators.h"

#include <ctype.h>

static bool is_at_least(const Expr *count, int64_t least) {
  return !count || (count->op == OP__INTEGER && count->integer >= least);
}

ErrorKinds errors_of_window(const Expr *call) {
  const Frame *frame = call->call->over->frame;
  bool has_count = (call->fn == FN__ntile || call->fn == FN__nth_value) && call->n_args;
  bool is_safe =
      (!has_count || is_at_least(call->args[call->n_args - 1], 1)) &&
      (!frame || (is_at_least(frame->start_offset, 0) && is_at_least(frame->end_offset, 0)));
  return is_safe ? 0 : errors_like(ERROR_WINDOW);
}

// The third argument of LIKE, as an operator or a function, must be one character.
static ErrorKinds errors_of_escape(const Expr *like) {
  const Expr *escape = like->n_args > 2 ? like->args[2] : NULL;
  bool is_safe =
      !escape || (escape->op == OP__TEXT && escape->data.len == 1 && isprint(escape->data.data[0]));
  return is_safe ? 0 : errors_like(ERROR_ESCAPE);
}

static ErrorKinds errors_of_function(const Expr *call) {
  Family family = function_of(call->fn)->family;
  if (function_has(call->fn, FN_IS_UNLISTED))
    return errors_like(call->fn == FN__unlisted_function || call->fn == FN__unlisted_scalar
                           ? ERROR_OTHER
                           : ERROR_JSON);
  if (call->fn == FN__abs || call->fn == FN__sum)
    return errors_like(ERROR_OVERFLOW);
  if (call->fn == FN__like)
    return errors_of_escape(call);
  if (yields_json(call))
    return errors_like(ERROR_JSON);
  // A date function refuses 'now' in a schema, and the local time where there is none.
  return family == FAMILY_DATE || family == FAMILY_VOLATILE || call->fn == FN__unistr
             ? errors_like(ERROR_OTHER)
             : 0;
}

ErrorKinds sqlite_errors_of_expr(const Expr *expr) {
  if (expr->op == OP__CALL)
    return errors_of_function(expr) | (is_window_call(expr) ? errors_of_window(expr) : 0);
  if (expr->op == OP__LIKE || expr->op == OP__GLOB)
    return errors_of_escape(expr);
  // REGEXP and MATCH call a function of the application's, or of a module's.
  if (operator_has(expr->op, OP_MATCHES_PATTERN))
    return errors_like(ERROR_OTHER);
  return operator_has(expr->op, OP_READS_JSON) ? errors_like(ERROR_JSON) : 0;
}
