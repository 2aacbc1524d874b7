#include "cli/report/report.h"

#include "cli/findings/findings.h"
#include "cli/findings/out_folder.h"
#include "cli/report/html.h"
#include "cli/report/page.h"
#include "cli/report/report_change.h"
#include "cli/report/report_findings.h"
#include "cli/system/files.h"
#include "cli/system/json_file.h"
#include "engines/engine_kind.h"
#include "grammar/syntax/print.h"

#include <math.h>
#include <string.h>

static const char *html_provenance(Text *page, const Provenance *provenance) {
  return html(page, provenance_text(page->arena, provenance));
}

static void add_answer(Text *page, const json_t *summary, Findings findings) {
  Provenance engine = provenance_of_json(page->arena, summary);
  Provenance base = provenance_of_json(page->arena, json_object_get(summary, "base"));
  const char *verdict = member_text(summary, "verdict");
  if (summary)
    text_format(page, "<p class=note>%s %s%s%s, %s, seed %lld</p>\n", engine_kind()->name,
                html_provenance(page, &engine), *base.version ? " against the base " : "",
                html_provenance(page, &base), html_member(page, summary, "fuzzer"),
                member_count(summary, "seed"));
  text_add(page, "<p class=verdict>");
  if (strcmp(verdict, "none") == 0)
    text_format(page, "<strong>No verdict:</strong> %s. ",
                html_member(page, summary, "no_verdict_because"));
  else if (*verdict)
    text_format(page, "<strong>The latest run %s.</strong> ", html(page, verdict));
  text_format(page, "Findings: %zu new, and %zu probably known.</p>\n",
              findings_where(page->arena, findings, entry_is_new).n_entries,
              findings_where(page->arena, findings, entry_is_probably_known).n_entries);
  if (findings.n_entries)
    text_add(page, "<p class=note>" WHAT_A_SUSPECT_IS "</p>\n");
}

static void add_overview(Text *page, const json_t *summary) {
  text_add(page, "<h2>The work</h2>\n<dl>\n");
  const char *figures[][2] = {
      {"Time", duration(page, member_number(summary, "elapsed_s"))},
      {"CPU", duration(page, member_number(summary, "cpu_s"))},
      {"Cases", count_member(page, summary, "cases")},
      {"Statements OK", share(page, summary, "statements_ok", "statements")},
      {"Checks", count_member(page, summary, "checks")},
      {"Conclusive", share(page, summary, "checks_conclusive", "checks")},
      {"Non-empty", share(page, summary, "checks_nonempty", "checks")},
      {"Edges", count_member(page, summary, "edges")},
  };
  for (size_t i = 0; i < COUNT_OF(figures); i++)
    text_format(page, "<div><dt>%s</dt><dd>%s</dd></div>\n", figures[i][0], figures[i][1]);
  text_add(page, "</dl>\n");
}

// ---- Findings ----

static void add_findings(Text *page, Findings findings, json_t *summary) {
  Arena *arena = page->arena;
  add_filters(page, findings);
  add_findings_by_place(page, "New findings", findings_where(arena, findings, entry_is_new));
  add_findings_by_known(page, findings_where(arena, findings, entry_is_probably_known),
                        json_object_get(summary, "known_hits"));
  add_findings_by_place(page, "Accepted changes",
                        findings_where(arena, findings, entry_is_accepted));
  add_findings_by_place(page, "Gone", findings_where(arena, findings, entry_is_gone));
}

static void add_other_reports(Text *page, const json_t *summary) {
  const char *name = NULL;
  const json_t *hits = NULL;
  json_t *known_hits = json_object_get(summary, "known_hits");
  if (json_object_size(known_hits))
    text_format(page, "<details><summary>Known findings that were met and excused: %zu</summary>\n",
                json_object_size(known_hits));
  json_object_foreach(known_hits, name, hits) {
    text_format(page, "<div class=note>%s: %s hits</div>\n", html(page, name),
                grouped(page, json_integer_value(hits)));
  }
  text_add(page, json_object_size(known_hits) ? "</details>\n" : "");
  if (member_count(summary, "inherited"))
    text_format(page, "<p class=note>Inherited from the base: %s reports</p>\n",
                count_member(page, summary, "inherited"));
  if (member_count(summary, "untriaged") || member_count(summary, "unsanitized"))
    text_format(
        page, "<p class=note>Left for the next run: %s cases to triage, %s to sanitize</p>\n",
        count_member(page, summary, "untriaged"), count_member(page, summary, "unsanitized"));
}

static void add_unconfirmed(Text *page, const char *folder) {
  Arena *arena = page->arena;
  Strings names = path_is_folder(folder) ? folder_list(arena, folder) : (Strings){0};
  if (names.n_items)
    text_add(page,
             "<h2>Unconfirmed reports</h2>\n<p class=note>A worker saw each of these fail, and "
             "a fresh process did not. That can be a bug that needs a long history.</p>\n");
  for (size_t i = 0; i < names.n_items; i++) {
    const char *path = path_join(arena, folder, names.items[i]);
    Bytes packed = has_suffix(path, ".pb") ? file_read(arena, path, SIZE_MAX) : (Bytes){0};
    const Case *script = packed.size ? case_unpack(arena, packed.data, packed.size) : NULL;
    if (script)
      text_format(page, "<details><summary>unconfirmed/%s</summary><pre>%s</pre></details>\n",
                  html(page, names.items[i]), html(page, print_case(arena, script)));
  }
}

// ---- The chart ----

enum { CHART_LEFT = 60, CHART_WIDTH = 880, CHART_BOTTOM = 220, CHART_HEIGHT = 205, GRID_LINES = 4 };

static void add_chart(Text *page, const json_t *timeline, const Findings *findings) {
  double seconds = 0, edges = 1;
  for (size_t i = 0; i < json_array_size(timeline); i++) {
    seconds = fmax(seconds, member_number(json_array_get(timeline, i), "time_s"));
    edges = fmax(edges, member_number(json_array_get(timeline, i), "edges"));
  }
  if (seconds == 0)
    return;
  edges = ceil(edges / (GRID_LINES * 1000)) * GRID_LINES * 1000;
  text_add(page, "<h2>Coverage over time</h2>\n"
                 "<p class=note>Edges reached. A dot marks when a finding was first seen.</p>\n"
                 "<svg viewBox='0 0 980 250' role=img aria-label='Edges reached over time'>\n");
  for (int i = 0; i <= GRID_LINES; i++) {
    int y = CHART_BOTTOM - CHART_HEIGHT * i / GRID_LINES;
    text_format(page, "<line x1='%d' x2='%d' y1='%d' y2='%d'/>", CHART_LEFT,
                CHART_LEFT + CHART_WIDTH, y, y);
    text_format(page, "<text x='%d' y='%d' text-anchor='end'>%s</text>", CHART_LEFT - 8, y + 4,
                grouped(page, (json_int_t)edges * i / GRID_LINES));
    text_format(page, "<text x='%d' y='%d' text-anchor='middle'>%s</text>\n",
                CHART_LEFT + CHART_WIDTH * i / GRID_LINES, CHART_BOTTOM + 22,
                duration(page, seconds * i / GRID_LINES));
  }
  text_format(page, "<polyline points='%d,%d", CHART_LEFT, CHART_BOTTOM);
  for (size_t i = 0; i < json_array_size(timeline); i++) {
    const json_t *point = json_array_get(timeline, i);
    text_format(page, " %.1f,%.1f",
                CHART_LEFT + CHART_WIDTH * member_number(point, "time_s") / seconds,
                CHART_BOTTOM - CHART_HEIGHT * member_number(point, "edges") / edges);
  }
  text_add(page, "'/>\n");
  for (size_t i = 0; i < findings->n_entries; i++) {
    const Entry *entry = findings->entries[i];
    text_format(page, "<circle cx='%.1f' cy='%d' r='4'><title>%s</title></circle>\n",
                CHART_LEFT + CHART_WIDTH * fmin(1, entry->first_seen_s / seconds), CHART_BOTTOM,
                html(page, entry->id));
  }
  text_add(page, "</svg>\n");
}

// ---- Tables ----

static void add_checks(Text *page, const json_t *summary) {
  text_add(page, "<h2>Checks</h2>\n<table>\n<tr><th>Oracle<th class=n>Agree<th class=n>Mismatch"
                 "<th class=n>Inconclusive<th class=n>Inherited<th>Why inconclusive\n");
  const char *oracle = NULL;
  const json_t *verdicts = NULL;
  json_object_foreach(json_object_get(summary, "checks_by_oracle"), oracle, verdicts) {
    text_format(page, "<tr><td>%s", html(page, oracle));
    for (int verdict = 0; verdict < VERDICT_COUNT; verdict++)
      text_format(page, "<td class=n>%s", count_member(page, verdicts, verdict_name(verdict)));
    const char *separator = "";
    const char *reason = NULL;
    const json_t *count = NULL;
    text_add(page, "<td class=note>");
    json_t *reasons = json_object_get(json_object_get(summary, "inconclusive"), oracle);
    json_object_foreach(reasons, reason, count) {
      text_format(page, "%s%s&nbsp;%s", separator, html(page, reason),
                  grouped(page, json_integer_value(count)));
      separator = "; ";
    }
    text_add(page, "\n");
  }
  text_add(page, "</table>\n");
}

static void add_lacked_features(Text *page, const json_t *features) {
  if (!json_array_size(features))
    return;
  text_add(page, "<h2>Features that the engine lacks</h2>\n<p class=note>Each was tried at the "
                 "start, and the generator left it out.</p>\n<ul>\n");
  for (size_t i = 0; i < json_array_size(features); i++) {
    const char *name = json_string_value(json_array_get(features, i));
    text_format(page, "<li>%s\n", html(page, name ? name : ""));
  }
  text_add(page, "</ul>\n");
}

static void add_branch_table(Text *page, const char *subject, const json_t *tallies) {
  text_format(page,
              "<table>\n<tr><th>%s<th class=n>Taken<th class=n>Branches<th class=n>Share<th>\n",
              subject);
  for (size_t i = 0; i < json_array_size(tallies); i++) {
    const json_t *tally = json_array_get(tallies, i);
    text_format(page,
                "<tr><td>%s <span class=note>%s</span><td class=n>%s<td class=n>%s<td class=n>%s"
                "<td><meter value=%lld max=%lld></meter>\n",
                html_member(page, tally, "name"), html_member(page, tally, "file"),
                count_member(page, tally, "covered"), count_member(page, tally, "branches"),
                share(page, tally, "covered", "branches"), member_count(tally, "covered"),
                member_count(tally, "branches"));
  }
  text_add(page, "</table>\n");
}

static void add_coverage(Text *page, const json_t *coverage) {
  text_format(page,
              "<h2>Branch coverage</h2>\n<p>%s inputs take %s of the optimiser's branches.</p>\n",
              count_member(page, coverage, "inputs"),
              share(page, json_object_get(coverage, "optimiser"), "covered", "branches"));
  add_branch_table(page, "Optimiser functions least reached",
                   json_object_get(coverage, "least_reached"));
  text_add(page, "<p></p>\n");
  add_branch_table(page, "Source file", json_object_get(coverage, "files"));
}

void report_write(Arena *arena, const char *out) {
  const char *path = claim_out_file(arena, out, OUT_REPORT);
  json_t *summary = json_file_read(path_join(arena, out, "summary.json"));
  json_t *coverage = json_file_read(path_join(arena, out, "coverage.json"));
  Findings findings = findings_open(arena, path_join(arena, out, "findings"));
  Text page = {.arena = arena};
  add_answer(&page, summary, findings);
  add_findings(&page, findings, summary);
  add_other_reports(&page, summary);
  add_findings_by_place(&page, "Fixed since the base",
                        findings_open(arena, path_join(arena, out, "fixed")));
  add_findings_by_place(&page, "Slower than on the base",
                        findings_open(arena, path_join(arena, out, "slowdowns")));
  add_unconfirmed(&page, path_join(arena, out, "unconfirmed"));
  add_change(&page, json_object_get(summary, "change"));
  if (summary) {
    add_overview(&page, summary);
    add_chart(&page, json_object_get(summary, "timeline"), &findings);
    add_checks(&page, summary);
    add_lacked_features(&page, json_object_get(summary, "lacked_features"));
  }
  if (json_object_get(coverage, "least_reached"))
    add_coverage(&page, coverage);
  file_write_text(path, whole_page(arena, text_string(&page)));
}
