#include "cli/findings/findings.h"

#include "cli/findings/likeness.h"
#include "cli/system/files.h"
#include "grammar/tree/verbs.h"

#include <math.h>
#include <string.h>

const char *entry_folder(Arena *arena, const Findings *findings, const Entry *entry) {
  return path_join(arena, findings->folder, entry->id);
}

static void save(Arena *scratch, const Findings *findings, const Entry *entry) {
  entry_write(scratch, entry_folder(scratch, findings, entry), entry);
}

static void insert_by_time(Findings *findings, Entry *entry) {
  size_t at = findings->n_entries;
  PUSH(findings->arena, findings, entries, entry);
  for (; at > 0 && findings->entries[at - 1]->first_seen_s > entry->first_seen_s; at--)
    findings->entries[at] = findings->entries[at - 1];
  findings->entries[at] = entry;
}

// It keeps the order within each of the two kinds.
static void put_users_first(Findings *findings) {
  size_t placed = 0;
  for (size_t i = 0; i < findings->n_entries; i++) {
    Entry *entry = findings->entries[i];
    if (!entry->is_on_users_tables)
      continue;
    memmove(findings->entries + placed + 1, findings->entries + placed,
            (i - placed) * sizeof(Entry *));
    findings->entries[placed++] = entry;
  }
}

Findings findings_open(Arena *arena, const char *folder) {
  Findings findings = {arena, folder};
  Strings ids = path_exists(folder) ? folder_list(arena, folder) : (Strings){0};
  for (size_t i = 0; i < ids.n_items; i++) {
    Entry *entry = entry_read(arena, path_join(arena, folder, ids.items[i]));
    if (!entry)
      continue;
    // Users rename folders, so the name counts and not what the file says.
    entry->id = ids.items[i];
    insert_by_time(&findings, entry);
  }
  put_users_first(&findings);
  return findings;
}

static const char *free_name(Arena *arena, const char *folder, const char *wish) {
  while (path_exists(path_join(arena, folder, wish)))
    wish = arena_format(arena, "%sx", wish);
  return wish;
}

void findings_move_out(Arena *scratch, Findings *findings, const Entry *entry, const char *folder) {
  folder_make(folder);
  file_move(entry_folder(scratch, findings, entry),
            path_join(scratch, folder, free_name(scratch, folder, entry->id)));
  size_t kept = 0;
  for (size_t i = 0; i < findings->n_entries; i++) {
    if (findings->entries[i] != entry)
      findings->entries[kept++] = findings->entries[i];
  }
  findings->n_entries = kept;
}

void findings_credit(Arena *scratch, Findings *findings, Entry *entry, json_int_t hits) {
  entry->hits += hits;
  entry->was_hit = true;
  save(scratch, findings, entry);
}

// Its ID and its history stay.
void findings_refresh(Arena *scratch, Findings *findings, Entry *entry, const char *staged) {
  Entry history = *entry;
  *entry = *entry_read(findings->arena, staged);
  entry->id = history.id;
  entry->first_seen_s = history.first_seen_s;
  entry->hits = history.hits;
  entry->hits_reduced = history.hits_reduced;
  entry->was_hit = true;
  entry_copy_files(scratch, staged, entry_folder(scratch, findings, entry), entry);
}

static const char *merged_folder(Arena *scratch, const Findings *findings, const Entry *entry) {
  return path_join(scratch, entry_folder(scratch, findings, entry), "merged");
}

// It may turn out to be another bug after all, so a case of each signature is kept.
static void keep_as_merged(Arena *scratch, const Findings *findings, const Entry *entry,
                           const Entry *other, const char *others_folder) {
  const char *kept = path_join(scratch, merged_folder(scratch, findings, entry),
                               signature_id(scratch, other->signature));
  if (!other->is_private && !path_exists(path_join(scratch, kept, "finding.json")))
    entry_copy_files(scratch, others_folder, kept, other);
}

static Entry *create_entry(Arena *scratch, Findings *findings, const char *staged, double seen_s) {
  Entry *entry = entry_read(findings->arena, staged);
  entry->id = free_name(findings->arena, findings->folder, entry->id);
  entry->first_seen_s = seen_s;
  entry->hits = entry->hits_reduced = 1;
  entry->was_hit = true;
  entry_write(scratch, staged, entry);
  folder_make(findings->folder);
  file_move(staged, entry_folder(scratch, findings, entry));
  insert_by_time(findings, entry);
  return entry;
}

static bool is_plainer(const Entry *arrival, const Entry *entry) {
  return entry_covers(arrival, entry) && (entry->is_private || !arrival->is_private) &&
         (!entry_covers(entry, arrival) || arrival->sql_bytes < entry->sql_bytes);
}

static bool signatures_differ(Arena *scratch, const Entry *a, const Entry *b) {
  return strcmp(signature_id(scratch, a->signature), signature_id(scratch, b->signature)) != 0;
}

static void merge_into(Arena *scratch, Findings *findings, Entry *entry, const Entry *arrival,
                       const char *staged, double seen_s) {
  bool is_sure = is_surely_same_cause(entry, arrival);
  bool replaces = is_sure && is_plainer(arrival, entry);
  if (signatures_differ(scratch, arrival, entry) ||
      (!is_sure && strcmp(arrival->sql, entry->sql) != 0))
    keep_as_merged(scratch, findings, entry, replaces ? entry : arrival,
                   replaces ? entry_folder(scratch, findings, entry) : staged);
  if (replaces)
    findings_refresh(scratch, findings, entry, staged);
  entry->first_seen_s = seen_s < entry->first_seen_s ? seen_s : entry->first_seen_s;
  entry->hits_reduced++;
  findings_credit(scratch, findings, entry, 1);
  path_remove(staged);
}

// The engine passes the case of one that is gone, so whatever fails now is something else.
static Entry *find_same_cause(Arena *scratch, const Findings *findings, const Entry *arrival) {
  Entry *best = NULL;
  double most = SAME_CAUSE_LIKENESS;
  for (size_t i = findings->n_entries; i-- > 0;) {
    Entry *entry = findings->entries[i];
    double likeness = entry->is_gone ? -INFINITY : entry_likeness(scratch, entry, arrival);
    best = likeness >= most ? entry : best;
    most = fmax(most, likeness);
  }
  return best;
}

Entry *findings_add(Arena *scratch, Findings *findings, const char *staged, double seen_s) {
  const Entry *arrival = entry_read(scratch, staged);
  Entry *entry = find_same_cause(scratch, findings, arrival);
  if (!entry)
    return create_entry(scratch, findings, staged, seen_s);
  merge_into(scratch, findings, entry, arrival, staged, seen_s);
  return entry;
}

static bool is_on_tables(Arena *scratch, const char *folder, Strings tables) {
  const Case *script = entry_case(scratch, folder);
  for (size_t i = 0; script && i < script->n_statements; i++) {
    const Statement *statement = script->statements[i];
    if (verb_traits(statement->verb)->creates_table && has_name(tables, statement->name))
      return true;
  }
  return false;
}

void findings_note_users_tables(Arena *scratch, Findings *findings, Strings tables) {
  FOR_EACH(entry, findings->entries, findings->n_entries) {
    (*entry)->is_on_users_tables =
        *(*entry)->file || is_on_tables(scratch, entry_folder(scratch, findings, *entry), tables);
    save(scratch, findings, *entry);
  }
  put_users_first(findings);
}

Findings findings_where(Arena *arena, Findings findings, bool (*test)(const Entry *)) {
  Findings some = {arena, findings.folder};
  FOR_EACH(entry, findings.entries, findings.n_entries) {
    if (test(*entry))
      PUSH(arena, &some, entries, *entry);
  }
  return some;
}

size_t findings_hit(const Findings *findings) {
  size_t count = 0;
  for (size_t i = 0; i < findings->n_entries; i++)
    count += findings->entries[i]->was_hit;
  return count;
}

size_t findings_gone(const Findings *findings) {
  size_t count = 0;
  for (size_t i = 0; i < findings->n_entries; i++)
    count += findings->entries[i]->is_gone;
  return count;
}
