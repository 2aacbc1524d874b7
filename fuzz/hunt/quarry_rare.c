// Leads are queries and writes that take an edge, while they are compiled, which few others have.
// Such an edge mostly belongs to an optimisation that seldom applies, and so has seldom been
// tested. Edges that are taken at run time are left out: most rare ones are in SQL functions.
#include "fuzz/feedback/edge_map.h"
#include "fuzz/hunt/quarry.h"

#include <stdlib.h>
#include <string.h>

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
// Of the latest statement.
static size_t rarest;
static bool has_rare_edge;
static int RARE_SHARE = 64, FIRST = 200;

static void visit(size_t edge) {
  if (++visits[edge] > 64 + statements / RARE_SHARE) {
    ((uint8_t *)watched)[edge] = 0;
  } else if (!has_rare_edge || visits[edge] < visits[rarest]) {
    rarest = edge;
    has_rare_edge = true;
  }
}

static void on_compiling(bool begins) {
  const uint8_t *counters = edge_map().bytes;
  if (begins) {
    memcpy(before, counters, n_words * sizeof(Word));
    return;
  }
  statements++;
  for (size_t i = 0; i < n_words; i++) {
    Word now;
    memcpy(&now, counters + i * sizeof now, sizeof now);
    Word changed = (now ^ before[i]) & watched[i];
    for (size_t byte = 0; changed && byte < sizeof changed; byte++) {
      if (((const uint8_t *)&changed)[byte])
        visit(i * sizeof changed + byte);
    }
  }
}

static double observe(const Sighting *sighting) {
  const Outcome *outcome = sighting->outcome;
  bool is_lead = has_rare_edge && statements > (uint64_t)FIRST && !outcome->mismatch &&
                 outcome->answer.status == STATUS_OK && visits[rarest] < statements / RARE_SHARE;
  has_rare_edge = false;
  if (!is_lead)
    return 0;
  leads_offer(sighting->leads, sighting->random, (Niche){RUNG_REACHED, rarest, 1, &visits[rarest]},
              sighting->so_far, sighting_cost(sighting));
  return visits[rarest] < statements / 4000 + 2;
}

static SessionOptions begin_case(SessionOptions options, Turn turn) {
  options.on_compiling = on_compiling;
  has_rare_edge = false;
  return options;
}

const Quarry *quarry_of_rare_edges(void) {
  static Quarry quarry = {{[TURN_REACHED] = 35, [TURN_ORDINARY] = 65}, begin_case, observe};
  if (getenv("X_PRESS")) {
    quarry.turns[TURN_REACHED] = atoi(getenv("X_PRESS"));
    quarry.turns[TURN_ORDINARY] = 100 - quarry.turns[TURN_REACHED];
  }
  if (getenv("X_BEND")) {
    quarry.turns[TURN_FRESH] = atoi(getenv("X_BEND"));
    quarry.turns[TURN_ORDINARY] -= quarry.turns[TURN_FRESH];
  }
  if (getenv("X_SHARE"))
    RARE_SHARE = atoi(getenv("X_SHARE"));
  n_words = edge_map().size / sizeof(Word);
  before = NEW_ARRAY(&arena, Word, n_words);
  watched = memset(NEW_ARRAY(&arena, Word, n_words), UINT8_MAX, n_words * sizeof(Word));
  visits = NEW_ARRAY(&arena, uint64_t, n_words * sizeof(Word));
  return &quarry;
}
