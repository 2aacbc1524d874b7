#include "fuzz/directed/leads.h"

#include <stdlib.h>

enum {
  // Niches whose keys collide share a shelf.
  SHELVES = 4093,
  LEADS_ON_A_SHELF = 6,
  // How much more than a lead its successor may cost. Without it, leads would only ever shrink.
  MOST_DRIFT = 8,
  WEAR_OF_A_TURN = 2,
};

typedef struct {
  Bytes packed;
  size_t cost;
  // How often it and its ancestors have been pressed.
  size_t wear;
} Lead;

typedef struct {
  Niche niche;
  uint64_t turns;
  Lead leads[LEADS_ON_A_SHELF];
  size_t n_leads;
} Shelf;

struct Leads {
  // Those of one rung are consecutive.
  Shelf shelves[RUNG_COUNT * SHELVES];
  Shelf *in_use[RUNG_COUNT][SHELVES];
  size_t n_in_use[RUNG_COUNT];
  Shelf *picked;
  size_t wear_of_picked;
};

Leads *leads_open(Arena *arena) {
  return NEW(arena, Leads);
}

static void store(Lead *lead, Offer offer, size_t wear) {
  size_t size = case__get_packed_size(offer.script);
  if (!(lead->packed.data = realloc(lead->packed.data, size)))
    exit_out_of_memory();
  lead->packed.size = case__pack(offer.script, lead->packed.data);
  lead->cost = offer.cost;
  lead->wear = wear;
}

// Pressing seldom changes a schema. Without wear, one plain lead's descendants would hold a niche
// for good, even if their schema hides the fault.
void leads_offer(Leads *leads, Random *random, Niche niche, Offer offer) {
  Shelf *shelf = &leads->shelves[(size_t)niche.rung * SHELVES + niche.key % SHELVES];
  if (!shelf->niche.worth)
    leads->in_use[niche.rung][leads->n_in_use[niche.rung]++] = shelf;
  if (niche.worth >= shelf->niche.worth)
    shelf->niche = niche;
  size_t wear = offer.descends_from_pick ? leads->wear_of_picked : 0;
  if (shelf->n_leads < LEADS_ON_A_SHELF) {
    store(&shelf->leads[shelf->n_leads++], offer, wear);
    return;
  }
  Lead *rival = &shelf->leads[random_below(random, LEADS_ON_A_SHELF)];
  if (offer.cost + wear <= rival->cost + rival->wear + random_below(random, MOST_DRIFT))
    store(rival, offer, wear);
}

// A plain lead is quicker to run, and has fewer terms that could mask a fault.
static double claim_of(const Shelf *shelf) {
  enum { FIRST_TURNS = 4, VISITS_PER_TURN = 16 };
  size_t costs = 0;
  FOR_EACH(lead, shelf->leads, shelf->n_leads) {
    costs += lead->cost;
  }
  uint64_t visits = shelf->niche.visits ? *shelf->niche.visits : 0;
  uint64_t attention = FIRST_TURNS + shelf->turns + visits / VISITS_PER_TURN;
  return costs ? (double)(shelf->niche.worth * shelf->n_leads) / (double)(attention * costs) : 0;
}

Bytes leads_pick(Leads *leads, Random *random, Rung rung) {
  double total = 0;
  leads->picked = NULL;
  FOR_EACH(shelf, leads->in_use[rung], leads->n_in_use[rung]) {
    double claim = claim_of(*shelf);
    total += claim;
    if (claim > 0 && total * (double)random_below(random, UINT32_MAX) < claim * UINT32_MAX)
      leads->picked = *shelf;
  }
  if (!leads->picked)
    return (Bytes){0};
  leads->picked->turns++;
  Lead *lead = &leads->picked->leads[random_below(random, leads->picked->n_leads)];
  leads->wear_of_picked = lead->wear += WEAR_OF_A_TURN;
  return lead->packed;
}

uint64_t leads_picked_key(const Leads *leads) {
  return (uint64_t)(leads->picked - leads->shelves) % SHELVES;
}

void leads_drop_picked(Leads *leads) {
  leads->picked->n_leads = 0;
}
