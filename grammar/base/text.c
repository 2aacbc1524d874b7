#include "grammar/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void text_reserve(Text *text, size_t length) {
  if (text->bytes && text->length + length < text->capacity)
    return;
  text->capacity = 2 * (text->length + length) + 400;
  char *larger = arena_take(text->arena, text->capacity);
  if (text->bytes)
    memcpy(larger, text->bytes, text->length);
  larger[text->length] = '\0';
  text->bytes = larger;
}

// Not text_format: printf is a measurable share of a check.
void text_add_integer(Text *text, int64_t integer) {
  char digits[24];
  size_t start = sizeof digits;
  uint64_t magnitude = integer < 0 ? -(uint64_t)integer : (uint64_t)integer;
  do {
    digits[--start] = (char)('0' + magnitude % 10);
    magnitude /= 10;
  } while (magnitude);
  if (integer < 0)
    digits[--start] = '-';
  text_add_bytes(text, digits + start, sizeof digits - start);
}

void text_format(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  text_reserve(text, length);
  va_start(arguments, format);
  vsnprintf(text->bytes + text->length, length + 1, format, arguments);
  text->length += length;
  va_end(arguments);
}

const char *text_string(const Text *text) {
  return text->bytes ? text->bytes : "";
}

// The length of the well-formed character at `bytes`, or 0.
static size_t character_length(const uint8_t *bytes, size_t available) {
  static const uint32_t smallest_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
  if (bytes[0] < 0x80)
    return 1;
  size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
  if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || length > available)
    return 0;
  uint32_t code = bytes[0] & (0x7fU >> length);
  for (size_t i = 1; i < length; i++) {
    if ((bytes[i] & 0xc0) != 0x80)
      return 0;
    code = code << 6 | (bytes[i] & 0x3fU);
  }
  bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return code < smallest_of_length[length] || code > 0x10ffff || surrogate ? 0 : length;
}

bool is_valid_utf8(const void *bytes, size_t length) {
  for (size_t at = 0; at < length;) {
    size_t width = character_length((const uint8_t *)bytes + at, length - at);
    if (!width)
      return false;
    at += width;
  }
  return true;
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length) {
  for (size_t i = 0; i < length; i++)
    hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
  return hash;
}
