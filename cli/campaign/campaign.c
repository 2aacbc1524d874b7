// The supervisor's loop, and how it shares out the cores.
#include "cli/campaign/campaign.h"

#include "cli/campaign/reporting/progress.h"
#include "cli/campaign/reporting/summary.h"
#include "cli/campaign/scheduling/builds.h"
#include "cli/campaign/scheduling/explorers.h"
#include "cli/campaign/scheduling/sanitizers.h"
#include "cli/campaign/seeds/suite_seeds.h"
#include "cli/campaign/seeds/user_seeds.h"
#include "cli/campaign/triage/recheck.h"
#include "cli/campaign/triage/triage_queue.h"
#include "cli/campaign/triage/user_files.h"
#include "cli/change/conditions.h"
#include "cli/change/samples.h"
#include "cli/report/report.h"
#include "cli/system/child.h"
#include "cli/system/files.h"
#include "cli/system/flip_build.h"
#include "cli/system/private_folder.h"
#include "harness/isolate/process.h"

#include <math.h>
#include <signal.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/wait.h>

// Shares of all the cores' time. Triage's includes what the workers spend on buckets.
static const double TRIAGE_SHARE = 0.12;
static const double TRIAGE_SHARE_DESPITE_BUCKETS = 0.08;
// While reports wait that are probably new, more of them would be of little use.
static const double TRIAGE_SHARE_FOR_NEWS = 0.35;
// Of that, the most for crashes and hangs, which take seconds each and abound in old releases.
static const double CRASH_SHARE = 0.06;
// Locating a new cause takes ten times as long as reducing it, so that has a share of its own.
static const double LOCATING_SHARE = 0.3;

enum {
  TICK_MS = 50,
  // Of the cases, those that are built on what the user has given.
  PERCENT_ON_SCRIPTS = 33,
  PERCENT_ON_A_DATABASE = 80,
  CORPUS_SCAN_SECONDS = 2,
  SUMMARY_SECONDS = 5,
  // How long a run that has failed anyway goes on with triage once its time is up.
  LAST_TRIAGE_SECONDS = 15,
  // Of those, the ones in which it waits for the flip build.
  LAST_FLIP_BUILD_SECONDS = 10,
  // A repeatable run cannot throttle that by the clock, so it does so by count.
  CASES_PER_TRIAGE = 1000,
  MIN_TRIAGES = 10,
};

typedef struct {
  const Settings *settings;
  // Reset at every tick.
  Arena scratch;
  WorkerPool *pool;
  Builds builds;
  Explorers explorers;
  Sanitizers sanitizers;
  Results results;
  TriageQueue triage;
  Summary summary;
  Change change;
  // The child that lists the change's conditions, or 0.
  pid_t lister;
  Stats user_file_stats;
  Strings users_tables;
  size_t corpus_size;
  bool is_finishing;
  // The time spent fuzzing in this run, and the CPU time that had gone before it began.
  double elapsed_s;
  double setup_cpu_s;
  // Of the triage processes that had the earlier builds.
  double earlier_triage_cpu_s;
} Campaign;

// Seconds of fuzzing since the folder's first run began.
static double clock_of(const Campaign *campaign) {
  return summary_earlier_seconds(&campaign->summary) + campaign->elapsed_s;
}

static Figures figures_of(const Campaign *campaign) {
  const TriageQueue *triage = &campaign->triage;
  Figures figures = {
      campaign->settings,
      &campaign->results,
      workers_stats(campaign->explorers.workers, campaign->settings->jobs),
      workers_stats(campaign->sanitizers.workers, campaign->sanitizers.n_workers),
      .change = campaign->change.aim ? &campaign->change : NULL,
      .elapsed_s = campaign->elapsed_s,
      .cpu_s = cpu_seconds_so_far() + explorers_cpu_seconds(&campaign->explorers) +
               (triage->process.pid ? triage->cpu_s : 0) - campaign->setup_cpu_s -
               campaign->builds.cpu_s,
      .triage_cpu_s = campaign->earlier_triage_cpu_s + triage->cpu_s +
                      explorers_bucket_seconds(&campaign->explorers),
      .sanitizer_cpu_s = campaign->sanitizers.cpu_s,
      .edges = board_count_edges(campaign->pool->board),
      .edges_total = campaign->pool->board->edge_count,
      .corpus = campaign->corpus_size,
      .unsanitized = sanitizers_backlog(&campaign->sanitizers),
      .untriaged = backlog_load(&campaign->triage.backlog).waiting,
      .dropped = backlog_load(&campaign->triage.backlog).dropped,
      .has_made_inputs = campaign->explorers.has_made_inputs,
      .is_finishing = campaign->is_finishing,
  };
  figures.cases_run_again = figures.other_stats.cases;
  stats_add(&figures.other_stats, &campaign->user_file_stats);
  return figures;
}

static bool has_failed(const Campaign *campaign) {
  return findings_hit(&campaign->results.findings) > 0;
}

static bool should_stop(const Campaign *campaign) {
  return is_interrupted() || (campaign->settings->fails_fast && has_failed(campaign));
}

// ---- Setting up ----

static void name_second_engine(Board *board, const Settings *settings) {
  const char *library = settings->triage.rig.second.library;
  if (!library)
    return;
  snprintf(board->second, sizeof board->second, "%s", library);
  snprintf(board->sanitized_second, sizeof board->sanitized_second, "%s",
           settings->sanitized_second ? settings->sanitized_second : library);
}

static void fill_board(Board *board, const Settings *settings) {
  const Rig *rig = &settings->triage.rig;
  board->oracles = rig->oracles;
  board->dialect = rig->engine.dialect;
  board->vocabulary = *rig->engine.dialect.vocabulary;
  board->slowdown_ratio = rig->slowdown_ratio;
  board->slowdowns_fail = rig->slowdowns_fail;
  board->feedback = settings->feedback;
  board->focus = settings->focus;
  board->second_is_base = rig->second_is_base;
  name_second_engine(board, settings);
}

static void show_status(const char *status) {
  if (progress_is_due())
    progress_show_step(status);
}

// Only files that have been checked get this far, since the fuzzer would quietly mend a bad one.
static void seed_corpus(Arena *arena, Campaign *campaign, Seeds from) {
  const Settings *settings = campaign->settings;
  Board *board = campaign->pool->board;
  const char *corpus = campaign->explorers.corpus;
  const char *folder = path_join(arena, settings->out, ".state/user-seeds");
  show_status("taking a sample of the rows");
  UserSeeds user_seeds = user_seeds_write(arena, settings, from, folder);
  campaign->users_tables = user_seeds.tables;
  board->user_seeds.count = user_seeds.count;
  board->user_seed_percent = settings->database_file ? PERCENT_ON_A_DATABASE : PERCENT_ON_SCRIPTS;
  snprintf(board->user_seeds.path, sizeof board->user_seeds.path, "%s",
           path_absolute(arena, folder));
  // AFL++ cannot start from nothing.
  if (settings->uses_afl && folder_list(arena, corpus).n_items == 0)
    corpus_add(arena, corpus, case_pack(arena, board_fresh_case(arena, board, settings->seed)));
}

// That is part of the run's time.
static void seed_from_suite(Campaign *campaign) {
  if (!campaign->change.aim || should_stop(campaign))
    return;
  double start_s = seconds_now();
  suite_seeds_write(campaign->settings, &campaign->change, &campaign->pool->board->suite_seeds);
  campaign->elapsed_s += fmin(seconds_now() - start_s, campaign->settings->seconds / 2);
}

static Campaign *open_campaign(Arena *arena, const Settings *settings) {
  Campaign *campaign = NEW(arena, Campaign);
  campaign->settings = settings;
  campaign->summary = summary_open(arena, settings->out);
  campaign->results = results_open(arena, settings->out, settings->triage.folder);
  campaign->triage = (TriageQueue){
      settings, &campaign->results, backlog_open(arena, settings->out, clock_of(campaign)),
      summary_is_of_other_engines(&campaign->summary, &settings->triage.rig)};
  campaign->pool =
      worker_pool_open(arena, &campaign->scratch, path_join(arena, settings->out, ".state"),
                       campaign->triage.backlog.inbox, 2 * settings->jobs);
  fill_board(campaign->pool->board, settings);
  if (settings->aims && !only_catches_up(settings))
    campaign->change = change_aim(arena, &settings->triage.rig, &campaign->pool->board->aim);
  if (campaign->change.aim)
    campaign->lister = conditions_begin_listing(&campaign->change, &settings->triage.rig.engine,
                                                settings->counts_runs);
  campaign->explorers = explorers_open(arena, campaign->pool, settings);
  campaign->sanitizers =
      sanitizers_open(arena, campaign->pool, settings, campaign->explorers.corpus);
  campaign->setup_cpu_s = cpu_seconds_so_far();
  return campaign;
}

// SIGCHLD only cuts a tick short, so that no core stands idle.
static void on_child_end(int number) {
}

// ---- The loop ----

static bool is_awaited(const Campaign *campaign, pid_t pid) {
  return workers_include(campaign->explorers.workers, campaign->settings->jobs, pid) ||
         workers_include(campaign->sanitizers.workers, campaign->sanitizers.n_workers, pid) ||
         campaign->triage.process.pid == pid || builds_include(&campaign->builds, pid);
}

// Each crash leaves a symbolizer behind, and a night has thousands.
static void reap_orphans(const Campaign *campaign) {
  siginfo_t ended = {0};
  while (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid &&
         !is_awaited(campaign, ended.si_pid)) {
    waitpid(ended.si_pid, NULL, 0);
    ended.si_pid = 0;
  }
}

static void collect_reports(Campaign *campaign) {
  backlog_collect(&campaign->scratch, &campaign->triage.backlog, clock_of(campaign));
}

// Waits a little, and returns for how long. A long gap is a suspended machine, and not time spent.
static double tick(Campaign *campaign) {
  static double last;
  if (last == 0)
    last = seconds_now();
  else
    job_await(&campaign->triage.process, TICK_MS);
  double tick_s = fmin(seconds_now() - last, 2);
  last = seconds_now();
  arena_reset(&campaign->scratch);
  reap_orphans(campaign);
  collect_reports(campaign);
  if (progress_is_due()) {
    Figures figures = figures_of(campaign);
    progress_show(&campaign->scratch, &figures);
  }
  return tick_s;
}

static void scan_corpus(Campaign *campaign) {
  explorers_gather(&campaign->explorers);
  Strings names = folder_list(&campaign->scratch, campaign->explorers.corpus);
  campaign->corpus_size = names.n_items;
  sanitizers_notice(&campaign->sanitizers, names);
}

static bool is_due(double *next_s, double now_s, double period_s) {
  if (now_s < *next_s)
    return false;
  *next_s = now_s + period_s;
  return true;
}

// Until a run has failed, any report may be the one that it is for. So none may be dropped, and
// under a base, where few are left to triage, none should wait.
static Admission admission_while_fuzzing(const Campaign *campaign) {
  const Settings *settings = campaign->settings;
  const TriageQueue *queue = &campaign->triage;
  if (!has_failed(campaign) && (settings->fails_fast || settings->triage.rig.second_is_base ||
                                backlog_load(&queue->backlog).is_crowded))
    return ADMIT_ALL;
  double total_s = campaign->elapsed_s * (double)settings->jobs;
  double triage_s = queue->core_s - fmin(queue->locate_core_s, LOCATING_SHARE * total_s);
  double share = backlog_load(&queue->backlog).has_news ? TRIAGE_SHARE_FOR_NEWS : TRIAGE_SHARE;
  if (is_repeatable(settings) ||
      (triage_s > TRIAGE_SHARE_DESPITE_BUCKETS * total_s &&
       triage_s + explorers_bucket_seconds(&campaign->explorers) > share * total_s))
    return ADMIT_NONE;
  return queue->crash_core_s <= CRASH_SHARE * total_s ? ADMIT_ALL : ADMIT_MISMATCHES;
}

static void limit_flip_builds(const Campaign *campaign) {
  const Settings *settings = campaign->settings;
  if (!settings->counts_runs && !only_catches_up(settings))
    flip_builds_end_by(seconds_now() + settings->seconds - campaign->elapsed_s +
                       LAST_FLIP_BUILD_SECONDS);
}

// Triage must be idle, since it starts again with the new builds.
static void take_upgrades(Campaign *campaign) {
  Board *board = campaign->pool->board;
  for (UpgradeKind kind = 0; kind < UPGRADE_COUNT; kind++) {
    if (!builds_take(&campaign->builds, kind))
      continue;
    name_second_engine(board, campaign->settings);
    limit_flip_builds(campaign);
    job_server_stop(&campaign->triage.process);
    campaign->earlier_triage_cpu_s += campaign->triage.cpu_s;
    campaign->triage.cpu_s = 0;
    if (kind == SANITIZING) {
      sanitizers_change_build(&campaign->sanitizers);
      scan_corpus(campaign);
    } else {
      explorers_restart(&campaign->explorers);
    }
  }
}

// Gives compilers their cores, and triage and the sanitizers their shares. Returns what is left.
static size_t assign_cores(Campaign *campaign, double tick_s) {
  size_t sanitizing = sanitizers_tend(&campaign->sanitizers, 0, tick_s);
  size_t busy = sanitizing + builds_compiling(&campaign->builds) +
                triage_tend(&campaign->scratch, &campaign->triage, ADMIT_NONE, tick_s);
  builds_tend(&campaign->builds, campaign->elapsed_s, busy < campaign->settings->jobs);
  if (!campaign->triage.process.is_busy)
    take_upgrades(campaign);
  size_t jobs = campaign->settings->jobs - builds_compiling(&campaign->builds);
  bool has_room = sanitizing < jobs && !should_stop(campaign);
  size_t triaging = triage_tend(&campaign->scratch, &campaign->triage,
                                has_room ? admission_while_fuzzing(campaign) : ADMIT_NONE, 0);
  double share = sanitizers_share(&campaign->sanitizers) * (double)campaign->settings->jobs;
  size_t most = (size_t)ceil(share);
  bool is_owed = !is_repeatable(campaign->settings) &&
                 campaign->sanitizers.core_s < share * campaign->elapsed_s;
  if (is_owed && campaign->explorers.has_made_inputs && sanitizing < most &&
      sanitizing + triaging < jobs)
    sanitizing = sanitizers_tend(&campaign->sanitizers, 1, 0);
  return jobs - sanitizing - triaging;
}

static void keep_records(Campaign *campaign) {
  static double next_scan_s, next_summary_s, next_point_s;
  double now_s = campaign->elapsed_s;
  if (is_due(&next_scan_s, now_s, CORPUS_SCAN_SECONDS))
    scan_corpus(campaign);
  // Ever sparser, so that a week's chart has only a few hundred points.
  bool adds_point = is_due(&next_point_s, now_s, fmax(1, now_s / 30));
  bool writes = is_due(&next_summary_s, now_s, SUMMARY_SECONDS);
  if (!adds_point && !writes)
    return;
  Figures figures = figures_of(campaign);
  if (adds_point)
    summary_add_to_timeline(&campaign->summary, &figures);
  if (writes)
    summary_write(&campaign->scratch, &campaign->summary, &figures, false);
}

static void explore(Campaign *campaign) {
  const Settings *settings = campaign->settings;
  double most_s = settings->counts_runs ? INFINITY : settings->seconds;
  while (!should_stop(campaign) && !explorers_are_done(&campaign->explorers) &&
         campaign->elapsed_s < most_s) {
    double tick_s = tick(campaign);
    campaign->elapsed_s +=
        tick_s * (1 - (double)builds_compiling(&campaign->builds) / (double)settings->jobs);
    explorers_tend(&campaign->explorers, assign_cores(campaign, tick_s), tick_s,
                   most_s - campaign->elapsed_s);
    if (campaign->triage.explorers_may_be_damaged)
      explorers_restart(&campaign->explorers);
    campaign->triage.explorers_may_be_damaged = false;
    keep_records(campaign);
  }
}

// ---- Winding down ----

// An input that is slow to finish may be a hang, so only an interruption cuts it short.
static void stop_explorers(Campaign *campaign) {
  enum { GRACE_SECONDS = 2 };
  double waited_s = 0;
  for (double tick_s = 0; !explorers_wind_down(&campaign->explorers, tick_s) &&
                          !(should_stop(campaign) && waited_s > GRACE_SECONDS);)
    waited_s += tick_s = tick(campaign);
  explorers_kill(&campaign->explorers);
  scan_corpus(campaign);
}

static void finish_sanitizing(Campaign *campaign) {
  const Settings *settings = campaign->settings;
  // With no time limit to keep, the sanitizers see the whole corpus.
  bool sanitizes_all = settings->counts_runs || only_catches_up(settings);
  while (!should_stop(campaign) && sanitizes_all && sanitizers_backlog(&campaign->sanitizers) > 0) {
    double tick_s = tick(campaign);
    sanitizers_tend(&campaign->sanitizers, settings->jobs, tick_s);
    triage_tend(&campaign->scratch, &campaign->triage, ADMIT_NONE, tick_s);
  }
  sanitizers_stop(&campaign->sanitizers);
}

// A run cannot pass while anything waits. One that has failed may leave the rest for later.
static bool may_go_on_triaging(const Campaign *campaign, size_t triaged, double spent_s) {
  const Settings *settings = campaign->settings;
  if (only_catches_up(settings) ||
      (!has_failed(campaign) && backlog_load(&campaign->triage.backlog).waiting))
    return true;
  return is_repeatable(settings) ? triaged < MIN_TRIAGES + settings->runs / CASES_PER_TRIAGE
                                 : spent_s < LAST_TRIAGE_SECONDS;
}

static void finish_triage(Campaign *campaign) {
  size_t triaged_before = campaign->results.triaged;
  double spent_s = 0;
  collect_reports(campaign);
  while (!should_stop(campaign)) {
    bool may_go_on =
        may_go_on_triaging(campaign, campaign->results.triaged - triaged_before, spent_s);
    // A case under way is cut short only if it can wait, and the clock is what says so.
    if (!may_go_on && has_failed(campaign) && !is_repeatable(campaign->settings))
      break;
    if (!campaign->triage.process.is_busy &&
        !triage_tend(&campaign->scratch, &campaign->triage, may_go_on ? ADMIT_ALL : ADMIT_NONE, 0))
      break;
    double tick_s = tick(campaign);
    spent_s += tick_s;
    triage_tend(&campaign->scratch, &campaign->triage, ADMIT_NONE, tick_s);
  }
  triage_stop(&campaign->scratch, &campaign->triage);
  conditions_end_listing(&campaign->change, campaign->lister);
  // Orphans die with their parents, so this does not block for long.
  while (wait(NULL) > 0) {
  }
}

static int conclude(Arena *arena, Campaign *campaign) {
  if (campaign->settings->database_file) {
    findings_note_users_tables(arena, &campaign->results.findings, campaign->users_tables);
    findings_note_users_tables(arena, &campaign->results.slowdowns, campaign->users_tables);
  }
  if (campaign->change.aim)
    change_make_samples(arena, &campaign->change, &campaign->settings->triage.rig);
  Figures figures = figures_of(campaign);
  summary_add_to_timeline(&campaign->summary, &figures);
  summary_write(arena, &campaign->summary, &figures, true);
  report_write(arena, campaign->settings->out);
  if (campaign->explorers.has_cut_loading_short)
    notice("only part of the corpus was loaded, to leave time for fuzzing; 'planfuzz cmin' shrinks "
           "it");
  progress_conclude(arena, &figures);
  return figures_exit_status(arena, &figures);
}

int campaign_run(Arena *arena, Settings *settings, Seeds from) {
  Campaign *campaign = open_campaign(arena, settings);
  // An engine's path can depend on addresses, so a repeatable run gives its workers fixed ones.
  if (is_repeatable(settings))
    personality(ADDR_NO_RANDOMIZE);
  // Its keeper must be no child of this process, which waits for all of its own.
  private_folders_open();
  // Grandchildren that outlive their parents come back here, and their CPU time with them.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  catch_interruptions();
  recheck_entries(&campaign->results, settings);
  campaign->user_file_stats =
      check_user_files(&campaign->results, settings, from, clock_of(campaign), show_status);
  seed_corpus(arena, campaign, from);
  sigaction(SIGCHLD,
            &(struct sigaction){.sa_handler = on_child_end, .sa_flags = SA_RESTART | SA_NOCLDSTOP},
            NULL);
  limit_flip_builds(campaign);
  seed_from_suite(campaign);
  campaign->builds = builds_open(arena, settings);
  take_upgrades(campaign);
  explore(campaign);
  builds_stop(&campaign->builds);
  campaign->is_finishing = true;
  stop_explorers(campaign);
  finish_sanitizing(campaign);
  finish_triage(campaign);
  return conclude(arena, campaign);
}
