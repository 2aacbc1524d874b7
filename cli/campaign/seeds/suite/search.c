#include "cli/campaign/seeds/suite/search.h"

#include "cli/campaign/seeds/suite/extract.h"
#include "cli/campaign/seeds/suite/shortlist.h"
#include "cli/campaign/seeds/suite/test_index.h"
#include "cli/system/child.h"
#include "engines/engine_kind.h"
#include "grammar/syntax/print.h"
#include "harness/driver/database.h"
#include "harness/isolate/confine.h"

#include <sys/mman.h>

enum { MOST_SEEDS = 150, HANG_SECONDS_IN_A_TEST = 1, MEMORY_BYTES = 8 << 20 };

// Of the budget, what may have gone when a file is begun. With a full index a search therefore ends
// early, and until then it has time to add to it.
static const double SHARE_FOR_PROSPECT[PROSPECT_COUNT] = {[PROSPECT_TOUCHED] = 0.35,
                                                          [PROSPECT_NEAR] = 0.5,
                                                          [PROSPECT_UNKNOWN] = 0.7,
                                                          [PROSPECT_FAR] = 0.1};
// What is set aside for making seeds, however much the files have taken.
static const double SHARE_FOR_SEEDS = 0.3;

static const double LONGEST_FILE_S = 0.06;
static const double LONGEST_TOUCHED_FILE_S = 0.4;
static const double RESTART_S = 0.02;
// For a meter that cannot read the clock.
static const double LOOKING_AT_AN_EDGE_S = 3e-9;
static const double INDEXING_A_FILE_S = 400e-6;

// In shared memory, so that a new trial can go on where one has died.
typedef struct {
  Meter meter;
  // In the list of files or of picks: the first that has not been begun.
  size_t next;
  size_t files_run;
  // What is running.
  size_t file;
  size_t line;
} Headway;

typedef struct {
  SuiteSearch given;
  Arena *arena;
  Headway *headway;
  Shortlist *shortlist;
  KeyedEdges keyed_edges;
  Picks picks;
  SuiteYield yield;
} Search;

// ---- In a trial ----

// SQL alone cannot reach a real file, but an extension's functions and tables can.
static bool begin_trial(TrialChild *child) {
  const Search *search = child->context;
  child->options.budget = EXPLORING_BUDGET;
  child->options.budget.memory_bytes = MEMORY_BYTES;
  // It is never closed, and so holds the extensions, which could not be loaded again.
  database_open(child->options.engine, child->options.budget, NULL);
  meter_start(&search->headway->meter);
  return confine_process();
}

static bool has_spent(const Search *search, double share) {
  return search->headway->meter.spent_s >= share * search->given.budget_s;
}

static TestStatements read_file(Arena *arena, const Search *search, size_t number) {
  const TestFile *file = search->given.files[number].file;
  search->headway->file = number;
  search->headway->line = 1;
  TestStatements statements = engine_kind()->suite->read(arena, file->text);
  meter_charge_reading(&search->headway->meter, file->length);
  return statements;
}

// ---- Running the files ----

// One file on its way through the engine.
typedef struct {
  const Search *search;
  const SessionOptions *options;
  Arena scratch;
  Database *database;
  EngineEdges edges;
  // For each edge, whether the file has taken it, as far as that is no longer in its counter.
  uint8_t *taken;
} FileRun;

static void observe(FileRun *run, const TestRun *statement) {
  Shortlist *shortlist = run->search->shortlist;
  shortlist_observe(shortlist, &run->scratch, statement, run->edges.counters, run->taken);
  meter_charge(&run->search->headway->meter,
               LOOKING_AT_AN_EDGE_S * (double)shortlist_count_edges(shortlist));
}

static void start_database(FileRun *run) {
  if (run->database)
    database_close(run->database);
  run->database = database_open(run->options->engine, run->options->budget, NULL);
  observe(run, NULL);
}

static void run_statement(FileRun *run, const TestStatement *statement, TestPlace place) {
  const TestFile *file = run->search->given.files[place.file].file;
  Headway *headway = run->search->headway;
  size_t line = headway->line = statement->line;
  arena_reset(&run->scratch);
  if (statement->starts_database)
    start_database(run);
  const char *sql = print_statement(&run->scratch, statement->tree);
  bool is_query = statement->tree->verb == VERB__SELECT;
  Answer answer =
      database_run(run->database, &run->scratch, sql,
                   &(RunOptions){.most_steps = is_query ? run->options->budget.query_steps : 0});
  meter_charge_statement(&headway->meter, sql, &answer);
  observe(run, &(TestRun){place, statement->tree, &answer,
                          line >= file->first_touched && line <= file->last_touched});
}

// The message is the file's number, and then its keys.
static void send_lines_run(const TrialChild *child, FileRun *run, uint32_t number) {
  for (size_t i = 0; i < run->edges.count; i++)
    run->taken[i] |= run->edges.counters[i];
  LineKeys keys = keys_reached(&run->scratch, run->search->keyed_edges, run->taken);
  Text message = {.arena = &run->scratch};
  text_add_bytes(&message, &number, sizeof number);
  text_add_bytes(&message, keys.items, keys.n_items * sizeof(LineKey));
  job_send(child->job, message.bytes, message.length);
  meter_charge(&run->search->headway->meter, INDEXING_A_FILE_S);
}

static void run_file(const TrialChild *child, uint32_t number) {
  const Search *search = child->context;
  const Meter *meter = &search->headway->meter;
  Arena arena = {0};
  TestStatements statements = read_file(&arena, search, number);
  bool is_touched = search->given.files[number].prospect == PROSPECT_TOUCHED;
  double end_s = meter->spent_s + (is_touched ? LONGEST_TOUCHED_FILE_S : LONGEST_FILE_S);
  FileRun run = {search, &child->options, .edges = engine_edges(child->options.engine)};
  run.taken = NEW_ARRAY(&arena, uint8_t, run.edges.count);
  memset(run.edges.counters, 0, run.edges.count);
  // Even a file without SQL then has some lines, which tells it from one that is not in the index.
  start_database(&run);
  for (uint32_t i = 0; i < statements.n_items && meter->spent_s < end_s; i++)
    run_statement(&run, &statements.items[i], (TestPlace){number, i});
  database_close(run.database);
  send_lines_run(child, &run, number);
  arena_free(&run.scratch);
  arena_free(&arena);
}

static TrialResult run_files(TrialChild *child) {
  const Search *search = child->context;
  Headway *headway = search->headway;
  if (!begin_trial(child))
    return TRIAL_CANNOT_RUN;
  while (headway->next < search->given.n_files) {
    size_t number = headway->next++;
    if (has_spent(search, SHARE_FOR_PROSPECT[search->given.files[number].prospect]))
      continue;
    headway->files_run++;
    run_file(child, (uint32_t)number);
  }
  return TRIAL_PASSES;
}

// ---- Making the seeds ----

// The first of the file's picks from that statement on, or NULL.
static const Pick *next_pick(Picks picks, TestPlace from) {
  const Pick *next = NULL;
  FOR_EACH(pick, picks.items, picks.n_items) {
    if (pick->place.file == from.file && pick->place.statement >= from.statement &&
        (!next || pick->place.statement < next->place.statement))
      next = pick;
  }
  return next;
}

static void extract_from_file(const TrialChild *child, uint32_t number) {
  const Search *search = child->context;
  Arena arena = {0};
  const TestStatement *statements = read_file(&arena, search, number).items;
  Replay replay = {0};
  TestPlace done = {number, 0};
  for (const Pick *pick;
       !has_spent(search, SHARE_FOR_SEEDS) && (pick = next_pick(search->picks, done));) {
    uint32_t wanted = pick->place.statement, first = wanted;
    while (first > done.statement && !statements[first].starts_database)
      first--;
    if (statements[first].starts_database) {
      replay_close(&replay);
      replay = replay_open(&arena, &child->options, &search->headway->meter);
    }
    search->headway->line = statements[wanted].line;
    for (uint32_t i = first; i < wanted; i++)
      replay_pass(&replay, statements[i].tree);
    const Case *seed = replay_extract(&replay, statements[wanted].tree, pick->counter);
    Bytes packed = seed ? case_pack(&arena, seed) : (Bytes){0};
    if (seed)
      job_send(child->job, packed.data, packed.size);
    done.statement = wanted + 1;
  }
  replay_close(&replay);
  arena_free(&arena);
}

// Files take their turns in the order of their best picks.
static TrialResult extract_seeds(TrialChild *child) {
  const Search *search = child->context;
  Headway *headway = search->headway;
  if (!begin_trial(child))
    return TRIAL_CANNOT_RUN;
  while (headway->next < search->picks.n_items && !has_spent(search, SHARE_FOR_SEEDS)) {
    Picks earlier = {search->picks.items, headway->next};
    uint32_t file = search->picks.items[headway->next++].place.file;
    if (!next_pick(earlier, (TestPlace){file, 0}))
      extract_from_file(child, file);
  }
  return TRIAL_PASSES;
}

// ---- In the campaign ----

static void save_lines_run(Bytes message, void *context) {
  const Search *search = context;
  const uint32_t *words = (const uint32_t *)message.data;
  size_t count = message.size / sizeof *words;
  if (count && words[0] < search->given.n_files)
    test_index_save(search->given.files[words[0]].file, (LineKeys){words + 1, count - 1});
}

static void keep_seed(Bytes message, void *context) {
  Search *search = context;
  PUSH(search->arena, &search->yield.seeds, items,
       ((Bytes){arena_copy(search->arena, message.data, message.size), message.size}));
}

// Starts one trial after another, until one gets to the end of its list or gets nowhere.
static void run_trials(Search *search, TrialBody *body, TrialListener *listen) {
  Arena *arena = search->arena;
  Headway *headway = search->headway;
  Rig alone = rig_of(*search->given.engine, 0);
  *headway = (Headway){{search->given.reads_clock}};
  for (;;) {
    size_t begun = headway->next;
    TrialEnd end =
        trial_run(arena, (Trial){&alone, NODE(arena, case), .body = body, .listen = listen,
                                 .context = search, .hang_s = HANG_SECONDS_IN_A_TEST});
    search->yield.was_refused |= end.result == TRIAL_CANNOT_RUN;
    if (!trial_was_cut_short(end) || headway->next == begun || is_interrupted())
      return;
    headway->meter.spent_s += end.result == TRIAL_HANGS ? HANG_SECONDS_IN_A_TEST : RESTART_S;
    PUSH(arena, &search->yield.deaths, items,
         arena_format(arena, "%s:%zu: %s", search->given.files[headway->file].file->path,
                      headway->line, end.cause));
  }
}

SuiteYield suite_search(Arena *arena, SuiteSearch given) {
  Search search = {given, arena, shared_memory(sizeof(Headway)), shortlist_open(given.change->aim)};
  if (shortlist_count_edges(search.shortlist)) {
    search.keyed_edges = keyed_edges(arena, given.change);
    run_trials(&search, run_files, save_lines_run);
    search.yield.files_run = search.headway->files_run;
    search.picks = shortlist_pick(search.shortlist, arena, MOST_SEEDS);
    run_trials(&search, extract_seeds, keep_seed);
  }
  shortlist_close(search.shortlist);
  munmap(search.headway, sizeof(Headway));
  return search.yield;
}
