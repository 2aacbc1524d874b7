#include "cli/report/report_findings.h"

#include "cli/system/files.h"
#include "cli/system/json_file.h"
#include "engines/engine_kind.h"

// ---- Filters ----

typedef const char *EntryText(const Entry *entry);

static const char *kind_of(const Entry *entry) {
  return kind_name(entry->kind);
}

static const char *oracle_of(const Entry *entry) {
  return entry->oracle;
}

static const char *status_of(const Entry *entry) {
  return entry->is_gone             ? "gone"
         : entry_is_accepted(entry) ? "accepted"
         : entry_is_new(entry)      ? "new"
                                    : "known";
}

static const char *file_of(const Entry *entry) {
  return entry->diagnosis.n_suspects ? entry->diagnosis.suspects->file : "No suspect";
}

static const struct {
  const char *name;
  EntryText *of;
} FILTERS[] = {{"status", status_of}, {"kind", kind_of}, {"oracle", oracle_of}, {"file", file_of}};

typedef struct {
  const char *name;
  Findings members;
} Group;

typedef struct {
  Group *items;
  size_t n_items;
} Groups;

// In the order of their first members.
static Groups grouped_by(Arena *arena, Findings findings, EntryText *name_of) {
  Groups groups = {0};
  FOR_EACH(entry, findings.entries, findings.n_entries) {
    size_t at = 0;
    while (at < groups.n_items && strcmp(groups.items[at].name, name_of(*entry)) != 0)
      at++;
    if (at == groups.n_items)
      PUSH(arena, &groups, items, ((Group){name_of(*entry), {arena, findings.folder}}));
    PUSH(arena, &groups.items[at].members, entries, *entry);
  }
  return groups;
}

void add_filters(Text *page, Findings findings) {
  if (findings.n_entries < 2)
    return;
  text_add(page, "<form id=filters>\n");
  FOR_EACH(filter, FILTERS, COUNT_OF(FILTERS)) {
    text_format(page, "<label>%s <select name=%s><option value=''>any", filter->name, filter->name);
    Groups groups = grouped_by(page->arena, findings, filter->of);
    FOR_EACH(group, groups.items, groups.n_items) {
      const char *name = html(page, group->name);
      text_format(page, "<option value='%s'>%s (%zu)", name, name, group->members.n_entries);
    }
    text_add(page, "</select></label>\n");
  }
  text_add(page, "<output class=note></output>\n</form>\n");
}

// ---- One finding ----

static void add_script(Text *page, const char *path) {
  if (path_exists(path))
    text_format(page,
                "<div><h5>Script <button type=button class=copy>Copy</button></h5><pre>%s</pre>"
                "</div>\n",
                html(page, (char *)file_read(page->arena, path, SIZE_MAX).data));
}

static void add_excerpt(Text *page, const Suspect *suspect) {
  char *rest = arena_format(page->arena, "%s", suspect->excerpt);
  text_add(page, "<pre class=source>");
  for (size_t number = suspect->excerpt_line; rest && *rest; number++) {
    const char *tag = number == suspect->line ? "mark" : "span";
    text_format(page, "<%s><i>%zu</i> %s</%s>\n", tag, number, html(page, strsep(&rest, "\n")),
                tag);
  }
  text_add(page, "</pre>");
}

static void add_suspects(Text *page, const Diagnosis *diagnosis) {
  if (!diagnosis->n_suspects && !diagnosis->why_none)
    return;
  text_add(page, "<div><h5>Suspects</h5>\n");
  if (diagnosis->why_none)
    text_format(page, "<p class=note>None: %s.</p>\n", html(page, diagnosis->why_none));
  FOR_EACH(suspect, diagnosis->suspects, diagnosis->n_suspects) {
    text_format(page, "<details%s><summary><code>%s:%zu</code> in <code>%s</code>%s",
                suspect == diagnosis->suspects ? " open" : "", html(page, suspect->file),
                suspect->line, html(page, suspect->function),
                suspect->is_changed ? " <strong>changed</strong>" : "");
    if (*suspect->commit)
      text_format(page, " <span class=note>commit %s</span>", html(page, suspect->commit));
    text_add(page, "</summary>");
    add_excerpt(page, suspect);
    text_add(page, "</details>\n");
  }
  text_add(page, "</div>\n");
}

static void add_answer(Text *page, const ShownAnswer *answer) {
  text_format(page, "<div class='answer%s'><h5>%s</h5><pre>%s",
              answer->role == ROLE_RIGHT ? " right" : "", answer_caption(answer),
              html(page, answer->outcome));
  for (size_t i = 0; i < answer->rows.n_items; i++) {
    const char *tag = i < answer->rows_only_here ? "mark" : "span";
    text_format(page, "<%s>%s</%s>\n", tag, html(page, answer->rows.items[i]), tag);
  }
  if (answer->row_count > answer->rows.n_items)
    text_format(page, "and %zu more", answer->row_count - answer->rows.n_items);
  text_add(page, "</pre>");
  if (*answer->query)
    text_format(page, "<p><code>%s;</code></p>", html(page, answer->query));
  if (*answer->plan)
    text_format(page, "<pre class=plan>%s</pre>", html(page, answer->plan));
  text_add(page, "</div>\n");
}

// What a closed finding shows: the same as the terminal does.
static void add_gist(Text *page, const Entry *entry) {
  const Suspect *first = entry->diagnosis.suspects;
  text_format(page, "<code>%s</code>", html(page, entry_query(page->arena, entry)));
  FOR_EACH(answer, entry->answers.items, entry->answers.n_items) {
    text_format(page, "<span class=gist>%s <code>%s</code></span>", answer_caption(answer),
                html(page, answer_in_brief(page->arena, answer)));
  }
  if (entry->diagnosis.n_suspects)
    text_format(page, "<span class=gist>suspect <code>%s:%zu</code></span>",
                html(page, basename(first->file)), first->line);
}

static void add_details(Text *page, const char *folder, const Entry *entry) {
  text_add(page, "<div class=sides>\n");
  add_script(page, path_join(page->arena, folder, "repro.sql"));
  add_suspects(page, &entry->diagnosis);
  text_add(page, "</div>\n<div class=sides>\n");
  FOR_EACH(answer, entry->answers.items, entry->answers.n_items) {
    add_answer(page, answer);
  }
  text_format(page, "</div>\n<details%s><summary>%s</summary><pre>%s</pre></details>\n",
              *entry->base.version || !entry->answers.n_items ? " open" : "",
              *entry->variant ? "The check that failed" : "Report and stack",
              html(page, entry->explanation));
}

static void add_finding(Text *page, Findings findings, const Entry *entry, bool is_open) {
  Arena *arena = page->arena;
  const char *id = html(page, entry->id);
  text_format(page, "<details class=finding id='%s'%s", id, is_open ? " open" : "");
  FOR_EACH(filter, FILTERS, COUNT_OF(FILTERS)) {
    text_format(page, " data-%s='%s'", filter->name, html(page, filter->of(entry)));
  }
  text_format(page, ">\n<summary><strong>%s</strong>",
              html(page, entry_public_headline(arena, entry)));
  if (!entry->is_private)
    add_gist(page, entry);
  text_format(page,
              "</summary>\n<p class=note>%s/%s, on %s %s. Hits: %s, the first after %s.</p>\n",
              html(page, basename(findings.folder)), id, engine_kind()->name,
              html(page, provenance_text(arena, &entry->engine)), grouped(page, entry->hits),
              duration(page, entry->first_seen_s));
  if (entry_is_change(entry) && entry_is_new(entry))
    text_add(page, "<p>" HOW_TO_ACCEPT "</p>\n");
  if (entry->is_private)
    text_add(page, "<p>It holds values of your data, so only its folder shows it.</p>\n");
  else
    add_details(page, entry_folder(arena, &findings, entry), entry);
  text_add(page, "</details>\n");
}

// ---- Groups ----

static const char *function_of(const Entry *entry) {
  return entry->diagnosis.n_suspects ? entry->diagnosis.suspects->function : "";
}

static const char *known_of(const Entry *entry) {
  return entry->resembles;
}

static void add_group(Text *page, const Group *group, const char *note, bool is_open) {
  text_format(page, "<section class=group>\n<h4>%s <span class=note>%s</span></h4>\n",
              html(page, group->name), note);
  FOR_EACH(entry, group->members.entries, group->members.n_entries) {
    add_finding(page, group->members, *entry, is_open);
  }
  text_add(page, "</section>\n");
}

void add_findings_by_place(Text *page, const char *heading, Findings findings) {
  enum { FEW = 3 };
  if (!findings.n_entries)
    return;
  text_format(page, "<section class=group>\n<h2>%s: %zu</h2>\n", heading, findings.n_entries);
  Groups files = grouped_by(page->arena, findings, file_of);
  FOR_EACH(file, files.items, files.n_items) {
    text_format(page, "<section class=group>\n<h3>%s <span class=note>%zu</span></h3>\n",
                html(page, file->name), file->members.n_entries);
    Groups functions = grouped_by(page->arena, file->members, function_of);
    FOR_EACH(function, functions.items, functions.n_items) {
      add_group(page, function, "", findings.n_entries <= FEW);
    }
    text_add(page, "</section>\n");
  }
  text_add(page, "</section>\n");
}

void add_findings_by_known(Text *page, Findings findings, json_t *known_hits) {
  if (!findings.n_entries)
    return;
  text_format(page,
              "<section class=group>\n<h2>Probably known: %zu</h2>\n<p class=note>Each resembles "
              "the known finding above it. It was not shown to be that, so it fails the run.</p>\n",
              findings.n_entries);
  Groups groups = grouped_by(page->arena, findings, known_of);
  FOR_EACH(group, groups.items, groups.n_items) {
    const char *hits = count_member(page, known_hits, group->name);
    add_group(page, group, arena_format(page->arena, "excused %s other reports", hits), false);
  }
  text_add(page, "</section>\n");
}
