#include "cli/findings/findings.h"

#include "cli/system/files.h"
#include "harness/triage/signature.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static const char *const CASE_FILES[] = {"case.pb", "repro.sql", "regression.test"};

static const char *entry_path(Arena *arena, const Findings *findings, const json_t *entry,
                              const char *name) {
  return arena_format(arena, "%s/%s/%s", findings->folder, member_text(entry, "id"), name);
}

static void insert_by_time(json_t *entries, json_t *record) {
  size_t at = json_array_size(entries);
  while (at > 0 && member_number(json_array_get(entries, at - 1), "first_seen_s") >
                       member_number(record, "first_seen_s"))
    at--;
  json_array_insert_new(entries, at, record);
}

Findings findings_open(Arena *arena, const char *folder) {
  Findings findings = {folder, json_array(), NULL, json_object(), json_object()};
  Strings ids = path_exists(folder) ? folder_list(arena, folder) : (Strings){0};
  for (size_t i = 0; i < ids.n_items; i++) {
    json_t *record =
        json_file_read(arena_format(arena, "%s/%s/finding.json", folder, ids.items[i]));
    // Users rename folders, so the name counts and not what the file says.
    if (json_object_set_new(record, "id", json_string(ids.items[i])) == 0)
      insert_by_time(findings.entries, record);
  }
  return findings;
}

static Signature signature_of(const json_t *signature) {
  return (Signature){member_text(signature, "cures"), member_text(signature, "constructs")};
}

static bool covers(const json_t *cause, const json_t *other) {
  const json_t *cause_signature = json_object_get(cause, "signature");
  const json_t *other_signature = json_object_get(other, "signature");
  if (cause_signature && other_signature)
    return signature_covers(signature_of(cause_signature), signature_of(other_signature));
  return !cause_signature && !other_signature &&
         strcmp(member_text(cause, "title"), member_text(other, "title")) == 0;
}

static json_t *find_cause(const json_t *causes, const json_t *record) {
  for (size_t i = 0; i < json_array_size(causes); i++)
    if (covers(json_array_get(causes, i), record))
      return json_array_get(causes, i);
  return NULL;
}

static void add_hits(Arena *arena, Findings *findings, json_t *entry, json_int_t hits) {
  member_add(entry, "hits", hits);
  member_add(findings->entry_hits, member_text(entry, "id"), hits);
  json_file_write(entry_path(arena, findings, entry, "finding.json"), entry);
}

static bool credit_known(Findings *findings, const json_t *record, json_int_t hits) {
  const json_t *known = find_cause(findings->known, record);
  if (known)
    member_add(findings->known_hits, member_text(known, "name"), hits);
  return known;
}

void findings_credit(Arena *arena, Findings *findings, const json_t *record, json_int_t hits) {
  json_t *entry = find_cause(findings->entries, record);
  if (hits > 0 && !credit_known(findings, record, hits) && entry)
    add_hits(arena, findings, entry, hits);
}

static const char *merged_path(Arena *arena, const Findings *findings, const json_t *entry,
                               const char *id) {
  const char *merged = entry_path(arena, findings, entry, "merged");
  folder_make(merged);
  return path_join(arena, merged, id);
}

// Two signatures may turn out to be two bugs after all, so a case of each is kept.
static void keep_as_merged(Arena *arena, const Findings *findings, const json_t *entry,
                           const json_t *record, const char *folder) {
  const char *id = signature_id(arena, signature_of(json_object_get(record, "signature")));
  const char *kept = merged_path(arena, findings, entry, id);
  if (path_exists(path_join(arena, kept, "finding.json")))
    return;
  folder_make(kept);
  for (size_t i = 0; i < COUNT_OF(CASE_FILES); i++) {
    Bytes bytes = file_read(arena, path_join(arena, folder, CASE_FILES[i]), SIZE_MAX);
    file_write(path_join(arena, kept, CASE_FILES[i]), bytes.data, bytes.size);
  }
  json_file_write(path_join(arena, kept, "finding.json"), record);
}

// Gives the entry the staged case. Its ID and its history stay.
static void replace_case(Arena *arena, const Findings *findings, json_t *entry, json_t *record,
                         const char *staged) {
  for (size_t i = 0; i < COUNT_OF(CASE_FILES); i++)
    file_move(path_join(arena, staged, CASE_FILES[i]),
              entry_path(arena, findings, entry, CASE_FILES[i]));
  json_object_del(record, "id");
  json_object_update(entry, record);
}

// `entry` was seen before all others that it covers.
static void absorb_covered(Arena *arena, Findings *findings, json_t *entry) {
  for (size_t i = json_array_size(findings->entries); i-- > 0;) {
    const json_t *other = json_array_get(findings->entries, i);
    if (other == entry || !covers(entry, other))
      continue;
    member_add(entry, "hits", member_count(other, "hits"));
    member_add(entry, "hits_reduced", member_count(other, "hits_reduced"));
    add_hits(arena, findings, entry, 0);
    json_object_del(findings->entry_hits, member_text(other, "id"));
    const char *kept = merged_path(arena, findings, entry, member_text(other, "id"));
    path_remove(kept);
    file_move(path_join(arena, findings->folder, member_text(other, "id")), kept);
    json_array_remove(findings->entries, i);
  }
}

static json_t *first_covered(const Findings *findings, const json_t *record) {
  for (size_t i = 0; i < json_array_size(findings->entries); i++)
    if (covers(record, json_array_get(findings->entries, i)))
      return json_array_get(findings->entries, i);
  return NULL;
}

static void create_entry(Arena *arena, Findings *findings, json_t *record, const char *staged,
                         double seen_s) {
  const char *id = member_text(record, "id");
  while (path_exists(path_join(arena, findings->folder, id)))
    id = arena_format(arena, "%sx", id);
  json_object_set_new(record, "id", json_string(id));
  json_object_set_new(record, "first_seen_s", json_seconds(seen_s));
  member_add(record, "hits", 1);
  member_add(record, "hits_reduced", 1);
  json_file_write(path_join(arena, staged, "finding.json"), record);
  folder_make(findings->folder);
  file_move(staged, path_join(arena, findings->folder, member_text(record, "id")));
  member_add(findings->entry_hits, member_text(record, "id"), 1);
  insert_by_time(findings->entries, json_incref(record));
}

static bool is_plainer(const json_t *record, const json_t *entry) {
  return covers(record, entry) && (!covers(entry, record) || member_count(record, "sql_bytes") <
                                                                 member_count(entry, "sql_bytes"));
}

static void merge_into(Arena *arena, Findings *findings, json_t *entry, json_t *record,
                       const char *staged, double seen_s) {
  const json_t *signature = json_object_get(record, "signature");
  bool replaces = is_plainer(record, entry);
  if (signature && !json_equal(signature, json_object_get(entry, "signature")))
    keep_as_merged(arena, findings, entry, replaces ? entry : record,
                   replaces ? entry_path(arena, findings, entry, "") : staged);
  if (replaces) {
    replace_case(arena, findings, entry, record, staged);
    absorb_covered(arena, findings, entry);
  }
  if (seen_s < member_number(entry, "first_seen_s"))
    json_object_set_new(entry, "first_seen_s", json_seconds(seen_s));
  member_add(entry, "hits_reduced", 1);
  add_hits(arena, findings, entry, 1);
}

const json_t *findings_add(Arena *arena, Findings *findings, const char *staged, double seen_s) {
  json_t *record = json_file_read(path_join(arena, staged, "finding.json"));
  const json_t *created = NULL;
  if (!credit_known(findings, record, 1)) {
    json_t *entry = find_cause(findings->entries, record);
    entry = entry ? entry : first_covered(findings, record);
    if (entry) {
      merge_into(arena, findings, entry, record, staged, seen_s);
    } else {
      create_entry(arena, findings, record, staged, seen_s);
      created = record;
    }
  }
  json_decref(record);
  path_remove(staged);
  return created;
}

const char *finding_headline(Arena *arena, const json_t *record) {
  const json_t *stored = json_object_get(record, "signature");
  if (!stored)
    return arena_format(arena, "%s: %s", member_text(record, "kind"), member_text(record, "title"));
  Signature signature = signature_of(stored);
  return arena_format(arena, "%s (%s)%s%s%s%s", member_text(record, "kind"),
                      member_text(record, "oracle"), *signature.constructs ? ": " : "",
                      signature.constructs, *signature.cures ? "; cured by turning off " : "",
                      signature.cures);
}

void lock_out_folder(Arena *arena, const char *out) {
  folder_make(path_join(arena, out, ".state"));
  const char *path = path_join(arena, out, ".state/lock");
  int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  // Children do not inherit this kind of lock, so it ends the moment that this process does.
  if (file >= 0 && lockf(file, F_TLOCK, 0) == 0)
    return;
  if (file >= 0 && (errno == EAGAIN || errno == EACCES))
    fail("%s is in use by another planfuzz; choose another --out", out);
  fail("cannot lock %s: %s", path, strerror(errno));
}
