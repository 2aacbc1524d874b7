// The functions of lang_corefunc.html that work on characters.
#include "grammar/dialects/sqlite/model/model_parts.h"

#include <string.h>

// A blob's characters are its bytes.
static size_t offset_after(Value value, int64_t characters) {
  size_t at = 0;
  for (; characters > 0 && at < value.length; characters--)
    at +=
        value.type == VALUE_BLOB ? 1 : character_size(value.bytes + at, value.bytes + value.length);
  return at;
}

static int64_t length_of(Value value) {
  int64_t count = 0;
  for (size_t at = 0; at < value.length; at++)
    count += value.type == VALUE_BLOB || (value.bytes[at] & 0xc0) != 0x80;
  return count;
}

// The first character is 1 and the last is -1. A negative count takes those before the start.
static Value substring(Model *model, Value whole, int64_t start, int64_t count) {
  int64_t first = start < 0 ? length_of(whole) + start : start - 1;
  size_t from = offset_after(whole, count < 0 ? first + count : first);
  size_t to = offset_after(whole, count < 0 ? first : first + count);
  return bytes_value(model, whole.type, whole.bytes + from, to - from);
}

static bool call_substr(Model *model, const Value *args, size_t count, Value *result) {
  // Releases differ in how many bits of these they heed.
  enum { LARGE = 1 << 28 };
  int64_t start = as_integer(model, args[1]);
  int64_t length = count > 2 ? as_integer(model, args[2]) : 2 * (int64_t)LARGE;
  Value whole = args[0].type == VALUE_BLOB ? args[0] : as_text(model, args[0]);
  bool is_empty_blob = whole.type == VALUE_BLOB && !whole.length;
  if (start < -LARGE || start > LARGE || (count > 2 && (length < -LARGE || length > LARGE)) ||
      (is_empty_blob && dialect_has(&model->host->dialect, FEATURE_INCIDENTAL_VALUES)))
    return false;
  // The documentation says a blob, and SQLite gives NULL. Another engine may follow either.
  *result = is_empty_blob ? chosen_value(model, REASON_UNDOCUMENTED, NULL_VALUE, whole)
                          : substring(model, whole, start, length);
  return true;
}

static Value with_case(Model *model, Value text, char from, char to) {
  enum { LETTERS = 26 };
  Value copy = bytes_value(model, VALUE_TEXT, text.bytes, text.length);
  for (char *at = (char *)copy.bytes; at < copy.bytes + copy.length; at++)
    *at = (char)(*at >= from && *at < from + LETTERS ? *at - from + to : *at);
  return copy;
}

static Value position_of(Value text, Value part) {
  const char *found = memmem(text.bytes, text.length, part.bytes, part.length);
  text.length = found ? (size_t)(found - text.bytes) : 0;
  return integer_value(found ? length_of(text) + 1 : 0);
}

static Value replaced(Model *model, Value text, Value old, Value new) {
  Text result = {.arena = model->arena};
  for (size_t at = 0; at < text.length;) {
    bool matches =
        old.length <= text.length - at && !memcmp(text.bytes + at, old.bytes, old.length);
    spend(model, matches ? new.length / 16 : 0);
    text_add_bytes(&result, matches ? new.bytes : text.bytes + at, matches ? new.length : 1);
    at += matches ? old.length : 1;
  }
  return bytes_value(model, VALUE_TEXT, text_string(&result), result.length);
}

// It keeps from the first character that is not in `set` to the last, or to an end that stays.
static Value trimmed(Model *model, Fn fn, Value text, Value set) {
  size_t from = fn == FN__rtrim ? 0 : text.length;
  size_t to = fn == FN__ltrim ? text.length : 0;
  for (size_t at = 0, size = 0; at < text.length; at += size) {
    size = character_size(text.bytes + at, text.bytes + text.length);
    if (memmem(set.bytes, set.length, text.bytes + at, size))
      continue;
    from = at < from ? at : from;
    to = at + size > to ? at + size : to;
  }
  return bytes_value(model, VALUE_TEXT, text.bytes + from, to > from ? to - from : 0);
}

static Value hexadecimal(Model *model, Value blob) {
  Text digits = {.arena = model->arena};
  for (size_t i = 0; !is_null(blob) && i < blob.length; i++)
    text_format(&digits, "%02X", (uint8_t)blob.bytes[i]);
  return text_value(model, text_string(&digits));
}

static Value first_code(Value text) {
  return text.length ? integer_value(take_character(&text.bytes, text.bytes + text.length))
                     : NULL_VALUE;
}

// No argument is NULL or a blob.
static bool call_on_texts(Model *model, Fn fn, const Value *args, size_t count, Value *result) {
  Value texts[3] = {0};
  for (size_t i = 0; i < count; i++)
    texts[i] = as_text(model, args[i]);
  switch (fn) {
  case FN__lower: *result = with_case(model, texts[0], 'A', 'a'); break;
  case FN__upper: *result = with_case(model, texts[0], 'a', 'A'); break;
  case FN__instr: *result = position_of(texts[0], texts[1]); break;
  case FN__unicode: *result = first_code(texts[0]); break;
  case FN__replace:
    // Releases differ in whether a number then becomes text.
    if (!texts[1].length)
      return false;
    *result = replaced(model, texts[0], texts[1], texts[2]);
    break;
  default: *result = trimmed(model, fn, texts[0], count > 1 ? texts[1] : text_value(model, " "));
  }
  return true;
}

static bool has_type(const Value *args, size_t count, ValueType type) {
  while (count && args[count - 1].type != type)
    count--;
  return count > 0;
}

bool call_text_function(Model *model, Fn fn, const Value *args, size_t count, Value *result) {
  bool has_null = has_type(args, count, VALUE_NULL);
  *result = NULL_VALUE;
  switch (fn) {
  case FN__hex:
    // lang_corefunc.html has a number in UTF-8 whatever the encoding.
    *result = hexadecimal(model, is_number(args[0]) ? as_text(model, args[0])
                                                    : cast_value(model, args[0], AFFINITY_BLOB));
    return true;
  case FN__octet_length:
    if (!has_null)
      *result = integer_value((int64_t)cast_value(model, args[0], AFFINITY_BLOB).length);
    return true;
  case FN__length:
    if (!has_null)
      *result = integer_value(length_of(args->type == VALUE_BLOB ? *args : as_text(model, *args)));
    return true;
  case FN__substr:
  case FN__substring: return has_null || call_substr(model, args, count, result);
  case FN__replace:
    return !has_null && !has_type(args, count, VALUE_BLOB) &&
           call_on_texts(model, fn, args, count, result);
  case FN__lower:
  case FN__upper:
  case FN__instr:
  case FN__unicode:
  case FN__trim:
  case FN__ltrim:
  case FN__rtrim:
    return has_null ||
           (!has_type(args, count, VALUE_BLOB) && call_on_texts(model, fn, args, count, result));
  default: return false;
  }
}
