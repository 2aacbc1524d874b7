#include "cli/campaign/seeds/suite/relevance.h"

#include <math.h>

typedef struct {
  uint32_t term;
  float weight;
  // How many documents have it, and the number of the latest, from 1.
  uint32_t count;
  uint32_t latest;
} Slot;

typedef struct {
  uint32_t document;
  uint32_t slot;
} Match;

struct Relevance {
  Arena *arena;
  size_t n_documents;
  // A hash table of 2^bits slots, with linear probing.
  Slot *slots;
  unsigned bits;
  size_t n_terms;
  Match *matches;
  size_t n_matches;
};

// Nearly every look-up is of a term that is not there, which is quick in a sparse table.
enum { FIRST_BITS = 12, SLOTS_FOR_A_TERM = 8 };

Relevance *relevance_open(Arena *arena, size_t n_documents) {
  Relevance *relevance = NEW(arena, Relevance);
  *relevance =
      (Relevance){arena, n_documents, NEW_ARRAY(arena, Slot, 1U << FIRST_BITS), FIRST_BITS};
  return relevance;
}

// That of the term, or the empty one where it belongs.
static Slot *slot_for(const Relevance *relevance, uint32_t term) {
  uint32_t at = term * UINT32_C(0x9e3779b9) >> (32 - relevance->bits);
  while (relevance->slots[at].term && relevance->slots[at].term != term)
    at = (at + 1) & ((1U << relevance->bits) - 1);
  return &relevance->slots[at];
}

static void grow(Relevance *relevance) {
  const Slot *old = relevance->slots;
  size_t count = (size_t)1 << relevance->bits++;
  relevance->slots = NEW_ARRAY(relevance->arena, Slot, 2 * count);
  for (size_t i = 0; i < count; i++) {
    if (old[i].term)
      *slot_for(relevance, old[i].term) = old[i];
  }
}

void relevance_want(Relevance *relevance, uint32_t term, double weight) {
  if (!term)
    return;
  Slot *slot = slot_for(relevance, term);
  relevance->n_terms += !slot->term;
  *slot = (Slot){term, fmaxf(slot->weight, (float)weight)};
  if (relevance->n_terms * SLOTS_FOR_A_TERM >> relevance->bits)
    grow(relevance);
}

void relevance_note(Relevance *relevance, size_t document, uint32_t term) {
  Slot *slot = slot_for(relevance, term);
  if (!slot->term || slot->latest == document + 1)
    return;
  slot->latest = (uint32_t)document + 1;
  slot->count++;
  PUSH(relevance->arena, relevance, matches,
       ((Match){(uint32_t)document, (uint32_t)(slot - relevance->slots)}));
}

const double *relevance_scores(const Relevance *relevance) {
  double *scores = NEW_ARRAY(relevance->arena, double, relevance->n_documents);
  double best = 0;
  FOR_EACH(match, relevance->matches, relevance->n_matches) {
    const Slot *slot = &relevance->slots[match->slot];
    double rarity = log1p((double)relevance->n_documents / slot->count);
    best = fmax(best, scores[match->document] += slot->weight * rarity * rarity);
  }
  for (size_t i = 0; best > 0 && i < relevance->n_documents; i++)
    scores[i] /= best;
  return scores;
}
