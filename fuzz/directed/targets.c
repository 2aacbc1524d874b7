#include "fuzz/directed/targets.h"

static double priority_by_distance(uint32_t distance) {
  return distance <= 1 ? 1024 : distance <= 3 ? 64 : distance <= 12 ? 4 : 1;
}

// The blocks of a function are numbered in order, so a condition's outcomes mostly come next.
static bool leads_to_untaken_change(const Targets *targets, size_t index) {
  enum { FARTHEST = 2 };
  const AimedEdge *edges = targets->aim->edges;
  for (size_t i = index + 1; i <= index + FARTHEST && i < targets->aim->n_edges; i++) {
    if (edges[i].version == edges[index].version &&
        edges[i].counter <= edges[index].counter + FARTHEST && !edges[i].distance &&
        !targets->edges[i].visits)
      return true;
  }
  return false;
}

static void update_way(Targets *targets, size_t index) {
  const Way *way = &targets->aim->ways[index];
  targets->ways[index] = (Target){!way->is_noticed, way->tried};
}

Targets targets_open(Arena *arena, const Aim *aim) {
  Targets targets = {arena, aim, NEW_ARRAY(arena, Target, aim->n_edges)};
  for (size_t i = 0; i < aim->n_edges; i++)
    targets.edges[i].priority = priority_by_distance(aim->edges[i].distance);
  return targets;
}

const Target *target_of_way(Targets *targets, size_t way) {
  if (!targets->ways)
    targets->ways = NEW_ARRAY(targets->arena, Target, targets->aim->n_ways);
  update_way(targets, way);
  return &targets->ways[way];
}

void targets_update(Targets *targets) {
  enum { CASES_PER_UPDATE = 16, LIFT_FOR_UNTAKEN = 4 };
  const Aim *aim = targets->aim;
  if (++targets->cases % CASES_PER_UPDATE)
    return;
  for (size_t i = 0; i < aim->n_edges; i++)
    targets->edges[i].priority = priority_by_distance(aim->edges[i].distance) *
                                 (leads_to_untaken_change(targets, i) ? LIFT_FOR_UNTAKEN : 1);
  for (size_t i = 0; targets->ways && i < aim->n_ways; i++)
    update_way(targets, i);
}

Visit targets_visit(Targets *targets, Random *random, const uint32_t *edges, size_t n_edges) {
  Visit visit = {0};
  size_t changes = 0;
  FOR_EACH(index, edges, n_edges) {
    Target *target = &targets->edges[*index];
    double score = target->priority / (double)++target->visits;
    if (score > visit.score) {
      visit.best = *index;
      visit.score = score;
    }
    if (targets->aim->edges[*index].distance > 1)
      continue;
    if (!changes || target->visits < targets->edges[visit.rarest_change].visits)
      visit.rarest_change = *index;
    if (!random_below(random, ++changes))
      visit.some_change = *index;
  }
  visit.meets_change = changes > 0;
  return visit;
}
