#include "cli/report/sarif.h"

#include "cli/findings/findings.h"
#include "cli/findings/out_folder.h"
#include "cli/system/files.h"
#include "cli/system/json_file.h"
#include "grammar/base/text.h"

#include <ctype.h>

static const char *const RULES[KIND_COUNT] = {
    [KIND_WRONG_RESULT] = "A statement gives a wrong result",
    [KIND_ERROR] = "A statement fails that should not",
    [KIND_SLOWDOWN] = "A query is much slower than on the base",
    [KIND_TIMEOUT] = "A statement does not end",
    [KIND_CRASH] = "A statement crashes the engine",
    [KIND_EXPECTATION] = "A script does not give what it expects",
    [KIND_CHANGED] = "A statement answers otherwise than on the base",
    [KIND_CORRUPTION] = "The engine finds a sound database damaged",
};

// In a message, brackets would make a link and braces a placeholder.
static json_t *message(Arena *arena, const char *text) {
  Text safe = {.arena = arena};
  for (const char *at = printable(arena, text); *at; at++) {
    text_add_bytes(&safe, "\\", strchr("[]\\", *at) != NULL);
    text_add_bytes(&safe, at, strchr("{}", *at) != NULL);
    text_add_bytes(&safe, at, 1);
  }
  return json_pack("{ss}", "text", text_string(&safe));
}

static json_t *location(Arena *arena, const char *path, size_t line) {
  Text uri = {.arena = arena};
  for (const unsigned char *at = (const unsigned char *)path; *at; at++)
    text_format(&uri, isalnum(*at) || strchr("/-._~", *at) ? "%c" : "%%%02X", *at);
  return json_pack("{s{s{ss} s{sI}}}", "physicalLocation", "artifactLocation", "uri",
                   text_string(&uri), "region", "startLine", (json_int_t)(line ? line : 1));
}

static const char *description(Arena *arena, const Entry *entry) {
  enum { MOST_SQL = 4000 };
  Text text = {.arena = arena};
  text_format(&text, "%s\n", entry_public_headline(arena, entry));
  if (!entry->is_private) {
    text_format(&text, "\n%.*s%s\n", MOST_SQL, entry->sql,
                strlen(entry->sql) > MOST_SQL ? "...\n" : "");
    FOR_EACH(answer, entry->answers.items, entry->answers.n_items) {
      text_format(&text, "%s %.*s\n", answer_caption(answer), MOST_SQL,
                  answer_in_brief(arena, answer));
    }
  }
  text_format(&text, "\nIts files are in findings/%s.", entry->id);
  text_add(&text, entry_is_change(entry) ? " " HOW_TO_ACCEPT : "");
  text_add(&text, entry->diagnosis.n_suspects ? " " WHAT_A_SUSPECT_IS : "");
  return text_string(&text);
}

static json_t *result(Arena *arena, const Entry *entry) {
  json_t *places = json_array();
  FOR_EACH(suspect, entry->diagnosis.suspects, entry->diagnosis.n_suspects) {
    json_t *place = location(arena, suspect->file, suspect->line);
    json_object_set_new(place, "message",
                        message(arena, arena_format(arena, "A suspect in %s", suspect->function)));
    json_array_append_new(places, place);
  }
  // GitHub refuses a result that has no place.
  if (!json_array_size(places))
    json_array_append_new(
        places, location(arena, arena_format(arena, "findings/%s/repro.sql", entry->id), 1));
  json_t *first = json_pack("[O]", json_array_get(places, 0));
  json_array_remove(places, 0);
  // GitHub tells alerts apart by this fingerprint alone, and two findings may share a line.
  return json_pack("{ss ss so so so s{so}}", "ruleId", kind_name(entry->kind), "level",
                   entry_is_new(entry) ? "error" : "warning", "message",
                   message(arena, description(arena, entry)), "locations", first,
                   "relatedLocations", places, "partialFingerprints", "primaryLocationLineHash",
                   json_text(entry->id));
}

static json_t *rules(void) {
  json_t *all = json_array();
  for (FindingKind kind = KIND_NONE + 1; kind < KIND_COUNT; kind++)
    json_array_append_new(
        all, json_pack("{ss s{ss} s{ss} s{ss}}", "id", kind_name(kind), "shortDescription", "text",
                       RULES[kind], "fullDescription", "text", RULES[kind], "help", "text",
                       "The finding's folder has repro.sql, which shows it. " WHAT_A_SUSPECT_IS));
  return all;
}

void sarif_write(Arena *arena, const char *out, const char *path) {
  if (path_exists(path) && !path_is_file(path))
    fail("%s is not a regular file", path);
  claim_file(arena, path, "sarif-2.1.0");
  Findings findings = findings_open(arena, path_join(arena, out, "findings"));
  json_t *results = json_array();
  FOR_EACH(entry, findings.entries, findings.n_entries) {
    if (!(*entry)->is_gone && !entry_is_accepted(*entry))
      json_array_append_new(results, result(arena, *entry));
  }
  json_t *log =
      json_pack("{ss ss s[{s{s{ss so}} so}]}", "$schema",
                "https://json.schemastore.org/sarif-2.1.0.json", "version", "2.1.0", "runs", "tool",
                "driver", "name", "planfuzz", "rules", rules(), "results", results);
  json_file_write(path, log);
  json_decref(log);
}
