#include "grammar/model/legal_rows.h"

#include <stdlib.h>

LegalRows legal_bag_of(Arena *arena, const Rows *rows) {
  LegalRows legal = {rows->width, .count = {rows->count, rows->count}};
  for (size_t i = 0; i < rows->count; i++)
    PUSH(arena, &legal, rows, ((LegalRow){rows_at(rows, i), .position = {0, SIZE_MAX}}));
  return legal;
}

// ---- Narrowing the pairs ----

// A row of either side. Only those that are equal in the fixed columns can be paired.
typedef struct {
  const Value *values;
  // NULL for a row of the answer, whose place in it is `position`.
  const LegalRow *legal;
  size_t position;
  // While pairing.
  size_t partner;
  size_t visit;
} Member;

typedef struct {
  size_t width;
  bool *is_open;
  bool in_order;
  Member *members;
  size_t n_members;
  // The members that are equal in the fixed columns: rows of the answer, and then legal ones.
  size_t first, first_legal, end;
  size_t visit;
  int64_t effort_left;
} Pairing;

static const size_t UNPAIRED = SIZE_MAX;

static int by_fixed_columns(const Pairing *pairing, const Member *a, const Member *b) {
  int order = 0;
  for (size_t i = 0; !order && i < pairing->width; i++)
    order = pairing->is_open[i] ? 0 : value_compare_exactly(&a->values[i], &b->values[i]);
  return order;
}

static int by_bucket_and_side(const void *left, const void *right, void *pairing) {
  const Member *a = left, *b = right;
  int order = by_fixed_columns(pairing, a, b);
  order = order ? order : (a->legal != NULL) - (b->legal != NULL);
  return order ? order : (a->position > b->position) - (a->position < b->position);
}

static Pairing begin_pairing(Arena *arena, const LegalRows *legal, const Rows *rows,
                             bool in_order) {
  enum { MOST_EFFORT = 20000000 };
  Pairing pairing = {legal->width, NEW_ARRAY(arena, bool, legal->width), in_order,
                     .effort_left = MOST_EFFORT};
  for (size_t i = 0; i < rows->count; i++)
    PUSH(arena, &pairing, members, ((Member){rows_at(rows, i), NULL, i}));
  FOR_EACH(row, legal->rows, legal->n_rows) {
    PUSH(arena, &pairing, members, ((Member){row->values, row, row->position.least}));
    for (size_t i = 0; i < legal->width; i++)
      pairing.is_open[i] |= is_open(row->values[i]);
  }
  if (pairing.n_members)
    qsort_r(pairing.members, pairing.n_members, sizeof(Member), by_bucket_and_side, &pairing);
  return pairing;
}

static bool next_bucket(Pairing *pairing) {
  const Member *members = pairing->members;
  pairing->first = pairing->first_legal = pairing->end;
  while (pairing->end < pairing->n_members &&
         !by_fixed_columns(pairing, &members[pairing->first], &members[pairing->end]))
    pairing->first_legal += !members[pairing->end++].legal;
  return pairing->first < pairing->end;
}

static bool fits(Pairing *pairing, const Member *a, const Member *b) {
  const LegalRow *legal = a->legal ? a->legal : b->legal;
  const Member *row = a->legal ? b : a;
  pairing->effort_left--;
  if (pairing->in_order &&
      (row->position < legal->position.least || row->position > legal->position.most))
    return false;
  for (size_t i = 0; i < pairing->width; i++) {
    Value value = legal->values[i];
    pairing->effort_left -= is_open(value) ? (int64_t)value.n_candidates : 0;
    if (pairing->is_open[i] && !admits(value, row->values[i]))
      return false;
  }
  return true;
}

// ---- Pairing ----

// Looks for a free partner, and then for one whose own partner can move on. When its effort is
// spent it says yes, and the caller does not believe it.
static bool find_partner(Pairing *pairing, size_t index, unsigned depth) {
  enum { DEEPEST = 2000 };
  Member *members = pairing->members;
  bool is_legal = members[index].legal;
  size_t first = is_legal ? pairing->first : pairing->first_legal;
  size_t count = (is_legal ? pairing->first_legal : pairing->end) - first;
  size_t start = index - (is_legal ? pairing->first_legal : pairing->first);
  pairing->effort_left = depth > DEEPEST ? 0 : pairing->effort_left;
  for (size_t turn = 0; turn < 2 * count && pairing->effort_left > 0; turn++) {
    Member *other = &members[first + (start + turn) % count];
    if ((other->partner == UNPAIRED) != (turn < count) || other->visit == pairing->visit ||
        !fits(pairing, &members[index], other))
      continue;
    other->visit = pairing->visit;
    if (other->partner == UNPAIRED || find_partner(pairing, other->partner, depth + 1)) {
      other->partner = index;
      return true;
    }
  }
  return pairing->effort_left <= 0;
}

// If each side's members can be paired by themselves, so can both at once (Mendelsohn, Dulmage).
static bool pair_bucket(Pairing *pairing) {
  for (size_t i = pairing->first; i < pairing->end; i++)
    pairing->members[i].partner = UNPAIRED;
  for (size_t i = pairing->first; i < pairing->end; i++) {
    const LegalRow *legal = pairing->members[i].legal;
    pairing->visit++;
    if (!(legal && legal->is_optional) && !find_partner(pairing, i, 0))
      return false;
  }
  return pairing->first < pairing->first_legal ? pairing->first_legal < pairing->end : true;
}

// Positions are vague beside optional rows, but keys must still not go down.
static void narrow_keys(Pairing *pairing, Bounds *keys) {
  for (size_t i = pairing->first; i < pairing->first_legal && pairing->effort_left > 0; i++) {
    Bounds *key = &keys[pairing->members[i].position];
    *key = (Bounds){SIZE_MAX, 0};
    for (size_t j = pairing->first_legal; j < pairing->end; j++) {
      Bounds other = pairing->members[j].legal->key;
      if (fits(pairing, &pairing->members[i], &pairing->members[j]))
        *key = (Bounds){other.least < key->least ? other.least : key->least,
                        other.most > key->most ? other.most : key->most};
    }
  }
}

static bool can_rise(const Bounds *keys, size_t count) {
  size_t reached = 0;
  FOR_EACH(key, keys, count) {
    reached = key->least > reached ? key->least : reached;
    if (reached > key->most)
      return false;
  }
  return true;
}

Admission admit_rows(Arena *arena, const LegalRows *legal, const Rows *rows, bool in_order) {
  if (rows->count < legal->count.least || rows->count > legal->count.most ||
      (rows->count && rows->width != legal->width))
    return ROWS_REFUSED;
  Pairing pairing = begin_pairing(arena, legal, rows, in_order);
  bool needs_keys = false;
  FOR_EACH(row, legal->rows, legal->n_rows) {
    needs_keys |= in_order && row->is_optional;
  }
  Bounds *keys = NEW_ARRAY(arena, Bounds, needs_keys ? rows->count : 0);
  while (next_bucket(&pairing)) {
    if (!pair_bucket(&pairing))
      return ROWS_REFUSED;
    if (needs_keys)
      narrow_keys(&pairing, keys);
  }
  if (pairing.effort_left <= 0)
    return ROWS_UNDECIDED;
  return !needs_keys || can_rise(keys, rows->count) ? ROWS_ADMITTED : ROWS_REFUSED;
}

// ---- Questions ----

bool are_all_bounded(const LegalRows *legal) {
  for (size_t i = 0; i < legal->n_rows * legal->width; i++) {
    if (!is_bounded(legal->rows[i / legal->width].values[i % legal->width]))
      return false;
  }
  return true;
}

bool requires_failure(const LegalRows *legal) {
  size_t sound = 0;
  FOR_EACH(row, legal->rows, legal->n_rows) {
    bool fails = false;
    for (size_t i = 0; i < legal->width; i++)
      fails |= is_failure(row->values[i]);
    if (fails && !row->is_optional)
      return true;
    sound += !fails;
  }
  return sound < legal->count.least;
}

static Value example_value(Value value) {
  return !is_open(value) ? value : value.n_candidates ? value.candidates->value : (Value){0};
}

Rows example_of(Arena *arena, const LegalRows *legal) {
  Rows rows = {legal->width, 0, NEW_ARRAY(arena, Value, legal->width * legal->n_rows)};
  size_t spare = legal->count.least;
  FOR_EACH(row, legal->rows, legal->n_rows) {
    spare -= spare && !row->is_optional;
  }
  FOR_EACH(row, legal->rows, legal->n_rows) {
    if (row->is_optional && !spare)
      continue;
    spare -= row->is_optional;
    for (size_t i = 0; i < rows.width; i++)
      rows.values[rows.count * rows.width + i] = example_value(row->values[i]);
    rows.count++;
  }
  return rows;
}
