#include "cli/campaign/seeds/suite/shortlist.h"

#include "grammar/base/text.h"
#include "grammar/reduce/constructs.h"
#include "grammar/tree/verbs.h"
#include "harness/isolate/process.h"

#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
  // In lines. Only the engine runs, so a deletion is known by the code around it.
  FARTHEST = 8,
  FOR_AN_EDGE = 32,
  FROM_A_FILE = 6,
  // Varying takes apart a statement that is past the first size.
  PLAIN_NODES = 90,
  MOST_NODES = 600,
  PENALTY_OF_UNTOUCHED = 8,
};

typedef struct {
  TestPlace place;
  uint64_t shape;
  uint16_t penalty;
  uint16_t nodes;
} Entry;

typedef struct {
  uint32_t counter;
  uint32_t distance;
  // The statements that have taken it.
  uint32_t visits;
  uint32_t n_entries;
} Edge;

typedef Entry Entries[FOR_AN_EDGE];

struct Shortlist {
  size_t size;
  size_t n_edges;
  // For each edge, best first. They follow the edges, which every statement has to go through.
  Entries *entries;
  Edge edges[];
};

Shortlist *shortlist_open(const Aim *aim) {
  size_t size = sizeof(Shortlist) + aim->n_edges * (sizeof(Edge) + sizeof(Entries));
  Shortlist *shortlist = shared_memory(size);
  *shortlist = (Shortlist){size, .entries = (Entries *)(shortlist->edges + aim->n_edges)};
  FOR_EACH(edge, aim->edges, aim->n_edges) {
    if (edge->version == IN_ENGINE && edge->distance <= FARTHEST)
      shortlist->edges[shortlist->n_edges++] = (Edge){edge->counter, edge->distance};
  }
  return shortlist;
}

void shortlist_close(Shortlist *shortlist) {
  munmap(shortlist, shortlist->size);
}

size_t shortlist_count_edges(const Shortlist *shortlist) {
  return shortlist->n_edges;
}

// ---- Keeping the best ----

static bool is_better(const Entry *a, const Entry *b) {
  return a->penalty != b->penalty ? a->penalty < b->penalty
         : a->shape != b->shape   ? a->shape < b->shape
                                  : a->nodes < b->nodes;
}

static bool is_touched(const Entry *entry) {
  return entry->penalty < PENALTY_OF_UNTOUCHED;
}

// The index of the one that it has to beat, or `count` if there is room for it.
static size_t rival_of(const Entry *entry, const Entry *entries, size_t count) {
  size_t from_file = 0, worst_from_file = 0;
  for (size_t i = 0; i < count; i++) {
    if (entries[i].shape == entry->shape)
      return i;
    if (entries[i].place.file == entry->place.file && !is_touched(&entries[i])) {
      from_file++;
      worst_from_file = i;
    }
  }
  return from_file >= FROM_A_FILE ? worst_from_file : count - (count == FOR_AN_EDGE);
}

static void offer(Edge *edge, Entry *entries, const Entry *entry) {
  if (edge->n_entries == FOR_AN_EDGE && !is_better(entry, &entries[FOR_AN_EDGE - 1]))
    return;
  size_t at = rival_of(entry, entries, edge->n_entries);
  if (at == edge->n_entries)
    edge->n_entries++;
  else if (!is_better(entry, &entries[at]))
    return;
  for (; at > 0 && is_better(entry, &entries[at - 1]); at--)
    entries[at] = entries[at - 1];
  entries[at] = *entry;
}

// The oracles have most to say about a small query or write that works, and gives rows.
static uint16_t penalty_of(const TestRun *run, size_t nodes) {
  Verb verb = run->tree->verb;
  return (uint16_t)(PENALTY_OF_UNTOUCHED * !run->is_touched +
                    2 * (run->answer->status != STATUS_OK) + 2 * !is_query_or_write(verb) +
                    (nodes > PLAIN_NODES) + (verb == VERB__SELECT && !run->answer->rows.count));
}

typedef struct {
  uint32_t *items;
  size_t n_items;
} EdgeIndexes;

static uint64_t shape_of(Arena *scratch, Statement *tree, EdgeIndexes taken) {
  Case alone = CASE__INIT;
  PUSH(scratch, &alone, statements, tree);
  const char *constructs = words_join(scratch, constructs_of(scratch, &alone));
  uint64_t hash = hash_bytes(HASH_START, &tree->verb, sizeof tree->verb);
  hash = hash_bytes(hash, constructs, strlen(constructs));
  return hash_bytes(hash, taken.items, taken.n_items * sizeof *taken.items);
}

static bool can_be_a_seed(const TestRun *run) {
  Status status = run->answer->status;
  return (status == STATUS_OK || status == STATUS_FAILED) && !is_shell_command(run->tree->verb);
}

void shortlist_observe(Shortlist *shortlist, Arena *scratch, const TestRun *run, uint8_t *counters,
                       uint8_t *cleared) {
  EdgeIndexes taken = {0};
  for (uint32_t i = 0; i < shortlist->n_edges; i++) {
    uint32_t counter = shortlist->edges[i].counter;
    if (!counters[counter])
      continue;
    counters[counter] = 0;
    cleared[counter] = 1;
    PUSH(scratch, &taken, items, i);
  }
  size_t nodes = taken.n_items && run && can_be_a_seed(run) ? tree_size(run->tree) : 0;
  if (!nodes || nodes > MOST_NODES)
    return;
  Entry entry = {run->place, shape_of(scratch, run->tree, taken), penalty_of(run, nodes),
                 (uint16_t)nodes};
  FOR_EACH(index, taken.items, taken.n_items) {
    shortlist->edges[*index].visits++;
    offer(&shortlist->edges[*index], shortlist->entries[*index], &entry);
  }
}

// ---- Picking ----

typedef struct {
  Pick pick;
  double cost;
} Bid;

// Each further statement for an edge is worth less, so all edges get their turn.
static double cost_of(const Edge *edge, const Entry *entry, size_t rank) {
  const double share_if_touched = 0.25;
  double remoteness = 1 + 2 * edge->distance;
  return (double)(rank + 1) * remoteness * log2(1.0 + edge->visits) *
         (is_touched(entry) ? share_if_touched : 1);
}

static int compare_bids(const void *a, const void *b) {
  const Bid *first = a, *second = b;
  if (first->cost != second->cost)
    return first->cost < second->cost ? -1 : 1;
  return memcmp(&first->pick, &second->pick, sizeof(Pick));
}

static bool is_picked(Picks picks, TestPlace place) {
  FOR_EACH(pick, picks.items, picks.n_items) {
    if (pick->place.file == place.file && pick->place.statement == place.statement)
      return true;
  }
  return false;
}

Picks shortlist_pick(const Shortlist *shortlist, Arena *arena, size_t most) {
  struct {
    Bid *items;
    size_t n_items;
  } bids = {0};
  for (size_t i = 0; i < shortlist->n_edges; i++) {
    const Edge *edge = &shortlist->edges[i];
    for (size_t rank = 0; rank < edge->n_entries; rank++) {
      const Entry *entry = &shortlist->entries[i][rank];
      PUSH(arena, &bids, items, ((Bid){{entry->place, edge->counter}, cost_of(edge, entry, rank)}));
    }
  }
  if (bids.n_items)
    qsort(bids.items, bids.n_items, sizeof(Bid), compare_bids);
  Picks picks = {0};
  for (size_t i = 0; i < bids.n_items && picks.n_items < most; i++) {
    if (!is_picked(picks, bids.items[i].pick.place))
      PUSH(arena, &picks, items, bids.items[i].pick);
  }
  return picks;
}
