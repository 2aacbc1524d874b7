// Leads are queries and writes in which two optimisations meet that seldom apply, and so have
// seldom been tested together: while they are compiled, they take two edges that few others have,
// far apart in the engine. Edges that are taken at run time are left out: most rare ones are in SQL
// functions.
#include "fuzz/feedback/edge_map.h"
#include "fuzz/hunt/quarry.h"

#include <string.h>

enum {
  // An edge is rare while fewer than one statement in so many has taken it.
  RARITY = 64,
  // Edges are numbered in the order of the code, so nearer ones are taken for one optimisation.
  NEAR_EDGES = 400,
  NO_EDGE = -1,
};

typedef uint64_t Word;

static Arena arena;
static size_t n_words;
// The counters before the latest statement was compiled. They are the fuzzer's, so they are
// compared and never cleared.
static Word *before;
// All ones in the byte of each edge that is not known to be common.
static Word *watched;
// For each edge, the statements that have taken it while it was watched.
static uint64_t *visits;
static uint64_t statements;
// The latest statement's rarest edge, and its rarest that is far from that one.
static ptrdiff_t rarest = NO_EDGE, partner = NO_EDGE;

static bool is_rarer(ptrdiff_t edge, ptrdiff_t other) {
  return other == NO_EDGE || visits[edge] < visits[other];
}

// Edges come in rising order.
static void visit(ptrdiff_t edge) {
  bool is_far = edge - rarest > NEAR_EDGES;
  if (++visits[edge] > RARITY + statements / RARITY) {
    ((uint8_t *)watched)[edge] = 0;
  } else if (is_rarer(edge, rarest)) {
    partner = is_far ? rarest : partner;
    rarest = edge;
  } else if (is_far && is_rarer(edge, partner)) {
    partner = edge;
  }
}

static void on_compiling(bool begins) {
  const uint8_t *counters = edge_map().bytes;
  if (begins) {
    memcpy(before, counters, n_words * sizeof(Word));
    return;
  }
  statements++;
  rarest = partner = NO_EDGE;
  for (size_t i = 0; i < n_words; i++) {
    Word now;
    memcpy(&now, counters + i * sizeof now, sizeof now);
    Word changed = (now ^ before[i]) & watched[i];
    for (size_t byte = 0; changed && byte < sizeof changed; byte++) {
      if (((const uint8_t *)&changed)[byte])
        visit((ptrdiff_t)(i * sizeof changed + byte));
    }
  }
}

static double observe(const Sighting *sighting) {
  const Outcome *outcome = sighting->outcome;
  if (partner != NO_EDGE && visits[partner] < statements / RARITY && !outcome->mismatch &&
      outcome->answer.status == STATUS_OK)
    leads_offer(sighting->leads, sighting->random,
                (Niche){RUNG_REACHED, (uint64_t)partner, 1, &visits[partner]}, sighting->so_far,
                sighting_cost(sighting));
  partner = NO_EDGE;
  return 0;
}

static SessionOptions begin_case(SessionOptions options, Turn turn) {
  options.on_compiling = on_compiling;
  partner = NO_EDGE;
  return options;
}

const Quarry *quarry_of_rare_edges(void) {
  // There are thousands of niches, so pressing is spread thin, and finds fewer bugs than kin do.
  static const Quarry quarry = {
      {[TURN_REACHED] = 6, [TURN_KIN] = 44, [TURN_ORDINARY] = 50}, begin_case, observe};
  n_words = edge_map().size / sizeof(Word);
  before = NEW_ARRAY(&arena, Word, n_words);
  watched = memset(NEW_ARRAY(&arena, Word, n_words), UINT8_MAX, n_words * sizeof(Word));
  visits = NEW_ARRAY(&arena, uint64_t, n_words * sizeof(Word));
  return &quarry;
}
