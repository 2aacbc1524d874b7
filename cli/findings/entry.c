#include "cli/findings/entry.h"

#include "cli/findings/diagnosis_json.h"
#include "cli/system/files.h"
#include "cli/system/json_file.h"
#include "engines/engine_kind.h"
#include "grammar/base/text.h"

#include <string.h>

static const char RECORD[] = "finding.json";

static json_t *text_or_null(const char *text) {
  return *text ? json_text(text) : json_null();
}

json_t *signature_json(Arena *arena, Signature signature) {
  SignatureText text = signature_text(arena, signature);
  return json_pack("{so so}", "cures", json_text(text.cures), "constructs",
                   json_text(text.constructs));
}

Signature signature_of_json(Arena *arena, const json_t *object) {
  return signature_parse(
      arena, (SignatureText){member_text(object, "cures"), member_text(object, "constructs")});
}

json_t *provenance_json(const Provenance *provenance) {
  return json_pack("{ss so so so sb so so}", "engine_kind", engine_kind()->id, "sqlite",
                   json_text(provenance->version), "source_id", text_or_null(provenance->source_id),
                   "commit", text_or_null(provenance->commit), "edited", provenance->has_edits,
                   "engine", text_or_null(provenance->identity), "extensions",
                   text_or_null(provenance->extensions));
}

Provenance provenance_of_json(Arena *arena, const json_t *object) {
  return (Provenance){
      member_copy(arena, object, "sqlite"), member_copy(arena, object, "source_id"),
      member_copy(arena, object, "commit"), json_is_true(json_object_get(object, "edited")),
      member_copy(arena, object, "engine"), member_copy(arena, object, "extensions")};
}

const char *provenance_text(Arena *arena, const Provenance *provenance) {
  if (!*provenance->commit)
    return provenance->version;
  return arena_format(arena, "%s (commit %.12s%s)", provenance->version, provenance->commit,
                      provenance->has_edits ? " with edits" : "");
}

static Entry entry_of_json(Arena *arena, const json_t *record) {
  const json_t *signature = json_object_get(record, "signature");
  return (Entry){
      .id = member_copy(arena, record, "id"),
      .kind = kind_named(member_text(record, "kind")),
      .oracle = member_copy(arena, record, "oracle"),
      .variant = member_copy(arena, record, "variant"),
      .title = member_copy(arena, record, "title"),
      .effect = member_copy(arena, record, "effect"),
      .is_signed = json_is_object(signature),
      .signature = signature ? signature_of_json(arena, signature) : (Signature){0},
      .cure = member_copy(arena, record, "cure"),
      .explanation = member_copy(arena, record, "explanation"),
      .answers = answers_of_json(arena, json_object_get(record, "answers")),
      .diagnosis = diagnosis_of_record(arena, record),
      .resembles = member_copy(arena, record, "resembles"),
      .accepted_by = member_copy(arena, record, "accepted_by"),
      .file = member_copy(arena, record, "file"),
      .engine = provenance_of_json(arena, record),
      .base = provenance_of_json(arena, json_object_get(record, "base")),
      .sql = member_copy(arena, record, "sql"),
      .sql_bytes = member_count(record, "sql_bytes"),
      .setup_statements = member_count(record, "setup_statements"),
      .is_reduced = json_is_true(json_object_get(record, "reduced")),
      .reduce_s = member_number(record, "reduce_s"),
      .first_seen_s = member_number(record, "first_seen_s"),
      .hits = member_count(record, "hits"),
      .hits_reduced = member_count(record, "hits_reduced"),
      .is_private = json_is_true(json_object_get(record, "private")),
      .is_on_users_tables = json_is_true(json_object_get(record, "users_tables")),
      .is_against_directive = json_is_true(json_object_get(record, "against_directive")),
      .is_gone = json_is_true(json_object_get(record, "gone")),
  };
}

Entry entry_blank(void) {
  return entry_of_json(NULL, NULL);
}

Entry *entry_read(Arena *arena, const char *folder) {
  json_t *record = json_file_read(path_join(arena, folder, RECORD));
  if (!record)
    return NULL;
  Entry *entry = NEW(arena, Entry);
  *entry = entry_of_json(arena, record);
  json_decref(record);
  return entry;
}

// NULL takes the key out.
static void set_optional(json_t *record, const char *key, json_t *value) {
  if (value)
    json_object_set_new(record, key, value);
  else
    json_object_del(record, key);
}

void entry_write(Arena *arena, const char *folder, const Entry *entry) {
  const char *path = path_join(arena, folder, RECORD);
  json_t *record = json_file_read(path);
  record = record ? record : json_object();
  json_object_update_new(
      record,
      json_pack("{so ss ss so so so sI sI sb so so sI sI sb}", "id", json_text(entry->id), "kind",
                kind_name(entry->kind), "oracle", entry->oracle, "title", json_text(entry->title),
                "explanation", json_text(entry->explanation), "sql", json_text(entry->sql),
                "sql_bytes", entry->sql_bytes, "setup_statements", entry->setup_statements,
                "reduced", entry->is_reduced, "reduce_s", json_seconds(entry->reduce_s),
                "first_seen_s", json_seconds(entry->first_seen_s), "hits", entry->hits,
                "hits_reduced", entry->hits_reduced, "gone", entry->is_gone));
  json_object_update_new(record, provenance_json(&entry->engine));
  set_optional(record, "variant", *entry->variant ? json_text(entry->variant) : NULL);
  set_optional(record, "signature",
               entry->is_signed ? signature_json(arena, entry->signature) : NULL);
  set_optional(record, "effect", *entry->effect ? json_text(entry->effect) : NULL);
  set_optional(record, "cure", *entry->cure ? json_text(entry->cure) : NULL);
  set_optional(record, "resembles", *entry->resembles ? json_text(entry->resembles) : NULL);
  set_optional(record, "accepted_by", *entry->accepted_by ? json_text(entry->accepted_by) : NULL);
  set_optional(record, "private", entry->is_private ? json_true() : NULL);
  set_optional(record, "users_tables", entry->is_on_users_tables ? json_true() : NULL);
  set_optional(record, "against_directive", entry->is_against_directive ? json_true() : NULL);
  set_optional(record, "file", *entry->file ? json_text(entry->file) : NULL);
  set_optional(record, "base", *entry->base.version ? provenance_json(&entry->base) : NULL);
  set_optional(record, "answers", answers_json(entry->answers));
  diagnosis_store(record, &entry->diagnosis);
  json_file_write(path, record);
  json_decref(record);
}

void entry_copy_files(Arena *arena, const char *from, const char *to, const Entry *entry) {
  const char *names[] = {"case.pb", "repro.sql", engine_kind()->regression_file, "repro.c"};
  folder_make(to);
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    const char *original = path_join(arena, from, names[i]);
    if (path_exists(original))
      file_copy(arena, original, path_join(arena, to, names[i]));
  }
  entry_write(arena, to, entry);
}

Case *entry_case(Arena *arena, const char *folder) {
  const char *path = path_join(arena, folder, "case.pb");
  if (!path_exists(path))
    return NULL;
  Bytes packed = file_read(arena, path, SIZE_MAX);
  return packed.size ? case_unpack(arena, packed.data, packed.size) : NULL;
}

Identity entry_identity(const Entry *entry) {
  return (Identity){entry->kind, entry->is_signed ? &entry->signature : NULL, entry->title};
}

bool entry_covers(const Entry *cause, const Entry *other) {
  return identity_covers(entry_identity(cause), entry_identity(other));
}

const char *entry_headline(Arena *arena, const Entry *entry) {
  Text line = {.arena = arena};
  if (!entry->is_signed)
    text_format(&line, "%s: ", kind_name(entry->kind));
  text_add(&line, entry->title);
  if (*entry->cure)
    text_format(&line, ". %s", entry->cure);
  if (*entry->resembles)
    text_format(&line, " (It resembles the known finding %s.)", entry->resembles);
  return text_string(&line);
}

const char *entry_public_headline(Arena *arena, const Entry *entry) {
  return entry->is_private ? arena_format(arena, "A finding of the kind %s", kind_name(entry->kind))
                           : entry_headline(arena, entry);
}

bool entry_is_new(const Entry *entry) {
  return !entry->is_gone && !*entry->resembles && !*entry->accepted_by;
}

bool entry_is_probably_known(const Entry *entry) {
  return !entry->is_gone && *entry->resembles;
}

bool entry_is_gone(const Entry *entry) {
  return entry->is_gone;
}

bool entry_is_accepted(const Entry *entry) {
  return !entry->is_gone && *entry->accepted_by;
}

bool entry_is_change(const Entry *entry) {
  return entry->kind == KIND_CHANGED;
}

bool entry_was_hit(const Entry *entry) {
  return entry->was_hit;
}

const char *entry_query(Arena *arena, const Entry *entry) {
  enum { WIDEST = 160 };
  Strings lines = split_lines(arena, arena_text(arena, entry->sql, strlen(entry->sql)));
  const char *last = lines.n_items ? lines.items[lines.n_items - 1] : "";
  return arena_format(arena, "%.*s%s", WIDEST, last, strlen(last) > WIDEST ? "..." : "");
}
