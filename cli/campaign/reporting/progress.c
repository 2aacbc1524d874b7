#include "cli/campaign/reporting/progress.h"

#include "cli/system/files.h"
#include "harness/protocol/clock.h"

#include <math.h>

static double shown_s;

bool progress_is_due(void) {
  if (shown_s == 0)
    shown_s = seconds_now();
  return seconds_now() - shown_s >= (status_is_in_place() ? 1 : 10);
}

void progress_show_step(const char *step) {
  status_show(step);
  shown_s = seconds_now();
}

static const char *what_is_left(Arena *scratch, const Figures *figures) {
  const Settings *settings = figures->settings;
  if (figures->is_finishing)
    return arena_format(scratch, "finishing (%zu to sanitize, %zu to triage)", figures->unsanitized,
                        figures->untriaged);
  if (settings->counts_runs)
    return arena_format(scratch, "%" PRIu64 " runs left", settings->runs - figures->stats.cases);
  int left = (int)ceil(fmax(0, settings->seconds - figures->elapsed_s));
  return arena_format(scratch, "%d:%02d left", left / 60, left % 60);
}

void progress_show(Arena *scratch, const Figures *figures) {
  static uint64_t checks_then;
  uint64_t checks = stats_checks(&figures->stats);
  status_show(arena_format(
      scratch, "%s | %.0f checks/s | %zu edges | corpus %zu | findings %zu",
      what_is_left(scratch, figures), (double)(checks - checks_then) / (seconds_now() - shown_s),
      figures->edges, figures->corpus, findings_hit(&figures->results->findings)));
  shown_s = seconds_now();
  checks_then = checks;
}

static double percent(uint64_t part, uint64_t whole) {
  return whole ? 100 * (double)part / (double)whole : 0;
}

static void print_work(const Figures *figures) {
  const Stats *stats = &figures->stats;
  uint64_t checks = stats_checks(stats);
  print_text(stdout, "\nFuzzed SQLite %s for %.0f s with seed %u.\n",
             figures->settings->triage.rig.engine.provenance.version, figures->elapsed_s,
             figures->settings->seed);
  printf("  %" PRIu64 " cases, %" PRIu64 " statements (%.1f%% succeeded)\n", stats->cases,
         stats->statements, percent(stats->statements_ok, stats->statements));
  printf("  %" PRIu64 " checks (%.1f%% conclusive, %.1f%% non-empty)\n", checks,
         percent(stats_conclusive(stats), checks), percent(stats->checks_nonempty, checks));
  printf("  %zu of %zu edges, %zu inputs in the corpus\n", figures->edges, figures->edges_total,
         figures->corpus);
}

static void print_asides(const Figures *figures) {
  const Results *results = figures->results;
  const char *name = NULL;
  const json_t *hits = NULL;
  json_object_foreach(results->known_hits, name, hits) {
    print_text(stdout, "  known finding %s: %lld hits\n", name, json_integer_value(hits));
  }
  if (figures->settings->triage.rig.second_is_base)
    print_text(stdout, "  %" PRIu64 " reports were inherited: the base does the same\n",
               figures_inherited(figures));
  if (figures->unsanitized)
    print_text(stdout,
               "  left for the next run: %zu inputs to sanitize (--time 0 does only that)\n",
               figures->unsanitized);
  if (findings_gone(&results->findings))
    print_text(stdout, "  %zu earlier findings are gone: this engine passes their cases\n",
               findings_gone(&results->findings));
}

// The case ends with the statement that fails, so that is what a short listing keeps.
static void print_end_of_case(Arena *scratch, const Entry *entry, size_t most_lines) {
  enum { WIDEST = 400 };
  Strings lines = split_lines(scratch, arena_text(scratch, entry->sql, strlen(entry->sql)));
  for (size_t i = lines.n_items > most_lines ? lines.n_items - most_lines : 0; i < lines.n_items;
       i++)
    print_text(stdout, "        %.*s%s\n", WIDEST, lines.items[i],
               strlen(lines.items[i]) > WIDEST ? "..." : "");
}

static void print_entries(Arena *scratch, const Findings *findings) {
  enum { FEW_ENTRIES = 3, LINES_OF_A_FEW = 12 };
  size_t most_lines = findings_hit(findings) <= FEW_ENTRIES ? LINES_OF_A_FEW : 1;
  for (size_t i = 0; i < findings->n_entries; i++) {
    const Entry *entry = findings->entries[i];
    if (!entry->was_hit)
      continue;
    print_text(stdout, "  %s\n", entry_headline(scratch, entry));
    print_end_of_case(scratch, entry, most_lines);
    print_text(stdout, "      %s/repro.sql (hits: %lld)\n", entry_folder(scratch, findings, entry),
               entry->hits);
    if (entry->is_private)
      print_text(stdout, "      %s\n", PRIVATE_DATA_WARNING);
  }
}

static void print_findings(Arena *scratch, const Figures *figures) {
  const Results *results = figures->results;
  const Rig *rig = &figures->settings->triage.rig;
  size_t count = findings_hit(&results->findings);
  size_t unexamined = figures->untriaged + figures->dropped + results->unconfirmed;
  bool is_lower_bound = unexamined || figures->settings->fails_fast;
  print_text(stdout, "\nFound %s%zu %s in SQLite %s%s:\n", is_lower_bound ? "at least " : "", count,
             count == 1 ? "bug" : "bugs", provenance_text(scratch, &rig->engine.provenance),
             rig->second_is_base ? " that the base does not have" : "");
  print_entries(scratch, &results->findings);
  if (unexamined)
    print_text(stdout,
               "There may be more: of the reports, %zu wait for triage (--time 0 does only that), "
               "%zu were dropped and %zu did not come back.\n",
               figures->untriaged, figures->dropped, results->unconfirmed);
}

void progress_conclude(Arena *scratch, const Figures *figures) {
  const Results *results = figures->results;
  int status = figures_exit_status(scratch, figures);
  if (figures->stats.cases)
    print_work(figures);
  print_asides(figures);
  if (figures->change)
    change_print(scratch, figures->change);
  if (findings_hit(&results->fixed))
    print_text(stdout, "\nFixed since the base:\n");
  print_entries(scratch, &results->fixed);
  if (findings_hit(&results->slowdowns))
    print_text(stdout, "\nSlower than on the base, which fails a run only under --max-slowdown:\n");
  print_entries(scratch, &results->slowdowns);
  if (status == EXIT_FINDING)
    print_findings(scratch, figures);
  else
    print_text(stdout, "\n%s", status == EXIT_CLEAN ? "Nothing new found.\n" : "");
  print_text(stdout, "The full report is %s\n", path_join(scratch, results->out, "report.html"));
  if (status == EXIT_NO_VERDICT)
    print_text(stdout, "No verdict: %s.\n", figures_why_no_verdict(scratch, figures));
}
