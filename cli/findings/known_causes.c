#include "cli/findings/known_causes.h"

#include "cli/script/load_case.h"
#include "cli/system/child.h"
#include "cli/system/files.h"
#include "harness/triage/known.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WATCHDOG_SECONDS = 60 };

static void add_file(Arena *arena, KnownCases *cases, const char *path, const char *name) {
  const char *error = NULL;
  KnownCase known = {.name = name, .script = load_case(arena, path, &error)};
  if (!known.script)
    fail("%s", error);
  if (has_suffix(path, ".sql"))
    known.sql = (const char *)file_read(arena, path, MAX_SCRIPT_BYTES).data;
  PUSH(arena, cases, items, known);
}

static const char *sibling(Arena *arena, const char *path, const char *name) {
  return arena_format(arena, "%.*s%s", (int)(basename(path) - path), path, name);
}

static void add_finding(Arena *arena, KnownCases *cases, const char *record_path) {
  json_t *record = json_file_read(record_path);
  const char *name = arena_format(arena, "%s", member_text(record, "id"));
  const char *title = arena_format(arena, "%s", member_text(record, "title"));
  if (json_object_get(record, "signature"))
    add_file(arena, cases, sibling(arena, record_path, "case.pb"), name);
  else if (record)
    PUSH(arena, cases, items, ((KnownCase){.name = name, .title = title}));
  json_decref(record);
}

static void add_path(Arena *arena, KnownCases *cases, const char *path) {
  Strings files = {0};
  files_find(arena, path, "", &files);
  for (size_t i = 0; i < files.n_items; i++) {
    const char *file = files.items[i];
    if (strcmp(basename(file), "finding.json") == 0)
      add_finding(arena, cases, file);
    else if (file == path ||
             (has_suffix(file, ".sql") && !path_exists(sibling(arena, file, "finding.json"))))
      add_file(arena, cases, file, printable(arena, file));
  }
}

KnownCases known_cases_load(Arena *arena, Strings paths, bool with_shipped) {
  KnownCases cases = {0};
  for (const KnownScript *shipped = SHIPPED_KNOWN; with_shipped && shipped->name; shipped++) {
    const Case *script = parse_case(arena, shipped->sql, strlen(shipped->sql));
    PUSH(arena, &cases, items, ((KnownCase){shipped->name, shipped->sql, script}));
  }
  for (size_t i = 0; i < paths.n_items; i++)
    add_path(arena, &cases, paths.items[i]);
  return cases;
}

typedef struct {
  Arena *arena;
  const Triage *triage;
  const KnownCase *known;
  const char *result;
} Signing;

static int sign(void *context) {
  const Signing *signing = context;
  alarm(WATCHDOG_SECONDS);
  SessionOptions options = triage_session_options(signing->triage);
  Signatures signatures = {0};
  known_sign(signing->arena, &options, signing->known->script, &signatures);
  json_t *causes = json_array();
  for (size_t i = 0; i < signatures.n_items; i++)
    json_array_append_new(causes, json_pack("{ss s{ssss}}", "name", signing->known->name,
                                            "signature", "cures", signatures.items[i].cures,
                                            "constructs", signatures.items[i].constructs));
  json_file_write(signing->result, json_pack("{so}", "causes", causes));
  return signatures.n_items ? EXIT_FINDING : EXIT_CLEAN;
}

static void add_causes(Arena *arena, const Triage *triage, const KnownCase *known, json_t *causes) {
  folder_make(triage->folder);
  const char *path = path_join(arena, triage->folder, "finding.json");
  ChildEnd end = child_wait(child_fork(sign, &(Signing){arena, triage, known, path}));
  if (end.status == EXIT_BAD_INPUT)
    exit(EXIT_BAD_INPUT);
  json_t *result = NULL;
  if (end.status == EXIT_FINDING) {
    result = json_file_read(path);
    json_array_extend(causes, json_object_get(result, "causes"));
  } else if (triage_crash(arena, triage, known->script, 0)) {
    result = json_file_read(path);
    json_array_append_new(
        causes, json_pack("{ssss}", "name", known->name, "title", member_text(result, "title")));
  }
  json_decref(result);
}

json_t *known_cases_sign(Arena *arena, const KnownCases *cases, const Triage *triage) {
  json_t *causes = json_array();
  for (const KnownCase *known = cases->items; known < cases->items + cases->n_items; known++) {
    if (known->title)
      json_array_append_new(causes,
                            json_pack("{ssss}", "name", known->name, "title", known->title));
    else if (!known->sql || known_applies(known->sql, triage->engine.dialect.version))
      add_causes(arena, triage, known, causes);
  }
  return causes;
}
