// Usage: flips FLIP-LIBRARY LIBRARY LOG <BRANCHES
//
// Replays the cases that a campaign ran (PLANFUZZ_CASE_LOG) with each of the branches flipped. For
// each branch it prints its number, the campaign's CPU-seconds when a case first reached it and
// when flipping it first changed an answer (or -1), and the number of cases that it was flipped in.
#include "harness/source/flips.h"
#include "engines/engine_kind.h"
#include "grammar/base/random.h"
#include "harness/isolate/job.h"
#include "harness/protocol/case_log.h"
#include "harness/protocol/mapped_file.h"
#include "harness/source/inversion.h"

#include <err.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { COMMON_TRIALS = 24, FIRST_SECONDS = 10 };

typedef struct {
  Branch branch;
  double reached_s;
  double noticed_s;
  unsigned trials;
  bool is_common;
} Flip;

typedef struct {
  Flip *flips;
  size_t n_flips;
  Engine *flipped;
  Engine *as_written;
  // Shared with the child. Its ways are the flips that the case in hand is to try, and the `line`
  // of each is its index in `flips`.
  Aim *aim;
  Random random;
} Bench;

static Bench bench;

static void read_branches(Arena *arena) {
  char line[64];
  while (fgets(line, sizeof line, stdin))
    PUSH(arena, &bench, flips, ((Flip){(Branch)strtoul(line, NULL, 10), -1, -1}));
  if (bench.n_flips > MOST_WAYS)
    errx(2, "there are more than %d branches", MOST_WAYS);
}

static Engine *load(const char *library) {
  const char *error = NULL;
  Engine *engine = engine_kind()->load(library, &error);
  if (!engine)
    errx(2, "%s", error);
  return engine;
}

static void confine(void) {
  if (!flips_confine(bench.flipped, bench.as_written))
    errx(2, "this system cannot confine a process");
}

static int replay_case(JobChild *child) {
  const Case *script = case_unpack(child->arena, child->request.data, child->request.size);
  if (script)
    invert_conditions(child->arena, bench.flipped, bench.as_written, script, bench.aim, EVERY_WAY);
  return EXIT_SUCCESS;
}

// Many flips are reached by most cases and can change no answer, and would take all the time. So
// past some trials a flip gets ever fewer. Of 100,000 cases that reach it, a rare one is tried in
// about 750. One that the first ten seconds have tried 24 times is common, and is tried in
// about 90.
static bool is_due(const Flip *flip) {
  enum { STEEPNESS = 4, FREE_TRIALS = 150, FREE_TRIALS_IF_COMMON = 10 };
  double draw = (double)random_next(&bench.random) / (double)UINT64_MAX;
  return flip->noticed_s < 0 &&
         draw * pow((double)flip->trials / (flip->is_common ? FREE_TRIALS_IF_COMMON : FREE_TRIALS),
                    STEEPNESS) <=
             1;
}

static void try_case(JobServer *server, Bytes packed, double now_s) {
  Aim *aim = bench.aim;
  aim->n_ways = 0;
  for (uint32_t i = 0; i < bench.n_flips; i++) {
    if (is_due(&bench.flips[i]))
      aim->ways[aim->n_ways++] = (Way){bench.flips[i].branch, i};
  }
  job_begin(server, packed);
  job_finish(server);
  FOR_EACH(way, aim->ways, aim->n_ways) {
    Flip *flip = &bench.flips[way->line];
    flip->trials += way->tried > 0;
    flip->is_common |= flip->trials >= COMMON_TRIALS && now_s <= FIRST_SECONDS;
    flip->reached_s = way->is_reached && flip->reached_s < 0 ? now_s : flip->reached_s;
    flip->noticed_s = way->is_noticed ? now_s : -1;
  }
}

static void try_cases(Bytes log) {
  enum { HANG_SECONDS = 60 };
  JobServer server = {
      {replay_case, .limits = {HANG_SECONDS}, .is_silent = true, .prepare = confine}};
  double now_s = 0, clock_s = 0;
  LoggedCase logged;
  for (size_t at = 0; at + sizeof logged <= log.size; at += sizeof logged + logged.size) {
    memcpy(&logged, log.data + at, sizeof logged);
    if (logged.size > log.size - at - sizeof logged)
      break;
    now_s += logged.cpu_s - (logged.cpu_s < clock_s ? 0 : clock_s);
    clock_s = logged.cpu_s;
    try_case(&server, (Bytes){log.data + at + sizeof logged, logged.size}, now_s);
  }
  job_server_stop(&server);
}

int main(int argc, char **argv) {
  static Arena arena;
  if (argc != 4)
    errx(2, "usage: flips FLIP-LIBRARY LIBRARY LOG <BRANCHES");
  read_branches(&arena);
  bench.flipped = load(argv[1]);
  bench.as_written = load(argv[2]);
  engine_make_second(bench.as_written);
  if (!flips_attach(bench.flipped, argv[1]))
    errx(2, "%s is no flip build", argv[1]);
  bench.aim = shared_memory(sizeof(Aim));
  bench.aim->n_branches = 2 * (size_t)MOST_WATCHED_SITES;
  Bytes log = map_file(argv[3], O_RDONLY);
  if (!log.size)
    errx(2, "%s holds no cases", argv[3]);
  try_cases(log);
  FOR_EACH(flip, bench.flips, bench.n_flips) {
    printf("%u\t%.2f\t%.2f\t%u\n", flip->branch, flip->reached_s, flip->noticed_s, flip->trials);
  }
  return 0;
}
