#include "cli/campaign/reporting/progress.h"

#include "cli/campaign/reporting/change_brief.h"
#include "cli/campaign/scheduling/builds.h"
#include "cli/change/account.h"
#include "cli/report/brief.h"
#include "cli/system/files.h"
#include "engines/engine_kind.h"
#include "grammar/base/text.h"
#include "harness/isolate/process.h"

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
  Findings hit = findings_where(scratch, figures->results->findings, entry_was_hit);
  const char *coverage =
      figures->edges || !engine_kind()->is_prebuilt
          ? arena_format(scratch, " | %zu edges | corpus %zu", figures->edges, figures->corpus)
          : "";
  status_show(arena_format(scratch, "%s | %.0f checks/s%s | findings %zu (%zu new)",
                           what_is_left(scratch, figures),
                           (double)(checks - checks_then) / (seconds_now() - shown_s), coverage,
                           hit.n_entries, findings_where(scratch, hit, entry_is_new).n_entries));
  shown_s = seconds_now();
  checks_then = checks;
}

static double percent(uint64_t part, uint64_t whole) {
  return whole ? 100 * (double)part / (double)whole : 0;
}

static void print_work(const Figures *figures) {
  const Stats *stats = &figures->stats;
  uint64_t checks = stats_checks(stats);
  print_text(stdout, "\nFuzzed %s %s for %.0f s with seed %u.\n", engine_kind()->name,
             figures->settings->triage.rig.engine.provenance.version, figures->elapsed_s,
             figures->settings->seed);
  printf("  %" PRIu64 " cases, %" PRIu64 " statements (%.1f%% succeeded)\n", stats->cases,
         stats->statements, percent(stats->statements_ok, stats->statements));
  printf("  %" PRIu64 " checks (%.1f%% conclusive, %.1f%% non-empty)\n", checks,
         percent(stats_conclusive(stats), checks), percent(stats->checks_nonempty, checks));
  if (figures->edges_total)
    printf("  %zu of %zu edges, %zu inputs in the corpus\n", figures->edges, figures->edges_total,
           figures->corpus);
}

static void print_builds(Arena *scratch, const Figures *figures) {
  const Settings *settings = figures->settings;
  if (figures->cases_run_again)
    print_text(stdout, "  %" PRIu64 " cases were run again with assertions%s\n",
               figures->cases_run_again, settings->has_sanitizers ? " or the sanitizers" : "");
  if (builds_left_out(settings))
    print_text(stdout, "  not used: %s\n", builds_left_out(settings));
  if (settings->not_built.n_items)
    print_text(stdout, "  changed, but not built: %s\n", some_of(scratch, settings->not_built));
}

static void print_asides(const Figures *figures) {
  const Results *results = figures->results;
  if (figures->settings->triage.rig.second_is_base && figures->settings->explorer)
    print_text(stdout, "  %" PRIu64 " reports were inherited: the base does the same\n",
               figures_inherited(figures));
  if (figures->unsanitized && figures->settings->has_sanitizers)
    print_text(stdout,
               "  left for the next run: %zu inputs to sanitize (--time 0 does only that)\n",
               figures->unsanitized);
  if (findings_gone(&results->findings))
    print_text(stdout, "  %zu earlier findings are gone: this engine passes their cases\n",
               findings_gone(&results->findings));
}

// Without findings the account is the news, and its totals come last, so it may scroll a little.
static void print_change(Arena *scratch, const Figures *figures, bool has_findings, Screen room) {
  enum { ROWS_WITHOUT_FINDINGS = 45 };
  room.rows = has_findings ? room.rows / 2 : ROWS_WITHOUT_FINDINGS;
  json_t *account = account_json(scratch, figures->change, figures->cpu_s, true);
  print_text(stdout, "\n%s", change_brief(scratch, account, room));
  json_decref(account);
}

// Says how many there are, and takes the rows that it uses from the room.
static void print_other_entries(Arena *scratch, const char *heading, Findings findings,
                                Screen *room) {
  Findings hit = findings_where(scratch, findings, entry_was_hit);
  if (!hit.n_entries)
    return;
  Brief brief = brief_of(scratch, hit, (Screen){room->rows / 3, room->columns});
  print_text(stdout, "\n%s (%zu):\n%s", heading, hit.n_entries, brief.text);
  room->rows -= brief.rows + 2 < room->rows ? brief.rows + 2 : room->rows;
}

static void add_to_rest(Text *rest, size_t count, const char *what) {
  if (count)
    text_format(rest, "%s%zu %s", rest->length ? ", " : "", count, what);
}

static void print_rest(Arena *scratch, size_t unshown_new, size_t unshown_known,
                       json_t *known_hits) {
  Text rest = {.arena = scratch};
  add_to_rest(&rest, unshown_new, "more new");
  add_to_rest(&rest, unshown_known, "probably known");
  add_to_rest(&rest, json_object_size(known_hits), "known and excused");
  if (rest.length)
    print_text(stdout, "Also seen: %s.\n", text_string(&rest));
}

// Such as "2 bugs and 1 change of behaviour".
static const char *what_was_found(Arena *scratch, size_t bugs, size_t changes) {
  Text text = {.arena = scratch};
  if (bugs || !changes)
    text_format(&text, "%zu %s%s", bugs, bugs == 1 ? "bug" : "bugs", changes ? " and " : "");
  if (changes)
    text_format(&text, "%zu %s of behaviour", changes, changes == 1 ? "change" : "changes");
  return text_string(&text);
}

// Those that are probably known fail the run too, so they are shown if nothing else explains that.
static void print_findings(Arena *scratch, const Figures *figures, Screen room) {
  const Results *results = figures->results;
  const Rig *rig = &figures->settings->triage.rig;
  Findings hit = findings_where(scratch, results->findings, entry_was_hit);
  Findings news = findings_where(scratch, hit, entry_is_new);
  size_t n_known = hit.n_entries - news.n_entries;
  size_t unexamined = figures->untriaged + figures->dropped + results->unconfirmed;
  bool is_lower_bound = unexamined || figures->settings->fails_fast;
  size_t n_changes = findings_where(scratch, hit, entry_is_change).n_entries;
  print_text(stdout, "\nFound %s%s in %s %s%s%s:\n", is_lower_bound ? "at least " : "",
             what_was_found(scratch, hit.n_entries - n_changes, n_changes), engine_kind()->name,
             provenance_text(scratch, &rig->engine.provenance),
             rig->second_is_base ? " that the base does not have" : "",
             n_known ? arena_format(scratch, ", %zu of them new", news.n_entries) : "");
  Findings listed = news.n_entries ? news : hit;
  Brief brief = brief_of(scratch, listed, room);
  print_text(stdout, "%s%s", brief.text, brief.has_suspects ? WHAT_A_SUSPECT_IS "\n" : "");
  print_text(stdout, "%s", n_changes ? HOW_TO_ACCEPT "\n" : "");
  size_t unshown = listed.n_entries - brief.n_shown;
  print_rest(scratch, news.n_entries ? unshown : 0, news.n_entries ? n_known : unshown,
             results->known_hits);
  if (unexamined)
    print_text(stdout,
               "There may be more: of the reports, %zu wait for triage (--time 0 does only that), "
               "%zu were dropped and %zu did not come back.\n",
               figures->untriaged, figures->dropped, results->unconfirmed);
}

void progress_conclude(Arena *scratch, const Figures *figures) {
  // For the heading, the closing lines and the shell's prompt, some of which may wrap.
  enum { OTHER_ROWS = 10 };
  const Results *results = figures->results;
  int status = figures_exit_status(scratch, figures);
  Screen room = screen_size();
  room.rows -= room.rows > OTHER_ROWS ? OTHER_ROWS : room.rows;
  if (figures->stats.cases)
    print_work(figures);
  print_builds(scratch, figures);
  print_asides(figures);
  if (figures->change)
    print_change(scratch, figures, status == EXIT_FINDING, room);
  print_other_entries(scratch, "Fixed since the base", results->fixed, &room);
  print_other_entries(scratch,
                      "Slower than on the base, which fails a run only under --max-slowdown",
                      results->slowdowns, &room);
  if (status == EXIT_FINDING) {
    print_findings(scratch, figures, room);
  } else if (status == EXIT_CLEAN && figures->settings->untested.why_nothing_to_test) {
    print_text(stdout, "Nothing to test: %s.\n", figures->settings->untested.why_nothing_to_test);
  } else {
    print_text(stdout, "\n%s", status == EXIT_CLEAN ? "Nothing new found.\n" : "");
    print_rest(scratch, 0, 0, results->known_hits);
  }
  print_text(stdout, "The full report is %s\n", path_join(scratch, results->out, "report.html"));
  if (status == EXIT_NO_VERDICT)
    print_text(stdout, "No verdict: %s.\n", figures_why_no_verdict(scratch, figures));
}
