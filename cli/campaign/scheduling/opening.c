#include "cli/campaign/scheduling/opening.h"

#include "cli/campaign/reporting/progress.h"
#include "cli/campaign/scheduling/foundations.h"
#include "cli/campaign/triage/recheck.h"
#include "cli/check/check_file.h"
#include "cli/check/database_copy.h"
#include "cli/findings/private_data.h"
#include "cli/findings/stage.h"
#include "cli/system/files.h"
#include "cli/system/interruption.h"
#include "cli/system/json_file.h"
#include "grammar/base/text.h"

#include <string.h>

typedef struct {
  Arena arena;
  Ledger *ledger;
  const Settings *settings;
  double now_s;
  // The files that have been checked to their end, as Entry names them.
  Strings checked;
  // For each extent, the statements that make --db. NULL until a finding needs them.
  const Case *database[2];
  Stats stats;
} Opening;

static bool must_stop(const Opening *opening) {
  return is_interrupted() ||
         (opening->settings->fails_fast && findings_hit(&opening->ledger->findings));
}

static const char *name_in_entries(Arena *arena, const InputFile *file) {
  return path_is_file(file->path) ? path_absolute(arena, file->path) : "-";
}

// ---- What fails ----

static Case *without_earlier_queries(Arena *arena, const Case *whole) {
  Case *script = NODE(arena, case);
  script->check = whole->check;
  for (size_t i = 0; i < whole->n_statements; i++) {
    if (i + 1 == whole->n_statements || whole->statements[i]->verb != VERB__SELECT)
      PUSH(arena, script, statements, whole->statements[i]);
  }
  return script;
}

// Most failures need no earlier query, and are quicker to reduce without. Some do: a query reads
// the schema, takes a snapshot and fills caches. So may an earlier check.
static Ruling rule_on_script(Arena *arena, const Settings *settings, const Case *script,
                             ReportKind kind) {
  Triage triage = settings->triage;
  triage.every_variant = kind != REPORT_MISMATCH;
  const Case *shorter = without_earlier_queries(arena, script);
  Ruling ruling = rule_on_case(arena, &triage, settings->known, shorter, kind, 0);
  if (ruling.result == TRIAGED_PASSES &&
      (shorter->n_statements < script->n_statements || script->n_earlier))
    ruling = rule_on_case(arena, &triage, settings->known, script, kind, 0);
  if (ruling.result != TRIAGED_PASSES || triage.every_variant)
    return ruling;
  triage.every_variant = true;
  return rule_on_case(arena, &triage, settings->known, script, kind, 0);
}

static Ruling rule_on_dump(Arena *arena, Opening *opening, const FailingCase *suspect,
                           DumpExtent extent) {
  const Settings *settings = opening->settings;
  if (!opening->database[extent])
    opening->database[extent] =
        database_as_case(&opening->arena, settings->database_file, &settings->triage.rig, extent);
  return rule_on_script(arena, settings,
                        case_on_database(arena, opening->database[extent], suspect->script),
                        suspect->kind);
}

// A few rows of a database are mostly enough. To reduce all of a large one would hold the run up.
static Ruling rule_on_suspect(Arena *arena, Opening *opening, const FailingCase *suspect) {
  enum { LARGEST_DUMP_BYTES = 2 << 20 };
  const char *database = opening->settings->database_file;
  if (!database)
    return rule_on_script(arena, opening->settings, suspect->script, suspect->kind);
  if (progress_is_due())
    progress_show_step("reducing a finding on the database");
  Ruling ruling = rule_on_dump(arena, opening, suspect, DUMP_SAMPLE);
  if (leaves_a_finding(ruling.result))
    return ruling;
  return database_bytes(arena, database) <= LARGEST_DUMP_BYTES
             ? rule_on_dump(arena, opening, suspect, DUMP_EVERYTHING)
             : (Ruling){TRIAGED_PASSES};
}

static void file_unconfirmed(Arena *arena, Ledger *ledger, const Case *script) {
  Bytes packed = case_pack(arena, script);
  uint64_t hash = hash_bytes(HASH_START, packed.data, packed.size);
  ledger_file_unconfirmed(arena, ledger, arena_format(arena, "from-%016" PRIx64, hash), packed);
}

// The failure of the statement that the ruling leaves standing, or NULL. A mismatch that has not
// come back needs the file as it was written, or the database itself.
static const json_t *failure_left(const json_t *record, Triaged result) {
  if (result == TRIAGED_FINDING || result == TRIAGED_KNOWN)
    return NULL;
  const json_t *mismatch = mismatch_of(record);
  bool is_settled = mismatch && ((result != TRIAGED_PASSES && result != TRIAGED_UNSURE) ||
                                 kind_named(member_text(mismatch, "kind")) == KIND_SLOWDOWN);
  return json_array_get(json_object_get(record, "failures"), is_settled);
}

static void file_failure(Arena *arena, const Opening *opening, const InputFile *file,
                         const FailingCase *suspect, const json_t *failure) {
  const Triage *triage = &opening->settings->triage;
  stage_file_failure(arena, triage->folder, &triage->rig,
                     (FileFailure){name_in_entries(arena, file),
                                   (size_t)member_count(failure, "line"),
                                   kind_named(member_text(failure, "kind")),
                                   member_text(failure, "message"), suspect->script});
  if (has_private_data(file))
    mark_as_private(arena, triage->folder);
  ledger_file(arena, opening->ledger, &(Ruling){TRIAGED_FINDING}, opening->now_s);
}

static void settle(Arena *arena, Opening *opening, const InputFile *file,
                   const FailingCase *suspect) {
  Ruling ruling = {TRIAGED_PASSES};
  if (suspect->kind != REPORT_MISMATCH || suspect->script->check) {
    ruling = rule_on_suspect(arena, opening, suspect);
    if (has_private_data(file) && leaves_a_finding(ruling.result))
      mask_staged_finding(arena, &opening->settings->triage, suspect->kind);
    if (is_interrupted())
      return;
    ledger_file(arena, opening->ledger, &ruling, opening->now_s);
  }
  const json_t *failure = failure_left(suspect->record, ruling.result);
  bool has_vanished = ruling.result == TRIAGED_UNSURE ||
                      (ruling.result == TRIAGED_PASSES && suspect->kind == REPORT_CRASH);
  // The report shows what is unconfirmed, so private data has to go in an entry.
  if (failure && (suspect->kind == REPORT_MISMATCH || (has_vanished && has_private_data(file))))
    file_failure(arena, opening, file, suspect, failure);
  else if (has_vanished && !has_private_data(file))
    file_unconfirmed(arena, opening->ledger, suspect->script);
}

// ---- Files ----

typedef struct {
  const InputFile *file;
  size_t rejected;
} Listener;

static void hear_of_statement(json_t *record, void *context) {
  enum { MOST_NOTICES = 10 };
  Listener *listener = context;
  Arena scratch = {0};
  const char *place =
      arena_format(&scratch, "%s:%lld", listener->file->path, member_count(record, "line"));
  if (!listener->file->is_extracted && was_passed_over(record) &&
      listener->rejected++ < MOST_NOTICES)
    notice("%s: left out: %s%s", place, member_text(record, "error"),
           listener->rejected == MOST_NOTICES ? " (no more of these are listed)" : "");
  if (progress_is_due())
    progress_show_step(arena_format(&scratch, "checking %s", place));
  arena_free(&scratch);
}

static void check_one_configuration(Opening *opening, const InputFile *file, size_t configuration) {
  const Rig *rig = &opening->settings->triage.rig;
  Arena arena = {0};
  FailingCases suspects = {0};
  FileCheck check = {rig,
                     file,
                     hear_of_statement,
                     &(Listener){file},
                     opening->settings->keeps_going,
                     .suspects = &suspects};
  check_configuration(&arena, &check, configuration);
  stats_add(&opening->stats, &check.stats);
  FOR_EACH(suspect, suspects.items, suspects.n_items) {
    Arena scratch = {0};
    if (!must_stop(opening))
      settle(&scratch, opening, file, suspect);
    // What was staged and not filed may hold the user's values.
    path_remove(opening->ledger->staged);
    json_decref(suspect->record);
    arena_free(&scratch);
  }
  // What follows a finding may be no fault of the file's.
  if (check.tally.bad_input && !(check.tally.failed && findings_hit(&opening->ledger->findings)))
    fail("%s (SQLite %s)", check.tally.bad_input, rig->engine.provenance.version);
  if (check.tally.bad_input)
    notice("%s", check.tally.bad_input);
  if (check.tally.has_broken)
    ledger_doubt_file(opening->ledger, file->path, check.tally.doubt);
  arena_free(&arena);
}

static void check_file(Opening *opening, const InputFile *file) {
  Arena *arena = &opening->arena;
  const Rig *rig = &opening->settings->triage.rig;
  const char *exclusion = version_exclusion(arena, file, rig->engine.release);
  FOR_EACH(note, file->notices.items, file->notices.n_items) {
    notice("%s", located(arena, file->path, *note));
  }
  if (exclusion)
    notice("%s: skipped: %s", file->path, exclusion);
  for (size_t i = 0; !exclusion && i < file->directives.configurations && !must_stop(opening); i++)
    check_one_configuration(opening, file, i);
  const char *misspelling = why_misspelt(arena, file);
  if (misspelling && !exclusion)
    ledger_doubt_file(opening->ledger, file->path, misspelling);
  PUSH(arena, &opening->checked, items, name_in_entries(arena, file));
}

static void check_database(Opening *opening) {
  const Settings *settings = opening->settings;
  PUSH(&opening->arena, &opening->checked, items, settings->database_path);
  if (!settings->database_damage)
    return;
  stage_damaged_database(&opening->arena, settings->triage.folder, &settings->triage.rig,
                         settings->database_path, settings->database_damage);
  ledger_file(&opening->arena, opening->ledger, &(Ruling){TRIAGED_FINDING}, opening->now_s);
}

Stats check_starting_points(Ledger *ledger, const Settings *settings, Seeds files, double now_s) {
  Opening opening = {.ledger = ledger, .settings = settings, .now_s = now_s};
  if (settings->database_file)
    check_database(&opening);
  for (size_t i = 0; i < files.n_items && !must_stop(&opening); i++)
    check_file(&opening, files.items[i]);
  if (!must_stop(&opening))
    recheck_entries_of_files(ledger, settings, opening.checked);
  arena_free(&opening.arena);
  return opening.stats;
}
