// Characters, and their bytes in each encoding: "PRAGMA encoding", and CAST in lang_expr.html.
#include "grammar/dialects/sqlite/model/model_parts.h"

enum {
  FIRST_PAIRED = 0x10000,
  HIGH_SURROGATE = 0xd800,
  LOW_SURROGATE = 0xdc00,
  SURROGATE_BITS = 10,
  BYTE_ORDER_MARK = 0xfeff,
  LONGEST_CHARACTER = 4,
};

size_t character_size(const char *at, const char *end) {
  size_t size = 1;
  while (at + size < end && (at[size] & 0xc0) == 0x80)
    size++;
  return size;
}

uint32_t take_character(const char **at, const char *end) {
  size_t size = character_size(*at, end);
  uint8_t first = (uint8_t)(*at)[0];
  uint32_t code = first & (size == 1 || size > LONGEST_CHARACTER ? 0xff : 0x7f >> size);
  for (size_t i = 1; i < size && i < LONGEST_CHARACTER; i++)
    code = code << 6 | ((*at)[i] & 0x3f);
  *at += size;
  return code;
}

static void add_character(Text *text, uint32_t code) {
  size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < FIRST_PAIRED ? 3 : 4;
  char bytes[LONGEST_CHARACTER];
  for (size_t i = size - 1; i > 0; i--, code >>= 6)
    bytes[i] = (char)(0x80 | (code & 0x3f));
  bytes[0] = (char)(size == 1 ? code : 0xff00 >> size | code);
  text_add_bytes(text, bytes, size);
}

static bool is_little_endian(const Model *model) {
  return model->host->settings.encoding == ENCODING_UTF16LE;
}

static void add_unit(const Model *model, Text *bytes, uint32_t unit) {
  char pair[2];
  pair[is_little_endian(model)] = (char)(unit >> 8);
  pair[!is_little_endian(model)] = (char)unit;
  text_add_bytes(bytes, pair, sizeof pair);
}

Value encoded(Model *model, Value text) {
  text.type = VALUE_BLOB;
  if (model->host->settings.encoding == ENCODING_UTF8)
    return text;
  Text bytes = {.arena = model->arena};
  spend(model, text.length / 16);
  for (const char *at = text.bytes, *end = at + text.length; at < end;) {
    uint32_t code = take_character(&at, end);
    if (code >= FIRST_PAIRED)
      add_unit(model, &bytes, HIGH_SURROGATE + ((code - FIRST_PAIRED) >> SURROGATE_BITS));
    add_unit(model, &bytes,
             code < FIRST_PAIRED ? code : LOW_SURROGATE + code % (1 << SURROGATE_BITS));
  }
  return (Value){VALUE_BLOB, .bytes = text_string(&bytes), .length = bytes.length};
}

// 0 past the end.
static uint32_t unit_at(const Model *model, Value blob, size_t at) {
  const uint8_t *pair = (const uint8_t *)blob.bytes + at;
  return at + 1 < blob.length
             ? (uint32_t)pair[is_little_endian(model)] << 8 | pair[!is_little_endian(model)]
             : 0;
}

static bool is_surrogate(uint32_t unit, uint32_t kind) {
  return unit >> SURROGATE_BITS == kind >> SURROGATE_BITS;
}

// A lone surrogate comes out as invalid UTF-8.
Value decoded(Model *model, Value blob) {
  blob.type = VALUE_TEXT;
  if (model->host->settings.encoding == ENCODING_UTF8)
    return noting_invalid_text(model, blob);
  if (blob.length % 2 || unit_at(model, blob, 0) == BYTE_ORDER_MARK)
    leave_open(model, REASON_MALFORMED_TEXT);
  Text text = {.arena = model->arena};
  spend(model, blob.length / 16);
  for (size_t at = 0; at + 1 < blob.length; at += 2) {
    uint32_t code = unit_at(model, blob, at);
    uint32_t next = unit_at(model, blob, at + 2);
    if (is_surrogate(code, HIGH_SURROGATE) && is_surrogate(next, LOW_SURROGATE)) {
      code = FIRST_PAIRED + ((code - HIGH_SURROGATE) << SURROGATE_BITS) + next - LOW_SURROGATE;
      at += 2;
    }
    add_character(&text, code);
  }
  return noting_invalid_text(
      model, (Value){VALUE_TEXT, .bytes = text_string(&text), .length = text.length});
}
