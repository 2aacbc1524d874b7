// A campaign's worker: the fuzz target that reports what it finds (board.h) and
// carries on.
//
//   worker FUZZER-ARGUMENTS                    explores, under libFuzzer or AFL++
//   worker --replay FILE...                    runs each input once
//   worker --triage FILE                       answers the request in the file (crash_triage.h)
#include "fuzz/feedback/edge_map.h"
#include "fuzz/feedback/feedback.h"
#include "fuzz/libfuzzer.h"
#include "fuzz/worker/crash.h"
#include "fuzz/worker/crash_triage.h"
#include "fuzz/worker/mapped_file.h"
#include "fuzz/worker/reports.h"
#include "grammar/bind/repair.h"

#include <err.h>
#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

// Starting again means loading the whole corpus, so a worker outlives its engine's crashes. Each
// leaks a session, and after a signal the heap may be damaged too.
enum { DAMAGE_LIMIT = 1000, ASSERTION_DAMAGE = 1, SIGNAL_DAMAGE = 20 };

static Arena arena;
static SessionOptions options;
static Board *board;
static WorkerSlot *slot;
static bool is_exploring;
static sigjmp_buf next_input;
static int damage;
static FILE *trace_file;

// Given the edges' addresses, libFuzzer walks them all for each input that it keeps, for the sake
// of a figure that no worker prints. So the linker sends them here instead.
void withhold_edge_addresses(void) __asm__("__wrap___sanitizer_cov_pcs_init");
void withhold_edge_addresses(void) {
}

// ---- Running inputs ----

static Bytes current_input(void) {
  return (Bytes){slot->input, slot->input_size};
}

static void on_crash(const Crash *crash) {
  if (!slot->busy) {
    // A fault of planfuzz's own, or a heap that the engine damaged. The campaign shows the log.
    warnx("%s", crash_title(&(Arena){0}, crash));
    _exit(EXIT_FAILURE);
  }
  bool is_second = slot->activity.runner == RUNNER_SECOND_ENGINE;
  if (crash->kind == CRASH_UNDEFINED) {
    if (!is_second)
      report_bytes(REPORT_CRASH, crash_bucket(crash), current_input());
    return;
  }
  if (!report_interrupted_finding(crash_bucket(crash))) {
    report_bytes(is_second ? REPORT_BASE_CRASH : REPORT_CRASH, crash_bucket(crash),
                 current_input());
    slot->stats.cases++; // run_case counts only those that it finishes.
  }
  slot->activity.runner = RUNNER_PLANFUZZ;
  board_mark_lethal(board, slot);
  damage += crash->kind == CRASH_ASSERTION ? ASSERTION_DAMAGE : SIGNAL_DAMAGE;
  if (crash->kind != CRASH_MEMORY && damage < DAMAGE_LIMIT)
    siglongjmp(next_input, 1);
  slot->busy = false;
  _exit(EXIT_RESTART);
}

// For bench/replay.c. Each piece of SQL ends in a NUL, and an empty one starts a case.
static void trace(const char *sql, void *unused) {
  if (trace_file)
    fwrite(sql, 1, strlen(sql) + 1, trace_file);
}

static void record_edges(void) {
  EdgeMap map = edge_map();
  size_t count = board->edge_count = map.size < MAX_EDGES ? map.size : MAX_EDGES;
  for (size_t i = 0; i < count / sizeof(uint64_t); i++) {
    uint64_t word = 0;
    memcpy(&word, map.bytes + i * sizeof word, sizeof word);
    // Writing only what is new keeps the workers from fighting over cache lines.
    if (word & ~board->reached[i])
      __atomic_fetch_or(&board->reached[i], word, __ATOMIC_RELAXED);
  }
}

// Returns whether the input may keep its coverage. One that shows a bug, new or old, may not.
static bool run_input(void) {
  if (sigsetjmp(next_input, 0))
    return false;
  const Case *script =
      case_from_fuzz_input(&arena, slot->input, slot->input_size, engine_dialect(options.engine));
  uint64_t inherited = slot->stats.inherited;
  const Finding *finding = script ? run_case(&arena, &options, script, NULL) : NULL;
  feedback_settle();
  if (is_exploring)
    record_edges();
  if (finding)
    report_finding(&arena, &options, finding);
  return !finding && slot->stats.inherited == inherited;
}

// AFL++ forks the process that runs inputs, and a fork forgets this setting.
static void die_with_parent(void) {
  static pid_t guarded;
  if (guarded != getpid())
    prctl(PR_SET_PDEATHSIG, SIGKILL);
  guarded = getpid();
}

static void try_input(const uint8_t *data, size_t size) {
  memcpy(slot->input, data, size);
  slot->input_size = size;
  if (is_exploring && ((slot->is_loading && slot->skips_corpus) || board_is_lethal(board, slot)))
    return;
  arena_reset(&arena);
  trace("", NULL);
  slot->busy = true;
  bool earned = run_input();
  slot->busy = false;
  reports_remember(current_input());
  if (trace_file)
    fflush(trace_file);
  if (!earned || board->feedback == FEEDBACK_NONE)
    feedback_discard();
  else
    feedback_forget_if_stale();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  die_with_parent();
  if (slot->stats.cases >= slot->case_limit)
    _exit(EXIT_SUCCESS);
  slot->inputs++;
  // AFL++ mutates in a process of its own.
  slot->is_loading = is_exploring && !edge_map_is_afls() && !feedback_has_mutated();
  if (size > 0 && size <= MAX_FUZZ_INPUT_BYTES)
    try_input(data, size);
  feedback_show_life();
  return 0;
}

// ---- Modes ----

static void load_second_engine(const char *path) {
  const char *error = NULL;
  if (!(options.reference = engine_load(path, &error)))
    errx(EXIT_FAILURE, "%s", error);
  engine_make_second(options.reference);
  options.base = board->second_is_base ? options.reference : NULL;
}

static void join_campaign(void) {
  const char *path = getenv("PLANFUZZ_BOARD");
  const char *index = getenv("PLANFUZZ_SLOT");
  if (!path || !index || !(board = (Board *)map_file(path, O_RDWR).data))
    errx(EXIT_FAILURE, "only 'planfuzz run' starts workers; see 'planfuzz target' instead");
  int slot_index = (int)strtol(index, NULL, 10);
  slot = &board->slots[slot_index];
  reports_start(board, slot_index);
  engines_report_to(&slot->activity);
  options = (SessionOptions){.engine = engine_linked(),
                             .oracles = board->oracles,
                             .budget = FUZZING_BUDGET,
                             .stats = &slot->stats,
                             .on_probing = feedback_pause_for_probes};
  const char *second = build_is_sanitized() ? board->sanitized_second : board->second;
  if (*second)
    load_second_engine(second);
  feedback_set_level(board->feedback);
  crash_watch(on_crash);
}

static void replay(char **paths) {
  for (; *paths; paths++) {
    Bytes input = map_file(*paths, O_RDONLY);
    LLVMFuzzerTestOneInput(input.data, input.size);
    unmap_file(input);
  }
}

static void start_tracing(const char *path) {
  if (!(trace_file = fopen(path, "abe")))
    err(EXIT_FAILURE, "cannot write %s", path);
  options.trace = trace;
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  char **arguments = *argv + 1;
  if (*argc == 3 && strcmp(arguments[0], "--triage") == 0)
    _exit(crash_triage_serve(arguments[1]));
  join_campaign();
  is_exploring = *argc < 2 || strcmp(arguments[0], "--replay") != 0;
  const char *trace_path = getenv("PLANFUZZ_TRACE");
  if (is_exploring && trace_path)
    start_tracing(trace_path);
  if (is_exploring)
    return 0;
  replay(arguments + 1);
  // Not _exit, so that a build for llvm-cov writes its profile.
  exit(EXIT_SUCCESS);
}
