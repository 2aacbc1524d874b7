#include "fuzz/directed/inverter.h"

#include "engines/engine_kind.h"
#include "fuzz/process/crash.h"
#include "harness/driver/driver.h"
#include "harness/driver/side_work.h"
#include "harness/isolate/job.h"
#include "harness/source/flips.h"
#include "harness/source/inversion.h"

#include <stdlib.h>

enum {
  MOST_WAITING = 64,
  // In statements. A short run needs the allowance to try each way once.
  FIRST_ALLOWANCE = 1500,
  STATEMENTS_PER_WORK = 6,
  // A long run has little left to learn, and its explorers are optimised.
  LONG_RUN = 300000,
  STATEMENTS_PER_WORK_IF_LONG = 40,
  WORK_OF_A_DEATH = 500,
};

typedef struct {
  Bytes packed;
  // How many earlier cases had been kept for its rarest edge.
  uint64_t rank;
} Waiting;

static struct {
  Aim *aim;
  // For each aimed edge, how many cases have been kept with it, and whether this one has it.
  uint64_t *times_kept;
  bool *is_in_case;
  uint32_t *edges_of_case;
  size_t n_edges_of_case;
  Waiting waiting[MOST_WAITING];
  size_t n_waiting;
  uint64_t statements;
  uint64_t work;
  JobServer server;
  // Of the latest turn.
  Arena arena;
  const Case *script;
  UnnoticedWays unnoticed;
} inverter;

// ---- In the child ----

static Engine *flipped;

static void prepare_child(void) {
  Aim *aim = inverter.aim;
  // The explorer's handler would report the crashes that flips cause.
  crash_watch(NULL);
  engines_tell_of_crashes(NULL);
  watch_side_work(NULL);
  flipped = engine_kind()->load(aim->flip_library, &(const char *){NULL});
  engine_make_second(engine_linked());
  if (!flipped || !flips_attach(flipped, aim->flip_library) ||
      !flips_confine(flipped, engine_linked())) {
    aim->ways_state = WAYS_UNAVAILABLE;
    _Exit(EXIT_FAILURE);
  }
}

// Sends the misses, and returns the work.
static int invert_in_child(JobChild *child) {
  double start_s = cpu_seconds_so_far();
  const Case *script = case_unpack(child->arena, child->request.data, child->request.size);
  Inversions done =
      invert_conditions(child->arena, flipped, engine_linked(), script, inverter.aim, FEW_WAYS);
  job_send(child, done.misses, done.n_misses * sizeof(Miss));
  __atomic_fetch_add(&inverter.aim->inverting_us,
                     (uint64_t)(1e6 * (cpu_seconds_so_far() - start_s)), __ATOMIC_RELAXED);
  return (int)done.work;
}

// ---- Keeping cases ----

static bool has_open_ways(const AimedEdge *edge) {
  const Aim *aim = inverter.aim;
  bool is_open = false;
  FOR_EACH(link, aim->links + edge->first_link, edge->n_links) {
    is_open |= aim->ways_state == WAYS_AWAITED || aim->lines[*link].open_ways;
  }
  return is_open;
}

// The edge that shows a condition's outcome may be on the line after it.
void inverter_note_edges(const uint32_t *edges, size_t n_edges) {
  const Aim *aim = inverter.aim;
  bool is_wanted = false;
  for (size_t i = 0; i < n_edges && !is_wanted; i++)
    is_wanted = has_open_ways(&aim->edges[edges[i]]);
  FOR_EACH(index, edges, is_wanted ? n_edges : 0) {
    const AimedEdge *edge = &aim->edges[*index];
    if (edge->version != IN_ENGINE || edge->distance > 1 || inverter.is_in_case[*index])
      continue;
    inverter.is_in_case[*index] = true;
    inverter.edges_of_case[inverter.n_edges_of_case++] = *index;
  }
}

static Waiting *waiting_with_rank(bool is_lowest) {
  Waiting *found = inverter.waiting;
  for (Waiting *other = found; other < inverter.waiting + inverter.n_waiting; other++) {
    if (is_lowest ? other->rank < found->rank : other->rank > found->rank)
      found = other;
  }
  return found;
}

static bool keep(const Case *script, uint64_t rank) {
  if (rank && inverter.n_waiting && rank >= waiting_with_rank(true)->rank)
    return false;
  bool is_full = inverter.n_waiting == MOST_WAITING;
  Waiting *slot = is_full ? waiting_with_rank(false) : &inverter.waiting[inverter.n_waiting++];
  if (is_full && slot->rank <= rank)
    return false;
  if (!(slot->packed.data = realloc(slot->packed.data, case__get_packed_size(script))))
    exit_out_of_memory();
  slot->packed.size = case__pack(script, slot->packed.data);
  slot->rank = rank;
  return true;
}

void inverter_end_case(const Case *checked, size_t n_run) {
  uint64_t rank = UINT64_MAX;
  FOR_EACH(edge, inverter.edges_of_case, inverter.n_edges_of_case) {
    rank = inverter.times_kept[*edge] < rank ? inverter.times_kept[*edge] : rank;
  }
  bool is_kept = checked && inverter.n_edges_of_case && keep(checked, rank);
  FOR_EACH(edge, inverter.edges_of_case, inverter.n_edges_of_case) {
    inverter.times_kept[*edge] += is_kept;
    inverter.is_in_case[*edge] = false;
  }
  inverter.n_edges_of_case = 0;
  inverter.statements += n_run;
}

// ---- Turns ----

static void take_misses(Bytes message, void *unused) {
  FOR_EACH(miss, (const Miss *)message.data, message.size / sizeof(Miss)) {
    Case *so_far = tree_shallow(&inverter.arena, inverter.script);
    so_far->n_statements = miss->statement + 1;
    PUSH(&inverter.arena, &inverter.unnoticed, items, ((UnnoticedWay){miss->way, so_far}));
  }
}

void inverter_start(Aim *aim) {
  enum { HANG_SECONDS = 60 };
  static Arena lasting;
  inverter.aim = aim;
  inverter.times_kept = NEW_ARRAY(&lasting, uint64_t, aim->n_edges);
  inverter.is_in_case = NEW_ARRAY(&lasting, bool, aim->n_edges);
  inverter.edges_of_case = NEW_ARRAY(&lasting, uint32_t, aim->n_edges);
  inverter.server.job = (Job){invert_in_child, .limits = {HANG_SECONDS}, .listen = take_misses,
                              .prepare = prepare_child};
}

static bool is_due(void) {
  uint64_t early = inverter.statements < LONG_RUN ? inverter.statements : LONG_RUN;
  return inverter.n_waiting && inverter.aim->ways_state == WAYS_LISTED && inverter.aim->n_ways &&
         inverter.work < FIRST_ALLOWANCE + early / STATEMENTS_PER_WORK +
                             (inverter.statements - early) / STATEMENTS_PER_WORK_IF_LONG;
}

UnnoticedWays inverter_take_turn(void) {
  if (!is_due())
    return (UnnoticedWays){0};
  // The two trade places, so that each slot keeps memory of its own.
  Waiting *lowest = waiting_with_rank(true), next = *lowest;
  *lowest = inverter.waiting[--inverter.n_waiting];
  inverter.waiting[inverter.n_waiting] = next;
  arena_reset(&inverter.arena);
  inverter.unnoticed = (UnnoticedWays){0};
  inverter.script = case_unpack(&inverter.arena, next.packed.data, next.packed.size);
  if (!inverter.script)
    return inverter.unnoticed;
  job_begin(&inverter.server, next.packed);
  JobEnd end = job_finish(&inverter.server);
  inverter.work += end.how == JOB_DONE ? (uint64_t)end.result : WORK_OF_A_DEATH;
  return inverter.unnoticed;
}
