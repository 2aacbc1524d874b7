// How a campaign is going: summary.json, the status line and the closing words.
#include "cli/campaign/campaign.h"
#include "cli/system/files.h"
#include "harness/protocol/clock.h"

#include <math.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

// ---- Measures ----

Stats campaign_stats(const Campaign *campaign) {
  Stats total = {0};
  for (size_t i = 0; i < campaign->settings.jobs; i++)
    for (size_t field = 0; field < sizeof total / sizeof(uint64_t); field++)
      ((uint64_t *)&total)[field] += ((const uint64_t *)&campaign->board->slots[i].stats)[field];
  return total;
}

double campaign_bucket_seconds(const Campaign *campaign) {
  double seconds = 0;
  for (size_t i = 0; i < campaign->settings.jobs; i++)
    seconds += (double)campaign->board->slots[i].bucket_nanoseconds / 1e9;
  return seconds;
}

static double cpu_seconds_of(int who) {
  struct rusage usage;
  getrusage(who, &usage);
  return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

double campaign_cpu_seconds(const Campaign *campaign) {
  double seconds = cpu_seconds_of(RUSAGE_SELF) + cpu_seconds_of(RUSAGE_CHILDREN);
  for (size_t i = 0; i < campaign->settings.jobs; i++) {
    pid_t pid = campaign->explorers[i].pid;
    clockid_t clock = 0;
    struct timespec used;
    if (pid && clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &used) == 0)
      seconds += (double)used.tv_sec + (double)used.tv_nsec / 1e9;
  }
  return seconds;
}

static uint64_t count_verdicts(const Stats *stats, Verdict verdict) {
  uint64_t count = 0;
  for (int oracle = 0; oracle < ORACLE_COUNT; oracle++)
    count += stats->verdicts[oracle][verdict];
  return count;
}

static uint64_t count_conclusive(const Stats *stats) {
  return count_verdicts(stats, VERDICT_AGREE) + count_verdicts(stats, VERDICT_MISMATCH);
}

static uint64_t count_checks(const Stats *stats) {
  return count_conclusive(stats) + count_verdicts(stats, VERDICT_INCONCLUSIVE);
}

static size_t count_edges(const Board *board) {
  size_t count = 0;
  for (size_t i = 0; i < board->edge_count; i++)
    count += ((const uint8_t *)board->reached)[i] != 0;
  return count;
}

// ---- summary.json ----

static void set_count(json_t *object, const char *key, uint64_t count) {
  json_object_set_new(object, key, json_integer((json_int_t)count));
}

static void add_oracle_counts(json_t *totals, const Stats *stats, OracleSet oracles) {
  json_t *verdicts = json_object();
  json_t *reasons = json_object();
  for (int oracle = 0; oracle < ORACLE_COUNT; oracle++) {
    if (!(oracles & 1U << oracle))
      continue;
    json_t *by_verdict = json_object();
    json_t *by_reason = json_object();
    for (int verdict = 0; verdict < VERDICT_COUNT; verdict++)
      set_count(by_verdict, verdict_name(verdict), stats->verdicts[oracle][verdict]);
    for (int reason = 0; reason < REASON_COUNT; reason++)
      if (stats->inconclusive[oracle][reason])
        set_count(by_reason, reason_name(reason), stats->inconclusive[oracle][reason]);
    json_object_set_new(verdicts, oracle_name(oracle), by_verdict);
    json_object_set_new(reasons, oracle_name(oracle), by_reason);
  }
  json_object_set_new(totals, "checks_by_oracle", verdicts);
  json_object_set_new(totals, "inconclusive", reasons);
}

// The figures that add up from run to run.
static json_t *totals_of_run(const Campaign *campaign) {
  Stats stats = campaign_stats(campaign);
  json_t *totals = json_pack(
      "{so so so so}", "elapsed_s", json_seconds(campaign->elapsed_s), "cpu_s",
      json_seconds(campaign_cpu_seconds(campaign) - campaign->setup_cpu_s), "triage_cpu_s",
      json_seconds(campaign->triage.spent.cpu_s + campaign_bucket_seconds(campaign)),
      "sanitizer_cpu_s", json_seconds(campaign->sanitizers.spent.cpu_s));
  set_count(totals, "cases", stats.cases);
  set_count(totals, "statements", stats.statements);
  set_count(totals, "statements_ok", stats.statements_ok);
  set_count(totals, "syntax_errors", stats.syntax_errors);
  set_count(totals, "checks", count_checks(&stats));
  set_count(totals, "checks_conclusive", count_conclusive(&stats));
  set_count(totals, "checks_nonempty", stats.checks_nonempty);
  set_count(totals, "plan_pairs", stats.plan_pairs);
  set_count(totals, "plan_pairs_differing", stats.plan_pairs_differing);
  set_count(totals, "triaged", campaign->triage.done);
  set_count(totals, "unconfirmed", campaign->triage.unconfirmed);
  json_object_set_new(totals, "known_hits", json_deep_copy(campaign->findings.known_hits));
  add_oracle_counts(totals, &stats, campaign->settings.triage.oracles);
  return totals;
}

// Adds numbers, and objects member by member.
static void add_earlier(json_t *total, json_t *earlier) {
  if (json_is_integer(total))
    json_integer_set(total, json_integer_value(total) + json_integer_value(earlier));
  if (json_is_real(total))
    json_real_set(total, json_real_value(total) + json_number_value(earlier));
  const char *key = NULL;
  json_t *member = NULL;
  json_object_foreach(earlier, key, member) {
    if (json_object_get(total, key))
      add_earlier(json_object_get(total, key), member);
    else
      json_object_set(total, key, member);
  }
}

void summary_add_to_timeline(Campaign *campaign) {
  if (campaign->board->edge_count == 0)
    return;
  Stats stats = campaign_stats(campaign);
  json_t *point = json_pack("{so}", "time_s", json_seconds(campaign_clock(campaign)));
  set_count(point, "edges", count_edges(campaign->board));
  member_add(point, "checks",
             member_count(campaign->earlier, "checks") + (json_int_t)count_checks(&stats));
  set_count(point, "findings", json_array_size(campaign->findings.entries));
  json_array_append_new(campaign->timeline, point);
}

void summary_write(Campaign *campaign) {
  const Settings *settings = &campaign->settings;
  json_t *summary = json_pack(
      "{so so ss ss sI sI}", "sqlite", json_text(settings->triage.engine.version), "source",
      json_text(settings->source), "fuzzer", settings->uses_afl ? "afl" : "libfuzzer", "sanitizer",
      settings->sanitizer, "seed", (json_int_t)settings->seed, "jobs", (json_int_t)settings->jobs);
  json_t *totals = totals_of_run(campaign);
  // This also carries over the edges, for a run that does no fuzzing.
  add_earlier(totals, campaign->earlier);
  json_object_update_missing_new(summary, totals);
  if (campaign->board->edge_count || !campaign->earlier) {
    set_count(summary, "edges", count_edges(campaign->board));
    set_count(summary, "edges_total", campaign->board->edge_count);
  }
  set_count(summary, "findings", json_array_size(campaign->findings.entries));
  set_count(summary, "corpus", campaign->corpus_size);
  set_count(summary, "untriaged", campaign->triage.backlog.n_waiting);
  set_count(summary, "unsanitized", sanitizers_backlog(campaign));
  json_object_set(summary, "timeline", campaign->timeline);
  json_file_write(path_join(&campaign->scratch, settings->out, "summary.json"), summary);
  json_decref(summary);
}

// ---- For people ----

static bool status_is_showing;

void status_clear(void) {
  if (status_is_showing)
    fputs("\r\033[K", stderr);
  status_is_showing = false;
}

static const char *progress(Campaign *campaign, const Stats *stats) {
  const Settings *settings = &campaign->settings;
  if (explorers_are_done(campaign))
    return arena_format(&campaign->scratch, "finishing (%zu to sanitize, %zu to triage)",
                        sanitizers_backlog(campaign), campaign->triage.backlog.n_waiting);
  if (settings->counts_runs)
    return arena_format(&campaign->scratch, "%" PRIu64 " runs left", settings->runs - stats->cases);
  int left = (int)ceil(fmax(0, settings->seconds - campaign->elapsed_s));
  return arena_format(&campaign->scratch, "%d:%02d left", left / 60, left % 60);
}

// One line that a terminal keeps in place. A log gets a new line now and then.
void status_show(Campaign *campaign) {
  static double shown_s;
  static uint64_t checks_then;
  struct winsize terminal = {0};
  bool is_terminal = ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal) == 0;
  if (shown_s == 0)
    shown_s = seconds_now();
  double interval_s = seconds_now() - shown_s;
  if (interval_s < (is_terminal ? 1 : 10))
    return;
  Stats stats = campaign_stats(campaign);
  const char *line = arena_format(
      &campaign->scratch, "%s | %.0f checks/s | %zu edges | corpus %zu | findings %zu",
      progress(campaign, &stats), (double)(count_checks(&stats) - checks_then) / interval_s,
      count_edges(campaign->board), campaign->corpus_size,
      json_array_size(campaign->findings.entries));
  status_clear();
  fprintf(stderr, is_terminal ? "%.*s" : "%.*s\n", terminal.ws_col - 1, line);
  status_is_showing = is_terminal;
  shown_s = seconds_now();
  checks_then = count_checks(&stats);
}

static double percent(uint64_t part, uint64_t whole) {
  return whole ? 100 * (double)part / (double)whole : 0;
}

static void print_figures(const Campaign *campaign) {
  Stats stats = campaign_stats(campaign);
  uint64_t checks = count_checks(&stats);
  printf("\nFuzzed SQLite %s for %.0f s with seed %u.\n", campaign->settings.triage.engine.version,
         campaign->elapsed_s, campaign->settings.seed);
  printf("  %" PRIu64 " cases, %" PRIu64 " statements (%.1f%% succeeded)\n", stats.cases,
         stats.statements, percent(stats.statements_ok, stats.statements));
  printf("  %" PRIu64 " checks (%.1f%% conclusive, %.1f%% non-empty)\n", checks,
         percent(count_conclusive(&stats), checks), percent(stats.checks_nonempty, checks));
  printf("  %zu of %zu edges, %zu inputs in the corpus\n", count_edges(campaign->board),
         campaign->board->edge_count, campaign->corpus_size);
}

static void print_leftovers(const Campaign *campaign) {
  const char *name = NULL;
  const json_t *hits = NULL;
  json_object_foreach(campaign->findings.known_hits, name, hits) {
    print_text(stdout, "  known finding %s: %lld hits\n", name, json_integer_value(hits));
  }
  if (campaign->triage.unconfirmed)
    print_text(stdout, "  %zu reports did not come back in a fresh process: see %s/unconfirmed\n",
               campaign->triage.unconfirmed, campaign->settings.out);
  if (campaign->triage.backlog.n_waiting || sanitizers_backlog(campaign))
    printf("  left for the next run: %zu cases to triage, %zu inputs to sanitize"
           " (--time 0 does only that)\n",
           campaign->triage.backlog.n_waiting, sanitizers_backlog(campaign));
}

void summary_print(Campaign *campaign) {
  const Findings *findings = &campaign->findings;
  status_clear();
  if (campaign_stats(campaign).cases)
    print_figures(campaign);
  print_leftovers(campaign);
  size_t count = json_object_size(findings->entry_hits);
  if (count == 0)
    printf("\nNothing new found.\n");
  else
    printf("\nFound %zu %s in SQLite %s:\n", count, count == 1 ? "bug" : "bugs",
           campaign->settings.triage.engine.version);
  for (size_t i = 0; i < json_array_size(findings->entries); i++) {
    const json_t *entry = json_array_get(findings->entries, i);
    if (json_object_get(findings->entry_hits, member_text(entry, "id")))
      print_text(stdout, "  %s/%s/repro.sql\n      %s (hits: %lld)\n", findings->folder,
                 member_text(entry, "id"), finding_headline(&campaign->scratch, entry),
                 member_count(entry, "hits"));
  }
  print_text(stdout, "The full report is %s\n",
             path_join(&campaign->scratch, campaign->settings.out, "report.html"));
}
