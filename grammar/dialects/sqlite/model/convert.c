// From one storage class to another.
#include "grammar/dialects/sqlite/model/model_parts.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

Value real_value(double real) {
  return isnan(real) ? NULL_VALUE : (Value){VALUE_REAL, .real = real};
}

Value zero_of_either_sign(Model *model, Value zero) {
  return chosen_value(model, REASON_UNDOCUMENTED, zero, real_value(-zero.real));
}

Value bytes_value(Model *model, ValueType type, const char *bytes, size_t length) {
  enum { BYTES_IN_STEP = 64 };
  spend(model, length / BYTES_IN_STEP);
  return (Value){type, .bytes = arena_text(model->arena, bytes, length), .length = length};
}

Value text_value(Model *model, const char *text) {
  return bytes_value(model, VALUE_TEXT, text, strlen(text));
}

bool are_identical(const Value *left, const Value *right, size_t count) {
  return rows_same_sequence(&(Rows){count, 1, (Value *)left}, &(Rows){count, 1, (Value *)right});
}

static bool is_ascii(Value text) {
  char bits = 0;
  for (size_t i = 0; i < text.length; i++)
    bits = (char)(bits | text.bytes[i]);
  return !(bits & 0x80);
}

// invalidutf.html, which counts U+FFFE and U+FFFF as invalid.
Value noting_invalid_text(Model *model, Value value) {
  if (value.type == VALUE_TEXT && !is_ascii(value) &&
      (!is_valid_utf8(value.bytes, value.length) ||
       memmem(value.bytes, value.length, "\xef\xbf\xbe", 3) ||
       memmem(value.bytes, value.length, "\xef\xbf\xbf", 3)))
    leave_open(model, REASON_MALFORMED_TEXT);
  return value;
}

Value passing_invalid_text(Model *model, Value value) {
  return model->exploration && model->host->settings.encoding == ENCODING_UTF8 &&
                 dialect_has(&model->host->dialect, FEATURE_MALFORMED_TEXT)
             ? value
             : noting_invalid_text(model, value);
}

// nulinstr.html
Value noting_nul(Model *model, Value value) {
  if (value.type == VALUE_TEXT && strlen(value.bytes) < value.length)
    leave_open(model, REASON_MALFORMED_TEXT);
  return value;
}

// ---- To text ----

// How many digits other reals get, and how the last is rounded, differs between releases.
static bool has_short_decimal_form(double real) {
  return fabs(real) < 1e9 && real * 16 == floor(real * 16) && (real != 0 || !signbit(real));
}

// floatingpoint.html: a conversion keeps 15 digits. Releases differ in the last of them, and old
// ones are further off near the ends of the range.
static bool is_ordinary(double real) {
  return fabs(real) > 1e-290 && fabs(real) < 1e290;
}

static bool is_near(double real, double exact) {
  return fabs(real - exact) <= 2e-14 * fabs(exact);
}

static Value text_of_real(Model *model, Value real) {
  if (!is_ordinary(real.real))
    return borrow_cast(model, real, "TEXT");
  Value text = borrow_checked_cast(model, real, "TEXT");
  return text.type == VALUE_TEXT && is_near(strtod(text.bytes, NULL), real.real)
             ? text
             : text_value(model, arena_format(model->arena, "%#.15g", real.real));
}

Value as_text(Model *model, Value value) {
  if (value.type == VALUE_INTEGER)
    return text_value(model, arena_format(model->arena, "%" PRId64, value.integer));
  if (value.type == VALUE_REAL && has_short_decimal_form(value.real))
    return text_value(
        model,
        arena_format(model->arena, value.real == floor(value.real) ? "%.1f" : "%.15g", value.real));
  if (value.type == VALUE_REAL)
    return text_of_real(model, value);
  // Only CAST is said to read a blob in the database's encoding.
  if (value.type == VALUE_BLOB && model->host->settings.encoding != ENCODING_UTF8)
    return borrow_cast(model, value, "TEXT");
  return noting_nul(model, value.type == VALUE_BLOB ? decoded(model, value) : value);
}

// ---- To numbers ----

// The longest start of a text that is a number, after any spaces.
typedef struct {
  const char *start;
  const char *end;
  bool looks_real;
  // Only spaces follow it.
  bool is_whole;
} Numeral;

static const char *after_spaces(const char *at) {
  return at + strspn(at, " \t\n\v\f\r");
}

static const char *after_digits(const char *at) {
  return at + strspn(at, "0123456789");
}

static const char *after_sign(const char *at) {
  return at + (*at == '+' || *at == '-');
}

static Numeral find_numeral(Value text) {
  const char *start = after_spaces(text.bytes);
  const char *digits = after_sign(start);
  const char *point = after_digits(digits);
  const char *end = *point == '.' ? after_digits(point + 1) : point;
  if (end - digits == (*point == '.'))
    return (Numeral){start, start};
  if ((*end == 'e' || *end == 'E') && isdigit((unsigned char)*after_sign(end + 1)))
    end = after_digits(after_sign(end + 1));
  return (Numeral){start, end, end > point, after_spaces(end) == text.bytes + text.length};
}

// floatingpoint.html promises only that a numeral is converted to a nearby real.
static Value real_of_numeral(Model *model, Numeral numeral) {
  enum { SHORT_NUMERAL = 12 };
  Value text = bytes_value(model, VALUE_TEXT, numeral.start, (size_t)(numeral.end - numeral.start));
  double real = strtod(text.bytes, NULL);
  if (text.length <= SHORT_NUMERAL && has_short_decimal_form(real) && !strpbrk(text.bytes, "eE"))
    return real_value(real);
  Value given = (is_ordinary(real) ? borrow_checked_cast : borrow_cast)(model, text, "REAL");
  return given.type == VALUE_REAL && (!is_ordinary(real) || is_near(given.real, real))
             ? given
             : real_value(real);
}

static Value value_of_numeral(Model *model, Numeral numeral) {
  errno = 0;
  int64_t integer = numeral.end > numeral.start ? strtoll(numeral.start, NULL, 10) : 0;
  return numeral.looks_real || errno ? real_of_numeral(model, numeral) : integer_value(integer);
}

// datatype3.html, "Operators"
Value as_number(Model *model, Value value) {
  if (is_null(value) || is_number(value))
    return value;
  return value_of_numeral(model, find_numeral(as_text(model, value)));
}

// datatype3.html, "Type Affinity"
Value with_numeric_affinity(Model *model, Value value) {
  Numeral numeral =
      value.type == VALUE_TEXT ? find_numeral(noting_nul(model, value)) : (Numeral){0};
  return numeral.is_whole ? value_of_numeral(model, numeral) : value;
}

static const double TWO_TO_THE_63 = 9223372036854775808.0;

// Both a real and the digits at the start of a text stop at the ends of the range.
int64_t as_integer(Model *model, Value value) {
  switch (value.type) {
  case VALUE_NULL: return 0;
  case VALUE_INTEGER: return value.integer;
  case VALUE_REAL:
    return value.real >= TWO_TO_THE_63    ? INT64_MAX
           : value.real <= -TWO_TO_THE_63 ? INT64_MIN
                                          : (int64_t)value.real;
  default: return strtoll(as_text(model, value).bytes, NULL, 10);
  }
}

double as_real(Model *model, Value value) {
  if (value.type == VALUE_TEXT || value.type == VALUE_BLOB) {
    Numeral numeral = find_numeral(as_text(model, value));
    // A sign without digits, or before the integer 0, may or may not stay on the zero.
    if (*numeral.start == '-' && numeral.start + 1 + strspn(numeral.start + 1, "0") >= numeral.end)
      return zero_of_either_sign(model, real_value(numeral.end > numeral.start ? -0.0 : 0)).real;
    return real_of_numeral(model, numeral).real;
  }
  return value.type == VALUE_INTEGER ? (double)value.integer : is_null(value) ? 0 : value.real;
}

static bool is_small_integer(double real) {
  return real == floor(real) && fabs(real) < 0x1p51;
}

static Value cast_to_numeric(Model *model, Value value) {
  Value number = as_number(model, value);
  if (is_number(value) || number.type != VALUE_REAL || number.real != floor(number.real))
    return number;
  // The page has the limit at 51 bits, and some releases have it at 63.
  return is_small_integer(number.real) ? integer_value((int64_t)number.real)
                                       : borrow_cast(model, value, "NUMERIC");
}

// datatype3.html, "Type Affinity". It does not say whether the least integer comes back from its
// real, or what becomes of the sign of a zero.
Value with_affinity(Model *model, Value value, Affinity affinity) {
  if (affinity == AFFINITY_UNKNOWN)
    return with_some_affinity(model, value, ANY_AFFINITY);
  if (affinity == AFFINITY_TEXT)
    return is_number(value) ? as_text(model, value) : value;
  if (affinity != AFFINITY_NUMERIC && affinity != AFFINITY_INTEGER && affinity != AFFINITY_REAL)
    return value;
  Value number = with_numeric_affinity(model, value);
  if (number.type != VALUE_REAL)
    return affinity == AFFINITY_REAL && is_number(number) ? real_value((double)number.integer)
                                                          : number;
  if (affinity == AFFINITY_REAL && number.real == 0 && signbit(number.real))
    return zero_of_either_sign(model, real_value(0));
  if (affinity != AFFINITY_REAL && number.real == -TWO_TO_THE_63)
    return chosen_value(model, REASON_UNDOCUMENTED, number, integer_value(INT64_MIN));
  bool is_integer = number.real == floor(number.real) && fabs(number.real) < TWO_TO_THE_63;
  return is_integer && affinity != AFFINITY_REAL ? integer_value((int64_t)number.real) : number;
}

Value with_some_affinity(Model *model, Value value, unsigned affinities) {
  static const Affinity kinds[] = {AFFINITY_TEXT, AFFINITY_NUMERIC, AFFINITY_REAL};
  Value values[1 + COUNT_OF(kinds)] = {value};
  size_t count = 1;
  affinities |= affinities >> AFFINITY_INTEGER & 1 ? 1U << AFFINITY_NUMERIC : 0;
  FOR_EACH(kind, kinds, COUNT_OF(kinds)) {
    if (!(affinities & (ANY_AFFINITY | 1U << *kind)))
      continue;
    values[count] = with_affinity(model, value, *kind);
    count += !are_identical(&values[count], &value, 1);
  }
  return values[make_choice(model, REASON_MIXED_AFFINITY, count)];
}

Value cast_value(Model *model, Value value, Affinity affinity) {
  if (is_null(value))
    return value;
  switch (affinity) {
  case AFFINITY_TEXT:
    return value.type == VALUE_BLOB ? decoded(model, value) : with_affinity(model, value, affinity);
  case AFFINITY_INTEGER: return integer_value(as_integer(model, value));
  case AFFINITY_REAL: return real_value(as_real(model, value));
  case AFFINITY_NUMERIC: return cast_to_numeric(model, value);
  default:
    return value.type == VALUE_BLOB ? value
                                    : encoded(model, with_affinity(model, value, AFFINITY_TEXT));
  }
}

// lang_expr.html, "Boolean Expressions"
Value as_truth(Model *model, Value value) {
  Value number = as_number(model, value);
  return is_null(value) ? value : integer_value(as_real(model, number) != 0);
}

bool is_true(Model *model, Value value) {
  return !is_null(value) && as_truth(model, value).integer;
}

bool is_false(Model *model, Value value) {
  return !is_null(value) && !as_truth(model, value).integer;
}

int64_t as_exact_integer(Model *model, Value value) {
  Value number = with_numeric_affinity(model, value);
  int64_t integer = is_number(number) ? as_integer(model, number) : 0;
  if (!is_number(number) || (number.type == VALUE_REAL && number.real != (double)integer)) {
    raise_error(model, errors_like(ERROR_MISMATCH) | errors_like(ERROR_WINDOW));
    leave_open(model, REASON_ERROR);
  }
  return integer;
}
