#include "engines/pipe/protocol.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const char *const CLASS_NAMES[CLASS_COUNT] = {
    [CLASS_SYNTAX] = "syntax",           [CLASS_REJECTED] = "rejected",
    [CLASS_UNSUPPORTED] = "unsupported", [CLASS_CONSTRAINT] = "constraint",
    [CLASS_MISMATCH] = "mismatch",       [CLASS_FAILED] = "failed",
    [CLASS_DENIED] = "denied",           [CLASS_LIMIT] = "limit",
    [CLASS_BUDGET] = "budget",           [CLASS_ABANDONED] = "abandoned",
    [CLASS_INTERNAL] = "internal"};

const char *class_name(ErrorClass error_class) {
  return CLASS_NAMES[error_class];
}

ErrorClass class_named(const char *name) {
  ErrorClass found = 0;
  while (found < CLASS_COUNT && strcmp(CLASS_NAMES[found], name) != 0)
    found++;
  return found;
}

// ---- Writing ----

void write_number_word(Text *line, int64_t number) {
  text_add(line, " ");
  text_add_integer(line, number);
}

static void write_hex(Text *line, const char *bytes, size_t length) {
  static const char digits[] = "0123456789abcdef";
  text_reserve(line, 2 * length);
  for (size_t i = 0; i < length; i++) {
    line->bytes[line->length++] = digits[(uint8_t)bytes[i] >> 4];
    line->bytes[line->length++] = digits[bytes[i] & 0xf];
  }
  line->bytes[line->length] = '\0';
}

void write_value_word(Text *line, const Value *value) {
  uint64_t bits = 0;
  switch (value->type) {
  case VALUE_INTEGER:
    text_add(line, " i");
    text_add_integer(line, value->integer);
    break;
  case VALUE_REAL:
    memcpy(&bits, &value->real, sizeof bits);
    text_format(line, " r%016" PRIx64, bits);
    break;
  case VALUE_TEXT:
  case VALUE_BLOB:
    text_add(line, value->type == VALUE_TEXT ? " t" : " b");
    write_hex(line, value->bytes, value->length);
    break;
  default: text_add(line, " n");
  }
}

// ---- Reading ----

char *next_word(char **rest) {
  return strsep(rest, " ");
}

bool read_number_word(const char *word, int64_t *number) {
  if (!word || !isdigit((unsigned char)word[*word == '-']))
    return false;
  char *end = NULL;
  errno = 0;
  *number = strtoll(word, &end, 10);
  return !*end && !errno;
}

static int hex_digit(char digit) {
  return digit <= '9' ? digit - '0' : (digit | ('a' - 'A')) - 'a' + 10;
}

static bool is_hex(const char *digits, size_t count) {
  return strspn(digits, "0123456789abcdefABCDEF") == count && !digits[count];
}

static bool read_bytes(Arena *arena, const char *digits, ValueType type, Value *value) {
  size_t length = strlen(digits) / 2;
  if (!is_hex(digits, 2 * length))
    return false;
  char *bytes = arena_alloc(arena, length + 1);
  for (size_t i = 0; i < length; i++)
    bytes[i] = (char)(hex_digit(digits[2 * i]) << 4 | hex_digit(digits[2 * i + 1]));
  *value = (Value){type, .bytes = bytes, .length = length};
  return true;
}

// SQL has no NaN, and nothing that compares rows is ready for one.
static bool read_real(const char *digits, Value *value) {
  uint64_t bits = strtoull(digits, NULL, 16);
  *value = (Value){VALUE_REAL};
  memcpy(&value->real, &bits, sizeof bits);
  return is_hex(digits, 2 * sizeof bits) && !isnan(value->real);
}

bool read_value_word(Arena *arena, const char *word, Value *value) {
  switch (word ? *word : '\0') {
  case 'n': *value = (Value){VALUE_NULL}; return !word[1];
  case 'i': *value = (Value){VALUE_INTEGER}; return read_number_word(word + 1, &value->integer);
  case 'r': return read_real(word + 1, value);
  case 't': return read_bytes(arena, word + 1, VALUE_TEXT, value);
  case 'b': return read_bytes(arena, word + 1, VALUE_BLOB, value);
  default: return false;
  }
}
