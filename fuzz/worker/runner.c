#include "fuzz/worker/runner.h"

#include "engines/engine_kind.h"
#include "fuzz/directed/directed.h"
#include "fuzz/feedback/feedback.h"
#include "fuzz/worker/crash_title.h"
#include "grammar/bind/repair.h"
#include "harness/driver/driver.h"
#include "harness/isolate/process.h"
#include "harness/protocol/case_log.h"
#include "harness/protocol/mapped_file.h"
#include "harness/triage/finding.h"
#include "harness/triage/inherited.h"
#include "harness/triage/sign.h"

#include <err.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

// Starting again means loading the whole corpus, so a worker outlives its engine's crashes. Each
// leaks a session, and after a signal the heap may be damaged too.
enum { DAMAGE_LIMIT = 1000, ASSERTION_DAMAGE = 1, DRIVER_DAMAGE = 10, SIGNAL_DAMAGE = 20 };

static Arena arena;
static SessionOptions options;
static Board *board;
static WorkerSlot *slot;
static bool shares_edges;
static sigjmp_buf next_input;
static int damage;
static FILE *trace_file;
static FILE *case_log;
static const Case *fresh_case;

// ---- Reports, which go in the campaign's inbox ----

enum {
  // They make a report large, and nearly always needlessly, so only a bucket's first few get them.
  // Under a base, reports are rare, and any that does not come back costs the run its verdict.
  REPORTS_WITH_HISTORY = 2,
  REPORTS_WITH_HISTORY_UNDER_A_BASE = 16,
  COUNTED_BUCKETS = 4096,
};

// The finding that is being put into a bucket, for a crash handler to report.
static Bytes unreported;

// Atomic, and without allocating, so that a crash handler can call it.
static void report_bytes(ReportKind kind, uint64_t bucket, Bytes bytes) {
  char path[2 * PATH_MAX];
  snprintf(path, sizeof path, "%s/" REPORT_NAME, board->inbox, report_kind_name(kind), bucket,
           (int)(slot - board->slots), slot->inputs);
  if (!save_file(path, bytes)) {
    warn("cannot write %s", path);
    slot->busy = false; // The input is not to blame.
    _exit(EXIT_FAILURE);
  }
}

static bool is_among_first(uint64_t bucket) {
  static uint8_t counts[COUNTED_BUCKETS];
  uint8_t *count = &counts[(bucket >> 32) % COUNTED_BUCKETS];
  bool is_early =
      *count < (board->second_is_base ? REPORTS_WITH_HISTORY_UNDER_A_BASE : REPORTS_WITH_HISTORY);
  *count += is_early;
  return is_early;
}

// Puts it into a bucket, or reports it as a fix.
static void report_finding(const Finding *finding) {
  double start_s = own_cpu_seconds();
  unreported = case_pack(&arena, finding->script);
  feedback_pause(true);
  const Finding *fixed = bug_that_was_fixed(&arena, &options, finding);
  if (fixed) {
    SessionOptions of_base = options_for_base(&options);
    report_bytes(REPORT_FIXED, finding_bucket(&arena, &of_base, fixed), unreported);
  } else {
    uint64_t bucket = finding_bucket(&arena, &options, finding);
    unreported =
        case_pack(&arena, board_with_history(&arena, board, slot, finding->script,
                                             is_among_first(bucket) ? REMEMBERED_INPUTS : 0));
    report_bytes(REPORT_MISMATCH, bucket, unreported);
  }
  feedback_pause(false);
  unreported.size = 0;
  slot->bucket_s += own_cpu_seconds() - start_s;
}

// ---- Crashes ----

// It allocates nothing, for the sake of crash handlers.
static Bytes current_input(void) {
  if (!slot->input.size)
    slot->input.size = case__pack(fresh_case, slot->input.bytes);
  return (Bytes){slot->input.bytes, slot->input.size};
}

// A bug of planfuzz's own, or a heap that the engine damaged. The campaign keeps the latest
// inputs, and shows the log.
static _Noreturn void die_outside_engine(const Crash *crash) {
  warnx("%s", crash_title(&(Arena){0}, crash));
  stack_print(&crash->stack);
  _exit(EXIT_FAILURE);
}

static void on_crash(const Crash *crash) {
  if (!slot->busy)
    die_outside_engine(crash);
  bool is_second = slot->activity.runner == RUNNER_SECOND_ENGINE;
  if (crash->kind == CRASH_UNDEFINED) {
    if (!is_second)
      report_bytes(REPORT_CRASH, crash_bucket(crash), current_input());
    return;
  }
  if (unreported.size) {
    report_bytes(REPORT_MISMATCH, crash_bucket(crash), unreported);
    unreported.size = 0;
  } else if (slot->activity.runner == RUNNER_PLANFUZZ) {
    die_outside_engine(crash);
  } else {
    report_bytes(is_second ? REPORT_BASE_CRASH : REPORT_CRASH, crash_bucket(crash),
                 current_input());
    slot->stats.cases++; // run_case counts only those that it finishes.
  }
  slot->activity.runner = RUNNER_PLANFUZZ;
  current_input();
  board_mark_lethal(board, slot);
  if (crash->kind == CRASH_SIGNAL)
    worker_input_copy(&slot->survived, &slot->input);
  damage += crash->kind == CRASH_ASSERTION ? ASSERTION_DAMAGE : SIGNAL_DAMAGE;
  if (crash->kind != CRASH_MEMORY && damage < DAMAGE_LIMIT)
    siglongjmp(next_input, 1);
  slot->busy = false;
  _exit(EXIT_RESTART);
}

// The jump leaves a session behind, with its databases in the judge and in the second engine.
static void on_driver_crash(const char *title, const char *report) {
  Crash crash = {CRASH_ASSERTION};
  snprintf(crash.what, sizeof crash.what, "%.*s", (int)telling_length(title), title);
  damage += DRIVER_DAMAGE;
  on_crash(&crash);
}

// ---- Running ----

// For bench/replay.c. Each piece of SQL ends in a NUL, and an empty one starts a case.
static void trace(const char *sql, void *unused) {
  fwrite(sql, 1, strlen(sql) + 1, trace_file);
}

static void log_case(const Case *script) {
  Bytes packed = case_pack(&arena, script);
  fwrite(&(LoggedCase){own_cpu_seconds(), packed.size}, sizeof(LoggedCase), 1, case_log);
  fwrite(packed.data, 1, packed.size, case_log);
  fflush(case_log);
}

// A debug build takes steps of its own, so only explorers look.
static double slowdown_ratio(void) {
  enum { ENOUGH_SLOWDOWNS = 8 };
  bool wants_more = board->slowdowns_fail || board->slowdowns_reported < ENOUGH_SLOWDOWNS;
  return shares_edges && wants_more ? board->slowdown_ratio : 0;
}

// Without a tree, it is unpacked from the slot.
static bool run_guarded(const Case *tree) {
  if (sigsetjmp(next_input, 0))
    return false;
  const Case *script = tree ? tree
                            : case_from_fuzz_input(&arena, slot->input.bytes, slot->input.size,
                                                   engine_dialect(options.engine));
  uint64_t inherited = slot->stats.inherited;
  options.slowdown_ratio = slowdown_ratio();
  SessionOptions for_case = directed_begin_case(options);
  const Finding *finding = script ? run_case(&arena, &for_case, script, NULL) : NULL;
  directed_end_case(finding != NULL);
  feedback_settle();
  if (case_log && script)
    log_case(finding ? finding->script : script);
  // One that is to start again may be of a build whose edges no longer count.
  if (shares_edges && !slot->must_restart)
    board_add_edges(board, edge_map().data, edge_map().size);
  if (finding && is_slowdown(finding))
    __atomic_fetch_add(&board->slowdowns_reported, 1, __ATOMIC_RELAXED);
  if (finding)
    report_finding(finding);
  return !finding && slot->stats.inherited == inherited;
}

static bool run_from_slot(const Case *tree) {
  arena_reset(&arena);
  if (trace_file)
    trace("", NULL);
  slot->busy = true;
  bool has_earned = run_guarded(tree);
  slot->busy = false;
  board_remember_input(slot);
  directed_after_case();
  if (!has_earned)
    feedback_discard();
  return has_earned;
}

static bool put_in_slot(Bytes input) {
  if (input.size == 0 || input.size > MAX_FUZZ_INPUT_BYTES)
    return false;
  memcpy(slot->input.bytes, input.data, slot->input.size = input.size);
  return true;
}

bool runner_run_tree(const Case *script, Bytes packed) {
  return put_in_slot(packed) && run_from_slot(script);
}

bool runner_run_fresh(const Case *script, uint64_t seed) {
  slot->input.size = 0;
  slot->input.fresh_seed = seed;
  return run_from_slot(fresh_case = script);
}

bool runner_run_bytes(Bytes input) {
  return put_in_slot(input) && !(shares_edges && board_is_lethal(board, slot)) &&
         run_from_slot(NULL);
}

// AFL++ forks the process that runs inputs, and a fork forgets this setting.
static void die_with_parent(void) {
  static pid_t guarded;
  if (guarded != getpid())
    prctl(PR_SET_PDEATHSIG, SIGKILL);
  guarded = getpid();
}

void runner_begin_input(void) {
  die_with_parent();
  if (slot->stats.cases >= slot->case_limit)
    _exit(trace_file && fflush(trace_file) != 0 ? EXIT_FAILURE : EXIT_SUCCESS);
  if (slot->must_restart)
    _exit(EXIT_RESTART);
  slot->inputs++;
}

// ---- Joining ----

static void load_second_engine(const char *path) {
  const char *error = NULL;
  if (!(options.reference = engine_kind()->load(path, &error)))
    errx(EXIT_FAILURE, "%s", error);
  engine_make_second(options.reference);
  options.base = board->second_is_base ? options.reference : NULL;
}

// NULL if the variable names no file.
static FILE *log_named_by(const char *variable) {
  const char *path = getenv(variable);
  FILE *file = path ? fopen(path, "abe") : NULL;
  if (path && !file)
    err(EXIT_FAILURE, "cannot write %s", path);
  return file;
}

static void start_logs(void) {
  static char buffer[1 << 20];
  case_log = log_named_by("PLANFUZZ_CASE_LOG");
  if (!(trace_file = log_named_by("PLANFUZZ_TRACE")))
    return;
  setvbuf(trace_file, buffer, _IOFBF, sizeof buffer);
  options.trace = trace;
}

void runner_join_campaign(Board *campaign_board, WorkerSlot *own_slot, bool is_explorer) {
  board = campaign_board;
  slot = own_slot;
  shares_edges = is_explorer;
  engines_report_to(&slot->activity);
  options = (SessionOptions){.engine = engine_linked(),
                             .oracles = board->oracles,
                             .budget = EXPLORING_BUDGET,
                             .stats = &slot->stats,
                             .on_probing = feedback_pause};
  const char *second =
      build_is_sanitized() || !is_explorer ? board->sanitized_second : board->second;
  if (*second)
    load_second_engine(second);
  if (is_explorer && board->aim.is_set)
    directed_start(&board->aim, options.base);
  if (is_explorer)
    start_logs();
  crash_watch(on_crash);
  engines_tell_of_crashes(on_driver_crash);
}
