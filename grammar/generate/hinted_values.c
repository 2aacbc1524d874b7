// Literals made from the constants of a change (hints.h).
#include "grammar/base/text.h"
#include "grammar/generate/generator.h"

#include <inttypes.h>
#include <math.h>

bool has_constants(const Generator *g) {
  return g->hints.constants && g->hints.constants->count;
}

static const Constant *some_constant(Generator *g) {
  return &g->hints.constants->items[below(g, g->hints.constants->count)];
}

// One of that kind, if a few draws find it.
static const Constant *some_constant_of(Generator *g, ConstantKind kind) {
  const Constant *constant = some_constant(g);
  for (int tries = 0; tries < 8 && constant->kind != kind; tries++)
    constant = some_constant(g);
  return constant;
}

static const Constant *constant_after(Generator *g, const Constant *constant) {
  const Constants *all = g->hints.constants;
  size_t skipped = below(g, 2) ? 0 : below(g, 4);
  return &all->items[((size_t)(constant - all->items) + 1 + skipped) % all->count];
}

// ---- Numbers ----

// The bounds that code compares with are mostly large, and the rest are flags and counts.
static uint64_t some_integer(Generator *g) {
  uint64_t one = some_constant_of(g, CONSTANT_IS_INTEGER)->integer;
  uint64_t other = some_constant_of(g, CONSTANT_IS_INTEGER)->integer;
  return one > other ? one : other;
}

// It wraps round, as the engine's own arithmetic would.
static uint64_t integer_near(Generator *g, uint64_t integer) {
  switch (choose(g, WHICH_NEARBY_INTEGER)) {
  case NEARBY_ITSELF: return integer;
  case NEARBY_NEIGHBOUR: return integer + 2 * below(g, 2) - 1;
  case NEARBY_NEGATED: return below(g, 3) - 1 - integer;
  // Code that reads digits tests its number before it adds the next.
  case NEARBY_WITH_ANOTHER_DIGIT: return integer * 10 + below(g, 20) - 10;
  default: return (integer < 64 ? UINT64_C(1) << integer : 2 * integer) + below(g, 3) - 1;
  }
}

// The digits with a point somewhere among them, an exponent, or both.
static const char *as_real(Generator *g, const char *digits) {
  size_t sign = *digits == '-';
  int whole = (int)(sign + 1 + below(g, strlen(digits) - sign));
  const char *pointed =
      arena_format(g->arena, "%.*s.%s", whole, digits, digits[whole] ? digits + whole : "0");
  if (!chance(g, HINTED_EXPONENT))
    return pointed;
  int most = below(g, 4) ? 20 : 330;
  return arena_format(g->arena, "%se%d", below(g, 2) ? pointed : digits,
                      (int)below(g, 2 * (size_t)most + 1) - most);
}

static const char *digits_of(Generator *g, uint64_t integer) {
  return chance(g, HINTED_NUMBER_HAS_SIGN) ? arena_format(g->arena, "%" PRId64, (int64_t)integer)
                                           : arena_format(g->arena, "%" PRIu64, integer);
}

static const char *real_near(Generator *g, double real) {
  double neighbours[] = {real, -real, nextafter(real, INFINITY), nextafter(real, -INFINITY)};
  double near = neighbours[below(g, COUNT_OF(neighbours))];
  return arena_format(g->arena, "%.17e", isfinite(near) ? near : real);
}

// ---- Text ----

static void add_run(Generator *g, Text *text, const char *alphabet, uint64_t length) {
  for (; length; length--)
    text_add_bytes(text, &alphabet[below(g, strlen(alphabet))], 1);
}

static void add_character(Text *text, uint64_t code) {
  size_t more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  uint8_t bytes[4] = {(uint8_t)((more ? 0xff80U >> more : 0) | code >> 6 * more)};
  for (size_t i = 1; i <= more; i++)
    bytes[i] = 0x80 | (code >> 6 * (more - i) & 0x3f);
  if (code && code <= 0x10ffff && is_valid_utf8(bytes, more + 1))
    text_add_bytes(text, bytes, more + 1);
}

static void add_integer(Generator *g, Text *text, uint64_t integer) {
  enum { LONGEST_RUN = 300 };
  Alternative form = choose(g, WHICH_INTEGER_IN_TEXT);
  if (form == WRITTEN_AS_CHARACTER)
    add_character(text, integer);
  else if (form == WRITTEN_AS_LENGTH && integer <= LONGEST_RUN)
    add_run(g, text, below(g, 2) ? "0019" : "0000147adF", integer);
  else if (form == WRITTEN_IN_HEX)
    text_format(text, "%0*" PRIx64, 2 * (int)below(g, 5), integer);
  else
    text_add(text, digits_of(g, integer));
}

// A few constants in a row, which mostly follow each other in the code too.
static void add_constants(Generator *g, Text *text) {
  const Constant *constant = below(g, 3) ? some_constant_of(g, CONSTANT_IS_TEXT) : some_constant(g);
  for (size_t left = 1 + below(g, 3); left; left--) {
    if (constant->kind == CONSTANT_IS_TEXT)
      text_add(text, constant->text);
    else if (constant->kind == CONSTANT_IS_REAL)
      text_add(text, real_near(g, constant->real));
    else
      add_integer(g, text, integer_near(g, constant->integer));
    constant =
        chance(g, NEXT_CONSTANT_OF_THE_CODE) ? constant_after(g, constant) : some_constant(g);
  }
}

static size_t start_of_character(const uint8_t *bytes, size_t length, size_t at) {
  while (at < length && (bytes[at] & 0xc0) == 0x80)
    at++;
  return at < length ? at : length;
}

Expr *text_with_constants(Generator *g, const Expr *literal) {
  const uint8_t *bytes = literal->data.len ? literal->data.data : (const uint8_t *)"";
  size_t length = literal->data.len;
  size_t start = start_of_character(bytes, length, below(g, length + 2));
  size_t end = start_of_character(bytes, length, start + chance(g, CONSTANTS_REPLACE_A_CHARACTER));
  Text text = {.arena = g->arena};
  text_add_bytes(&text, bytes, start);
  add_constants(g, &text);
  text_add_bytes(&text, bytes + end, length - end);
  return expr_text(g->arena, text_string(&text));
}

// ---- Literals ----

Expr *hinted_integer(Generator *g) {
  return expr_integer(g->arena, (int64_t)integer_near(g, some_integer(g)));
}

static const char *hinted_real(Generator *g) {
  const Constant *constant = some_constant_of(g, CONSTANT_IS_REAL);
  return constant->kind == CONSTANT_IS_REAL && below(g, 2)
             ? real_near(g, constant->real)
             : as_real(g, digits_of(g, integer_near(g, some_integer(g))));
}

Expr *hinted_value(Generator *g) {
  switch (choose(g, WHICH_HINTED_VALUE)) {
  case HINTED_INTEGER: return hinted_integer(g);
  case HINTED_REAL: return expr_real(g->arena, hinted_real(g));
  case HINTED_NUMERAL:
    return expr_text(g->arena,
                     below(g, 2) ? hinted_real(g) : digits_of(g, integer_near(g, some_integer(g))));
  default: return text_with_constants(g, expr_text(g->arena, ""));
  }
}
