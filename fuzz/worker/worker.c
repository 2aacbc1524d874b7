// A campaign's worker: the fuzz target that reports what it finds (harness/protocol/board.h) and
// carries on.
//
//   worker FUZZER-ARGUMENTS                    explores, under libFuzzer or AFL++
//   worker --replay FILE...                    runs each input once
//   worker --triage DIR BUCKET ORACLES SCRIPT  reduces the crash in DIR/case.pb (see `triage`)
#include "fuzz/libfuzzer.h"
#include "fuzz/worker/crash.h"
#include "fuzz/worker/crash_triage.h"
#include "grammar/bind/repair.h"
#include "harness/protocol/board.h"
#include "harness/triage/signature.h"

#include <err.h>
#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// Starting again means loading the whole corpus, so a worker outlives its engine's crashes. Each
// leaks a session, and after a signal the heap may be damaged too.
enum { DAMAGE_LIMIT = 1000, ASSERTION_DAMAGE = 1, SIGNAL_DAMAGE = 20 };

// Only one of the two kinds of coverage map exists, and ASan may not.
__attribute__((weak)) extern uint8_t __start___sancov_cntrs[], __stop___sancov_cntrs[];
__attribute__((weak)) extern uint8_t *__afl_area_ptr;
__attribute__((weak)) extern uint32_t __afl_final_loc;
__attribute__((weak)) void __asan_init(void);

static Arena arena;
static SessionOptions options;
static Board *board;
static WorkerSlot *slot;
static int slot_index;
static bool is_exploring;
static sigjmp_buf next_input;
static int damage;
// The input's mismatch, until it is in the inbox.
static Bytes unreported;
static FILE *trace_file;

// Given the edges' addresses, libFuzzer walks them all for each input that it keeps, for the sake
// of a figure that no worker prints. So the linker sends them here instead.
void withhold_edge_addresses(void) __asm__("__wrap___sanitizer_cov_pcs_init");
void withhold_edge_addresses(void) {
}

// ---- Files ----

// An empty file has no data. Nor has one that libFuzzer has since replaced by a smaller input.
static Bytes map_file(const char *path, int access) {
  int file = open(path, access);
  struct stat status;
  if (file < 0 || fstat(file, &status) != 0)
    return (Bytes){0};
  void *data = mmap(NULL, (size_t)status.st_size,
                    access == O_RDWR ? PROT_READ | PROT_WRITE : PROT_READ, MAP_SHARED, file, 0);
  close(file);
  return data == MAP_FAILED ? (Bytes){0} : (Bytes){data, (size_t)status.st_size};
}

// Atomic, and without allocating, since crash handlers call it.
static void save(const char *folder, const char *name, const void *data, size_t size) {
  char draft[2 * PATH_MAX];
  char path[2 * PATH_MAX];
  snprintf(draft, sizeof draft, "%s/.draft-%d", folder, slot_index);
  snprintf(path, sizeof path, "%s/%s", folder, name);
  int file = open(draft, O_WRONLY | O_CREAT | O_TRUNC, 0666);
  ssize_t written = 0;
  for (size_t done = 0; file >= 0 && written >= 0 && done < size; done += (size_t)written)
    written = write(file, (const char *)data + done, size - done);
  if (file < 0 || written < 0 || close(file) != 0 || rename(draft, path) != 0) {
    warn("cannot write %s", path);
    if (slot)
      slot->busy = false; // The input is not to blame.
    _exit(EXIT_FAILURE);
  }
}

static void report(const char *kind, uint64_t bucket, const void *data, size_t size) {
  char name[NAME_MAX];
  snprintf(name, sizeof name, INBOX_NAME, kind, bucket, slot_index, slot->inputs);
  save(board->inbox, name, data, size);
}

// ---- Running inputs ----

static void on_crash(const Crash *crash) {
  if (!slot->busy) {
    // A fault of planfuzz's own, or a heap that the engine damaged. The campaign shows the log.
    warnx("%s", crash_title(&(Arena){0}, crash));
    _exit(EXIT_FAILURE);
  }
  if (!unreported.size)
    report("crash", crash_bucket(crash), slot->input, slot->input_size);
  if (crash->kind == CRASH_UNDEFINED)
    return;
  if (unreported.size)
    report("mismatch", crash_bucket(crash), unreported.data, unreported.size);
  else
    slot->stats.cases++; // run_case counts only those that it finishes.
  board_mark_lethal(board, slot);
  damage += crash->kind == CRASH_ASSERTION ? ASSERTION_DAMAGE : SIGNAL_DAMAGE;
  if (crash->kind != CRASH_MEMORY && damage < DAMAGE_LIMIT)
    siglongjmp(next_input, 1);
  slot->busy = false;
  _exit(EXIT_RESTART);
}

// For bench/replay.c. Each piece of SQL ends in a NUL, and an empty one starts a case.
static void trace(const char *sql) {
  if (trace_file)
    fwrite(sql, 1, strlen(sql) + 1, trace_file);
}

static void on_sql(const char *sql, void *context) {
  slot->heartbeat++;
  trace(sql);
}

static void record_edges(void) {
  const uint8_t *counters = &__afl_area_ptr ? __afl_area_ptr : __start___sancov_cntrs;
  size_t count =
      &__afl_area_ptr ? __afl_final_loc : (size_t)(__stop___sancov_cntrs - __start___sancov_cntrs);
  board->edge_count = count = count < MAX_EDGES ? count : MAX_EDGES;
  for (size_t i = 0; i < count / sizeof(uint64_t); i++) {
    uint64_t word = 0;
    memcpy(&word, counters + i * sizeof word, sizeof word);
    // Writing only what is new keeps the workers from fighting over cache lines.
    if (word & ~board->reached[i])
      __atomic_fetch_or(&board->reached[i], word, __ATOMIC_RELAXED);
  }
}

static uint64_t cpu_nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static void report_mismatch(const Finding *finding) {
  uint64_t start = cpu_nanoseconds();
  SessionOptions uncounted = options;
  uncounted.stats = NULL;
  unreported = case_pack(&arena, finding->script);
  report("mismatch", finding_bucket(&arena, &uncounted, finding), unreported.data, unreported.size);
  unreported.size = 0;
  slot->bucket_nanoseconds += cpu_nanoseconds() - start;
}

// Returns whether the input may keep its coverage.
static bool run_input(void) {
  if (sigsetjmp(next_input, 0))
    return false;
  const Case *script =
      case_from_fuzz_input(&arena, slot->input, slot->input_size, engine_dialect(options.engine));
  const Finding *finding = script ? run_case(&arena, &options, script, NULL) : NULL;
  if (is_exploring)
    record_edges();
  if (finding)
    report_mismatch(finding);
  return !finding;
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
  if (is_exploring && (slot->inputs <= slot->last_skipped || board_is_lethal(board, slot)))
    return;
  arena_reset(&arena);
  unreported.size = 0;
  trace("");
  slot->busy = true;
  bool earned = run_input();
  slot->busy = false;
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
  if (size > 0 && size <= MAX_FUZZ_INPUT_BYTES)
    try_input(data, size);
  feedback_show_life();
  return 0;
}

// ---- Modes ----

static void join_campaign(void) {
  const char *path = getenv("PLANFUZZ_BOARD");
  const char *index = getenv("PLANFUZZ_SLOT");
  if (!path || !index || !(board = (Board *)map_file(path, O_RDWR).data))
    errx(EXIT_FAILURE, "only 'planfuzz run' starts workers; see 'planfuzz target' instead");
  slot_index = (int)strtol(index, NULL, 10);
  slot = &board->slots[slot_index];
  options.oracles = board->oracles;
  options.stats = &slot->stats;
  options.trace = on_sql;
  const char *error = NULL;
  if (*board->reference && !(options.reference = engine_load(board->reference, &error)))
    errx(EXIT_FAILURE, "%s", error);
  feedback_set_level(board->feedback);
  crash_watch(on_crash);
}

static void replay(char **paths) {
  for (; *paths; paths++) {
    Bytes input = map_file(*paths, O_RDONLY);
    LLVMFuzzerTestOneInput(input.data, input.size);
    if (input.data)
      munmap(input.data, input.size);
  }
}

// Replaces DIR/case.pb by the reduced case, and adds DIR/repro.sql and DIR/title. The title's
// first line is the finding's kind. SCRIPT is 1 for a user's script, which gets every variant.
static int triage(const char *folder, uint64_t bucket, OracleSet oracles, bool is_script) {
  Bytes input = map_file(arena_format(&arena, "%s/case.pb", folder), O_RDONLY);
  const Case *script = case_unpack(&arena, input.data, input.size);
  options.oracles = oracles & ~(1U << ORACLE_ID__REFERENCE);
  options.every_variant = is_script;
  options.budget = is_script ? SCRIPT_BUDGET : FUZZING_BUDGET;
  int hang_seconds = __asan_init ? SANITIZED_HANG_SECONDS : HANG_SECONDS;
  const ReducedCrash *crash =
      script ? crash_reduce(&arena, &options, script, bucket, hang_seconds) : NULL;
  if (!crash)
    return EXIT_NO_CRASH;
  Bytes packed = case_pack(&arena, crash->script);
  save(folder, "case.pb", packed.data, packed.size);
  save(folder, "repro.sql", crash->sql, strlen(crash->sql));
  const char *title = arena_format(&arena, "%s\n%s", crash->kind, crash->title);
  save(folder, "title", title, strlen(title));
  return EXIT_SUCCESS;
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  char **arguments = *argv + 1;
  options = (SessionOptions){.engine = engine_linked(), .budget = FUZZING_BUDGET};
  if (*argc == 6 && strcmp(arguments[0], "--triage") == 0)
    _exit(triage(arguments[1], strtoull(arguments[2], NULL, 10),
                 (OracleSet)strtoul(arguments[3], NULL, 10), arguments[4][0] == '1'));
  join_campaign();
  is_exploring = *argc < 2 || strcmp(arguments[0], "--replay") != 0;
  if (is_exploring) {
    const char *path = getenv("PLANFUZZ_TRACE");
    if (path && !(trace_file = fopen(path, "abe")))
      err(EXIT_FAILURE, "cannot write %s", path);
    return 0;
  }
  replay(arguments + 1);
  // Not _exit, so that a build for llvm-cov writes its profile.
  exit(EXIT_SUCCESS);
}
