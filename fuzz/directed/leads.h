// Leads: statements that came close to a bug, each kept with the statements before it.
//
// They are sorted into niches, one for each edge of interest and one for each kind of difference
// between two engines' programs. A niche holds a few leads, which newcomers displace. Rare niches
// get the most turns, so that a common or harmless difference cannot take over.
#ifndef PLANFUZZ_FUZZ_DIRECTED_LEADS_H
#define PLANFUZZ_FUZZ_DIRECTED_LEADS_H

#include "grammar/base/random.h"
#include "grammar/tree/wire.h"

typedef struct Leads Leads;

typedef enum { RUNG_REACHED, RUNG_INFECTED, RUNG_COUNT } Rung;

typedef struct {
  Rung rung;
  // Tells it from the rung's other niches.
  uint64_t key;
  // How many turns it deserves beside them. At least 1.
  unsigned worth;
  // Optional: a running count of the statements that could belong to it.
  const uint64_t *visits;
} Niche;

typedef struct {
  // It ends with the statement.
  const Case *script;
  size_t cost;
  bool descends_from_pick;
} Offer;

Leads *leads_open(Arena *arena);

// A lead tends to give way to one of lower cost, and to one whose line has been pressed less.
void leads_offer(Leads *leads, Random *random, Niche niche, Offer offer);

// A packed case, valid until the next offer, or nothing if that rung has no leads.
Bytes leads_pick(Leads *leads, Random *random, Rung rung);
// These two are about the niche of the latest pick, which must have given a lead.
uint64_t leads_picked_key(const Leads *leads);
void leads_drop_picked(Leads *leads);

#endif
