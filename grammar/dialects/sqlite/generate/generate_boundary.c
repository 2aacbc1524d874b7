// Literals at the edges of what operators, functions and storage can take.
#include "grammar/dialects/sqlite/generate/productions.h"

#include <inttypes.h>

// Beside a power of two: where a width of storage ends, a product overflows, or a real runs out of
// digits.
static int64_t edge_integer(Generator *g) {
  static const unsigned widths[] = {7, 15, 23, 31, 32, 47, 52, 53, 62, 63};
  unsigned bits =
      chance(g, EDGE_OF_A_WIDTH) ? widths[below(g, COUNT_OF(widths))] : (unsigned)below(g, 64);
  uint64_t magnitude = (UINT64_C(1) << bits) + below(g, 3) - 1;
  return (int64_t)(chance(g, NEGATIVE_EDGE) ? -magnitude : magnitude);
}

static Expr *edge_real(Generator *g) {
  static const char *const fractions[] = {".0", ".5", ".25", ".75", ".1", ".999"};
  const char *sign = chance(g, NEGATIVE_EDGE) ? "-" : "";
  uint64_t whole = chance(g, LARGE_EDGE_REAL) ? (uint64_t)1 << (31 + below(g, 33)) : below(g, 4);
  return expr_real(g->arena, arena_format(g->arena, "%s%" PRIu64 "%s", sign, whole,
                                          fractions[below(g, COUNT_OF(fractions))]));
}

// Characters of each size, and those that patterns, quoting and trimming treat specially.
static Expr *mixed_text(Generator *g) {
  static const char *const characters[] = {"a", "b", "A", "z", "0", " ",  "%", "_", "/",
                                           "*", "[", "]", "-", "'", "\"", "é", "€", "😀"};
  Text text = {.arena = g->arena};
  for (size_t left = chance(g, LONG_TEXT) ? 30 + below(g, 100) : 1 + below(g, 4); left; left--)
    text_add(&text, characters[below(g, COUNT_OF(characters))]);
  return expr_text(g->arena, text_string(&text));
}

Expr *edge_date(Generator *g) {
  static const unsigned years[] = {1, 100, 400, 1582, 1900, 1969, 1970, 2000, 2024, 2038, 9998};
  static const unsigned days[] = {1, 1, 15, 28, 28, 29, 30, 31};
  static const unsigned hours[] = {0, 1, 12, 23};
  Text date = {.arena = g->arena};
  unsigned year = years[below(g, COUNT_OF(years))];
  size_t month = 1 + below(g, 12);
  text_format(&date, "%04u-%02zu-%02u", year, month, days[below(g, COUNT_OF(days))]);
  if (chance(g, DATE_WITH_TIME)) {
    unsigned hour = hours[below(g, COUNT_OF(hours))];
    text_format(&date, " %02u:%s", hour, choose_text(g, WHICH_MINUTE));
    text_add(&date, choose_text(g, WHICH_ZONE));
  }
  return expr_text(g->arena, text_string(&date));
}

Expr *boundary_value(Generator *g) {
  switch (choose(g, WHICH_BOUNDARY)) {
  case BOUNDARY_INTEGER: return expr_integer(g->arena, edge_integer(g));
  case BOUNDARY_SMALL: return expr_integer(g->arena, (int64_t)below(g, 7) - 4);
  case BOUNDARY_REAL: return edge_real(g);
  case BOUNDARY_NUMERAL:
    return expr_text(g->arena, arena_format(g->arena, "%" PRId64, edge_integer(g)));
  case BOUNDARY_TEXT: return mixed_text(g);
  default: return edge_date(g);
  }
}

// Each character stays, or gives way to something that matches it or only seems to.
Expr *pattern_like(Generator *g, const char *text, Op op) {
  Text pattern = {.arena = g->arena};
  bool is_glob = op == OP__GLOB;
  for (const char *at = text, *end = text; *at; at = end) {
    while (end == at || (*end & 0xc0) == 0x80)
      end++;
    int size = (int)(end - at);
    switch (choose(g, WHICH_PATTERN_PART)) {
    case PART_ITSELF: text_add_bytes(&pattern, at, (size_t)size); break;
    case PART_ANY_ONE: text_add(&pattern, is_glob ? "?" : "_"); break;
    case PART_ANY_RUN: text_add(&pattern, is_glob ? "*" : "%"); break;
    case PART_QUOTED: text_format(&pattern, is_glob ? "[%.*s]" : "/%.*s", size, at); break;
    case PART_QUOTED_WILDCARD:
      text_format(&pattern, is_glob ? "[%c]" : "/%c", (is_glob ? "?*" : "_%")[below(g, 2)]);
      break;
    default: text_format(&pattern, is_glob ? "[^a-%.*s]" : "%%%.*s", size, at);
    }
  }
  return expr_text(g->arena, text_string(&pattern));
}
