// The supervisor's loop, and how it shares out the cores.
#include "cli/campaign/campaign.h"

#include "cli/findings/report.h"
#include "cli/system/files.h"
#include "harness/protocol/clock.h"

#include <math.h>
#include <signal.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

// Shares of all the cores' time. Triage's includes what the workers spend on buckets, and stays
// under a fifth. A little of it is held back for the cases of the last seconds.
static const double TRIAGE_SHARE = 0.16;
static const double TRIAGE_SHARE_AT_END = 0.19;
static const double TRIAGE_SHARE_DESPITE_BUCKETS = 0.08;
// Of that, the most for crashes and hangs, which take seconds each and abound in old releases.
static const double CRASH_SHARE = 0.06;
static const double SANITIZER_SHARE = 0.4;

enum {
  TICK_US = 50000,
  CORPUS_SCAN_SECONDS = 2,
  SUMMARY_SECONDS = 5,
  // A repeatable run cannot ration triage by the clock, so it does so by count.
  CASES_PER_TRIAGE = 1000,
  MIN_TRIAGES = 10,
};

static volatile sig_atomic_t interrupted;

static void on_signal(int number) {
  if (number != SIGCHLD)
    interrupted = true;
}

double campaign_clock(const Campaign *campaign) {
  return member_number(campaign->earlier, "elapsed_s") + campaign->elapsed_s;
}

// ---- Setting up ----

static void open_board(Campaign *campaign, size_t slots) {
  const Settings *settings = &campaign->settings;
  Board *board = campaign->board = board_create(campaign->arena, slots, &campaign->board_path);
  board->oracles = settings->triage.oracles;
  board->feedback = settings->feedback;
  snprintf(board->inbox, sizeof board->inbox, "%s", campaign->triage.backlog.inbox);
  if (settings->triage.reference)
    snprintf(board->reference, sizeof board->reference, "%s", settings->triage.reference);
}

static void hire_workers(Campaign *campaign) {
  const Settings *settings = &campaign->settings;
  size_t jobs = settings->jobs;
  campaign->sanitizers.n_workers = settings->sanitized ? jobs : 0;
  size_t count = jobs + campaign->sanitizers.n_workers;
  open_board(campaign, count);
  Worker *workers = NEW_ARRAY(campaign->arena, Worker, count);
  for (size_t i = 0; i < count; i++)
    workers[i] = (Worker){.index = (int)i, .slot = &campaign->board->slots[i]};
  for (size_t i = 0; settings->counts_runs && i < jobs; i++)
    workers[i].slot->case_limit = settings->runs / jobs + (i < settings->runs % jobs);
  campaign->explorers = workers;
  campaign->sanitizers.workers = workers + jobs;
}

static void catch_signals(void) {
  // SIGCHLD only cuts a tick short, so that no core stands idle.
  const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART | SA_NOCLDSTOP};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  sigaction(SIGCHLD, &action, NULL);
  // Grandchildren that outlive their parents come back here, and their CPU time with them.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

static Campaign *open_campaign(Arena *arena, const Settings *settings) {
  Campaign *campaign = NEW(arena, Campaign);
  campaign->settings = *settings;
  campaign->arena = arena;
  campaign->corpus = path_join(arena, settings->out, "corpus");
  campaign->findings = findings_open(arena, path_join(arena, settings->out, "findings"));
  folder_make(campaign->findings.folder);
  campaign->triage.backlog = backlog_open(arena, settings->out);
  campaign->earlier = json_file_read(path_join(arena, settings->out, "summary.json"));
  const json_t *timeline = json_object_get(campaign->earlier, "timeline");
  campaign->timeline = json_is_array(timeline) ? json_deep_copy(timeline) : json_array();
  campaign->afl_copied = json_object();
  path_remove(path_join(arena, settings->out, ".state/afl"));
  hire_workers(campaign);
  sanitizers_open(campaign);
  campaign->setup_cpu_s = campaign_cpu_seconds(campaign);
  return campaign;
}

// ---- The loop ----

static bool is_awaited(const Campaign *campaign, pid_t pid) {
  for (size_t i = 0; i < campaign->settings.jobs + campaign->sanitizers.n_workers; i++) {
    if (campaign->explorers[i].pid == pid)
      return true;
  }
  return campaign->triage.pid == pid;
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

// Waits a little, and returns for how long. A long gap is a suspended machine, and not time spent.
static double tick(Campaign *campaign) {
  static double last;
  if (last == 0)
    last = seconds_now();
  else
    usleep(TICK_US);
  double tick_s = fmin(seconds_now() - last, 2);
  last = seconds_now();
  arena_reset(&campaign->scratch);
  reap_orphans(campaign);
  backlog_collect(&campaign->scratch, &campaign->triage.backlog, campaign_clock(campaign));
  return tick_s;
}

static void scan_corpus(Campaign *campaign) {
  explorers_gather(campaign);
  Strings names = folder_list(&campaign->scratch, campaign->corpus);
  campaign->corpus_size = names.n_items;
  sanitizers_notice(campaign, names);
}

static bool is_due(double *next_s, double now_s, double period_s) {
  if (now_s < *next_s)
    return false;
  *next_s = now_s + period_s;
  return true;
}

static bool is_repeatable(const Settings *settings) {
  return settings->counts_runs && settings->jobs == 1;
}

static Admission triage_within(const Campaign *campaign, double share) {
  double total_s = campaign->elapsed_s * (double)campaign->settings.jobs;
  double own_s = campaign->triage.spent.core_s;
  if (own_s > TRIAGE_SHARE_DESPITE_BUCKETS * total_s &&
      own_s + campaign_bucket_seconds(campaign) > share * total_s)
    return ADMIT_NONE;
  return campaign->triage.crash_core_s <= CRASH_SHARE * total_s ? ADMIT_ALL : ADMIT_MISMATCHES;
}

// Gives triage and the sanitizers their due, and returns the cores that are left.
static size_t lend_cores(Campaign *campaign, double tick_s) {
  size_t jobs = campaign->settings.jobs;
  size_t sanitizing = sanitizers_tend(campaign, 0, tick_s);
  Admission admission = sanitizing < jobs ? triage_within(campaign, TRIAGE_SHARE) : ADMIT_NONE;
  size_t triaging = triage_tend(campaign, admission, tick_s);
  size_t most = (size_t)ceil(SANITIZER_SHARE * (double)jobs);
  bool is_owed =
      campaign->sanitizers.spent.core_s <= SANITIZER_SHARE * campaign->elapsed_s * (double)jobs;
  if (is_owed && sanitizing < most && sanitizing + triaging < jobs)
    sanitizing = sanitizers_tend(campaign, 1, 0);
  return jobs - sanitizing - triaging;
}

static void explore(Campaign *campaign) {
  const Settings *settings = &campaign->settings;
  double next_scan_s = 0, next_summary_s = 0, next_point_s = 0;
  while (!interrupted && !explorers_are_done(campaign) &&
         (settings->counts_runs || campaign->elapsed_s < settings->seconds)) {
    double tick_s = tick(campaign);
    double now_s = campaign->elapsed_s += tick_s;
    if (is_due(&next_scan_s, now_s, CORPUS_SCAN_SECONDS))
      scan_corpus(campaign);
    size_t cores = is_repeatable(settings) ? settings->jobs : lend_cores(campaign, tick_s);
    explorers_tend(campaign, cores, tick_s);
    // Ever sparser, so that a week's chart has only a few hundred points.
    if (is_due(&next_point_s, now_s, fmax(1, now_s / 30)))
      summary_add_to_timeline(campaign);
    if (is_due(&next_summary_s, now_s, SUMMARY_SECONDS))
      summary_write(campaign);
    status_show(campaign);
  }
  explorers_stop(campaign);
  scan_corpus(campaign);
}

// A run that does no fuzzing is there to clear the backlogs.
static bool only_catches_up(const Settings *settings) {
  return settings->counts_runs ? settings->runs == 0 : settings->seconds == 0;
}

static Admission admission_at_end(const Campaign *campaign) {
  const Settings *settings = &campaign->settings;
  bool has_untried = backlog_has_untried(&campaign->triage.backlog);
  if (only_catches_up(settings))
    return ADMIT_ALL;
  // The exit status must not say "nothing found" while something unlike all the rest is waiting.
  if (json_object_size(campaign->findings.entry_hits) == 0 && has_untried)
    return ADMIT_ALL;
  if (is_repeatable(settings))
    return campaign->triage.done < MIN_TRIAGES + settings->runs / CASES_PER_TRIAGE ? ADMIT_ALL
                                                                                   : ADMIT_NONE;
  return has_untried ? triage_within(campaign, TRIAGE_SHARE_AT_END) : ADMIT_NONE;
}

static void wind_down(Campaign *campaign) {
  const Settings *settings = &campaign->settings;
  // With no time limit to keep, the sanitizers see the whole corpus.
  bool sanitizes_all = settings->counts_runs || only_catches_up(settings);
  while (!interrupted && sanitizes_all && sanitizers_backlog(campaign) > 0) {
    double tick_s = tick(campaign);
    sanitizers_tend(campaign, settings->jobs, tick_s);
    triage_tend(campaign, ADMIT_NONE, tick_s);
    status_show(campaign);
  }
  sanitizers_stop(campaign);
  for (bool busy = true; !interrupted && busy;) {
    double tick_s = tick(campaign);
    triage_tend(campaign, ADMIT_NONE, tick_s);
    busy = triage_tend(campaign, admission_at_end(campaign), 0);
    status_show(campaign);
  }
  backlog_collect(&campaign->scratch, &campaign->triage.backlog, campaign_clock(campaign));
  triage_stop(campaign);
  // Orphans die with their parents, so this does not block for long.
  while (wait(NULL) > 0) {
  }
}

int campaign_run(Arena *arena, const Settings *settings) {
  Campaign *campaign = open_campaign(arena, settings);
  // An engine's path can depend on addresses, so a repeatable run gives its workers fixed ones.
  if (is_repeatable(settings))
    personality(ADDR_NO_RANDOMIZE);
  catch_signals();
  explore(campaign);
  wind_down(campaign);
  summary_add_to_timeline(campaign);
  summary_write(campaign);
  report_write(arena, settings->out);
  summary_print(campaign);
  return json_object_size(campaign->findings.entry_hits) ? EXIT_FINDING : EXIT_CLEAN;
}
