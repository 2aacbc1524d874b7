#include "engines/sqlite/findings/tcl_text.h"

#include "grammar/base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

const char *tcl_word(Arena *arena, const char *text) {
  bool is_ascii = true;
  bool fits_braces = true;
  Text quoted = {.arena = arena};
  for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
    bool is_plain = *at >= ' ' && *at < 0x7f;
    is_ascii &= *at < 0x80;
    fits_braces &= is_plain && !strchr("{}\\", *at);
    if (is_plain && !strchr("{}\\\"$[]", *at))
      text_add_bytes(&quoted, at, 1);
    else
      text_format(&quoted, "\\%03o", *at);
  }
  if (fits_braces)
    return arena_format(arena, "{%s}", text);
  return arena_format(arena, is_ascii ? "\"%s\"" : "[encoding convertfrom utf-8 \"%s\"]",
                      text_string(&quoted));
}

static const char *real_element(Arena *arena, double real) {
  const char *digits = arena_format(arena, "%.10g", real);
  if (strtod(digits, NULL) != real || strpbrk(digits, "en") || (real == 0 && signbit(real)))
    return NULL;
  return strchr(digits, '.') ? digits : arena_format(arena, "%s.0", digits);
}

static const char *text_element(Arena *arena, const Value *text) {
  for (size_t i = 0; i < text->length; i++) {
    if (!isalnum((unsigned char)text->bytes[i]) &&
        !(text->bytes[i] && strchr(" ._+-", text->bytes[i])))
      return NULL;
  }
  return text->length && !strchr(text->bytes, ' ') ? text->bytes
                                                   : arena_format(arena, "{%s}", text->bytes);
}

static const char *element_of(Arena *arena, const Value *value) {
  switch (value->type) {
  case VALUE_NULL: return "NULL";
  case VALUE_INTEGER: return arena_format(arena, "%" PRId64, value->integer);
  case VALUE_REAL: return real_element(arena, value->real);
  case VALUE_TEXT: return text_element(arena, value);
  default: return NULL;
  }
}

const char *tcl_list_of(Arena *arena, const Rows *rows) {
  Text list = {.arena = arena};
  for (size_t i = 0; i < rows->count * rows->width; i++) {
    const char *element = element_of(arena, &rows->values[i]);
    if (!element)
      return NULL;
    text_format(&list, "%s%s", i ? " " : "", element);
  }
  return text_string(&list);
}
