#include "cli/report/report.h"

#include "cli/findings/findings.h"
#include "cli/findings/out_folder.h"
#include "cli/report/html.h"
#include "cli/report/report_change.h"
#include "cli/system/files.h"
#include "cli/system/json_file.h"
#include "grammar/syntax/print.h"

#include <math.h>
#include <string.h>

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
    "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
    "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; "
    "style-src 'unsafe-inline'\">\n"
    "<title>planfuzz report</title>\n<style>\n"
    ":root { color-scheme: light dark; --accent: #2f7bd1; --faint: #8883; --muted: #808890 }\n"
    "body { font: 15px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto;"
    " padding: 0 1rem }\n"
    "h2 { margin-top: 2.2rem } h3 { margin: 0; overflow-wrap: anywhere }\n"
    "a { color: var(--accent) } .note, dt, th { color: var(--muted); font-weight: normal }\n"
    "dl { display: flex; flex-wrap: wrap; gap: .8rem 2.2rem } dd { margin: 0; font-size: 1.4rem }\n"
    "table { border-collapse: collapse; width: 100% }\n"
    "th, td { text-align: left; padding: .25rem .6rem; border-bottom: 1px solid var(--faint);"
    " vertical-align: top }\n"
    ".n { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap }\n"
    "article { border: 1px solid var(--faint); border-radius: 6px; padding: 1rem;"
    " margin: 1rem 0 }\n"
    "pre { background: #8881; padding: .7rem; white-space: pre-wrap; overflow-wrap: anywhere }\n"
    ".diff code { white-space: pre-wrap; overflow-wrap: anywhere } .diff td { white-space: nowrap "
    "}\n"
    ".checked { background: #2da44e28 } .reached { background: #d4a72c38 }\n"
    ".never-reached { background: #d1492f30 }\n"
    "summary { cursor: pointer } meter { width: 8rem }\n"
    "svg { width: 100% } svg text { fill: var(--muted); font-size: 12px }\n"
    "svg line { stroke: var(--faint) } circle { fill: #d1492f }\n"
    "polyline { fill: none; stroke: var(--accent); stroke-width: 2 }\n"
    "</style>\n";

static const char *html_provenance(Text *page, const Provenance *provenance) {
  return html(page, provenance_text(page->arena, provenance));
}

static void add_verdict(Text *page, const json_t *summary) {
  const char *verdict = member_text(summary, "verdict");
  if (strcmp(verdict, "none") == 0)
    text_format(page, "<p><strong>No verdict:</strong> %s.</p>\n",
                html_member(page, summary, "no_verdict_because"));
  else if (*verdict)
    text_format(page, "<p><strong>The latest run %s.</strong></p>\n", html(page, verdict));
}

static void add_overview(Text *page, const json_t *summary) {
  Provenance engine = provenance_of_json(page->arena, summary);
  Provenance base = provenance_of_json(page->arena, json_object_get(summary, "base"));
  text_format(page, "<p class=note>SQLite %s%s%s, %s, seed %lld</p>\n",
              html_provenance(page, &engine), *base.version ? " against the base " : "",
              html_provenance(page, &base), html_member(page, summary, "fuzzer"),
              member_count(summary, "seed"));
  add_verdict(page, summary);
  text_add(page, "<dl>\n");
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

// Even a title can quote a value, in an error's message.
static const char *public_headline(Arena *arena, const Entry *entry) {
  return entry->is_private ? arena_format(arena, "A finding of the kind %s", kind_name(entry->kind))
                           : entry_headline(arena, entry);
}

static void add_finding(Text *page, const Findings *findings, const Entry *entry) {
  Arena *arena = page->arena;
  const char *folder = html(page, basename(findings->folder));
  const char *id = html(page, entry->id);
  text_format(page, "<article id='%s'>\n<h3>%s%s</h3>\n<p class=note>%s/%s, on SQLite %s</p>\n", id,
              entry->is_gone ? "Gone: " : "", html(page, public_headline(arena, entry)), folder, id,
              html_provenance(page, &entry->engine));
  if (entry->is_private) {
    text_add(page,
             "<p>It holds values of your data, so only its folder shows it.</p>\n</article>\n");
    return;
  }
  const char *repro = path_join(arena, entry_folder(arena, findings, entry), "repro.sql");
  if (path_exists(repro))
    text_format(page, "<pre>%s</pre>\n",
                html(page, (char *)file_read(arena, repro, SIZE_MAX).data));
  text_format(page, "<details%s><summary>%s</summary><pre>%s</pre></details>\n</article>\n",
              *entry->base.version ? " open" : "",
              *entry->variant ? "Rows and plans" : "Report and stack",
              html(page, entry->explanation));
}

static void add_each_finding(Text *page, const char *heading, const Findings *findings) {
  if (findings->n_entries)
    text_format(page, "<h2>%s</h2>\n", heading);
  for (size_t i = 0; i < findings->n_entries; i++)
    add_finding(page, findings, findings->entries[i]);
}

static void add_findings(Text *page, const Findings *findings) {
  text_format(page, "<h2>Findings: %zu</h2>\n", findings->n_entries - findings_gone(findings));
  if (!findings->n_entries)
    return;
  text_add(page, "<table>\n<tr><th>What<th class=n>Hits<th class=n>First seen\n");
  for (size_t i = 0; i < findings->n_entries; i++) {
    const Entry *entry = findings->entries[i];
    const char *id = html(page, entry->id);
    text_format(page,
                "<tr><td>%s<a href='#%s'>%s</a><br><code>%s</code><td class=n>%s<td class=n>%s\n",
                entry->is_gone ? "<strong>Gone:</strong> " : "", id,
                html(page, public_headline(page->arena, entry)),
                entry->is_private ? "" : html(page, entry_query(page->arena, entry)),
                grouped(page, entry->hits), duration(page, entry->first_seen_s));
  }
  text_add(page, "</table>\n");
}

static void add_other_reports(Text *page, const json_t *summary) {
  const char *name = NULL;
  const json_t *hits = NULL;
  json_object_foreach(json_object_get(summary, "known_hits"), name, hits) {
    text_format(page, "<p class=note>Known finding %s: %s hits</p>\n", html(page, name),
                grouped(page, json_integer_value(hits)));
  }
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
             "a fresh process did not. That can be a fault that needs a long history.</p>\n");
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
              "<h2>Branch coverage</h2>\n<p>%s inputs take %s of the optimiser's branches "
              "(where.c, wherecode.c, whereexpr.c and select.c).</p>\n",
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
  text_format(&page, "%s<h1>planfuzz report</h1>\n", HEAD);
  if (summary)
    add_overview(&page, summary);
  add_findings(&page, &findings);
  add_other_reports(&page, summary);
  add_unconfirmed(&page, path_join(arena, out, "unconfirmed"));
  add_change(&page, json_object_get(summary, "change"));
  if (summary) {
    add_chart(&page, json_object_get(summary, "timeline"), &findings);
    add_checks(&page, summary);
  }
  if (json_object_get(coverage, "least_reached"))
    add_coverage(&page, coverage);
  add_each_finding(&page, "Each finding", &findings);
  Findings fixed = findings_open(arena, path_join(arena, out, "fixed"));
  add_each_finding(&page, "Fixed since the base", &fixed);
  Findings slowdowns = findings_open(arena, path_join(arena, out, "slowdowns"));
  add_each_finding(&page, "Slower than on the base", &slowdowns);
  file_write_text(path, text_string(&page));
}
