#include "grammar/reduce/mask.h"

#include "grammar/tree/nodes.h"
#include "grammar/tree/verbs.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// ---- Text and blobs ----

// A node of a trie. Strings that start alike get stand-ins that start alike, and the bytes that can
// come next are replaced by the lowest of their kind, in their order.
typedef struct Prefix Prefix;
struct Prefix {
  // Sorted by `byte`, which for a letter of text is in lower case.
  Prefix *first_child;
  Prefix *sibling;
  uint8_t byte;
  // The least that its stand-in may be. For a byte that has to stay, that is the byte itself.
  uint8_t lowest;
};

static bool is_in_word(ProtobufCBinaryData text, size_t at, const char *word) {
  size_t length = strlen(word);
  for (size_t start = at < length ? 1 : at - length + 1; start <= at; start++) {
    if (start + length <= text.len && strchr(":,[ ", text.data[start - 1]) &&
        memcmp(text.data + start, word, length) == 0)
      return true;
  }
  return false;
}

static bool is_json_syntax(ProtobufCBinaryData text, size_t at) {
  return at && (text.data[0] == '{' || text.data[0] == '[') &&
         (text.data[at - 1] == '\\' || is_in_word(text, at, "true") ||
          is_in_word(text, at, "false") || is_in_word(text, at, "null"));
}

static uint8_t lowest_in_text(ProtobufCBinaryData text, size_t at) {
  uint8_t byte = (uint8_t)tolower(text.data[at]);
  if (text.len == 1 || is_json_syntax(text, at))
    return byte;
  // UTF-8 allows no lower byte after these two, since the character would have a shorter form.
  if (at && (byte & 0xc0) == 0x80)
    return text.data[at - 1] == 0xe0 && byte >= 0xa0   ? 0xa0
           : text.data[at - 1] == 0xf0 && byte >= 0x90 ? 0x90
                                                       : 0x80;
  return islower(byte) ? 'a' : isdigit(byte) && byte != '0' ? '1' : byte;
}

static uint8_t byte_at(const Expr *string, size_t at) {
  return string->op == OP__TEXT ? (uint8_t)tolower(string->data.data[at]) : string->data.data[at];
}

static void add_string(Arena *arena, Prefix *node, const Expr *string, bool stays) {
  for (size_t at = 0; at < string->data.len; at++) {
    uint8_t byte = byte_at(string, at);
    Prefix **slot = &node->first_child;
    while (*slot && (*slot)->byte < byte)
      slot = &(*slot)->sibling;
    if (!*slot || (*slot)->byte != byte)
      *slot = arena_copy(arena, &(Prefix){.sibling = *slot, .byte = byte}, sizeof(Prefix));
    node = *slot;
    uint8_t lowest = stays ? byte : string->op == OP__TEXT ? lowest_in_text(string->data, at) : 0;
    node->lowest = lowest > node->lowest ? lowest : node->lowest;
  }
}

static void replace_string(Arena *arena, const Prefix *node, Expr *string) {
  uint8_t *bytes = arena_alloc(arena, string->data.len + 1);
  for (size_t at = 0; at < string->data.len; at++) {
    node = node->first_child;
    int stand_in = node->lowest;
    while (node->byte != byte_at(string, at)) {
      node = node->sibling;
      stand_in = node->lowest > stand_in ? node->lowest : stand_in + 1;
    }
    bool is_upper = string->op == OP__TEXT && isupper(string->data.data[at]);
    bytes[at] = (uint8_t)(is_upper ? toupper(stand_in) : stand_in);
  }
  string->data.data = bytes;
}

// ---- Numbers ----

// It holds any integer and any real. An arena aligns to no more than a pointer.
typedef long double Exact __attribute__((aligned(sizeof(void *))));

// Signs stay, so it is magnitudes that are ranked.
typedef struct {
  Exact magnitude;
  // NULL for one that stays.
  Expr *literal;
  // The magnitude of the next that stays.
  Exact limit;
} Number;

static Exact value_of(const Expr *number) {
  return number->op == OP__INTEGER ? (Exact)number->integer : strtod(number->name, NULL);
}

// Of equals, one that stays comes first.
static int compare_numbers(const void *left, const void *right) {
  const Number *a = left, *b = right;
  return a->magnitude != b->magnitude ? (a->magnitude > b->magnitude ? 1 : -1)
                                      : !!a->literal - !!b->literal;
}

static void set_magnitude(Arena *arena, Expr *number, Exact magnitude) {
  Exact value = copysignl(magnitude, value_of(number));
  if (number->op == OP__INTEGER)
    number->integer = (int64_t)value;
  else
    number->name = arena_format(arena, value == floorl(value) ? "%.1f" : "%.17g", (double)value);
}

// A whole number becomes the next one that is free, and fractions share the gap below that.
static void replace_numbers(Arena *arena, Number *numbers, size_t count) {
  qsort(numbers, count, sizeof *numbers, compare_numbers);
  Exact limit = INFINITY;
  for (size_t i = count; i-- > 0;)
    limit = numbers[i].limit = numbers[i].literal ? limit : numbers[i].magnitude;
  Exact stand_in = 0;
  for (size_t i = 1; i < count; i++) {
    const Number *number = &numbers[i];
    Exact next_whole = floorl(stand_in) + 1;
    Exact gap = fminl(next_whole, number->limit) - stand_in;
    if (!number->literal)
      stand_in = number->magnitude;
    else if (number->magnitude != numbers[i - 1].magnitude)
      stand_in = number->magnitude == floorl(number->magnitude)
                     ? next_whole
                     : (double)(stand_in + gap / (Exact)(count - i + 1));
    if (number->literal && stand_in != number->magnitude)
      set_magnitude(arena, number->literal, stand_in);
  }
}

// ---- Cases ----

typedef struct {
  Arena *arena;
  bool is_in_schema;
  Prefix texts;
  Prefix blobs;
  Expr **strings;
  size_t n_strings;
  Number *numbers;
  size_t n_numbers;
} Literals;

static Prefix *trie_for(Literals *literals, const Expr *string) {
  return string->op == OP__TEXT ? &literals->texts : &literals->blobs;
}

static bool note_literal(void *node, void *context) {
  Literals *literals = context;
  Expr *expr = IS_NODE(node, expr) ? node : NULL;
  if (expr && (expr->op == OP__TEXT || expr->op == OP__BLOB)) {
    add_string(literals->arena, trie_for(literals, expr), expr, literals->is_in_schema);
    PUSH(literals->arena, literals, strings, expr);
  } else if (expr && (expr->op == OP__INTEGER || expr->op == OP__REAL)) {
    bool stays = literals->is_in_schema || isinf(value_of(expr));
    PUSH(literals->arena, literals, numbers,
         ((Number){fabsl(value_of(expr)), stays ? NULL : expr}));
  }
  return true;
}

bool mask_values(Arena *arena, Case *script) {
  Literals literals = {arena};
  bool is_complete = true;
  for (int digit = 0; digit <= 9; digit++)
    PUSH(arena, &literals, numbers, ((Number){digit}));
  FOR_EACH(statement, script->statements, script->n_statements) {
    Verb verb = (*statement)->verb;
    literals.is_in_schema = !is_query_or_write(verb) && verb != VERB__CREATE_TABLE_AS;
    is_complete &= verb != VERB__RAW;
    tree_walk(*statement, note_literal, &literals);
  }
  replace_numbers(arena, literals.numbers, literals.n_numbers);
  FOR_EACH(string, literals.strings, literals.n_strings) {
    replace_string(arena, trie_for(&literals, *string), *string);
  }
  return is_complete;
}
