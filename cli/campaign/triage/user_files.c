#include "cli/campaign/triage/user_files.h"

#include "cli/campaign/seeds/user_seeds.h"
#include "cli/campaign/triage/recheck.h"
#include "cli/check/check_file.h"
#include "cli/check/database_copy.h"
#include "cli/findings/private_data.h"
#include "cli/findings/stage.h"
#include "cli/system/child.h"
#include "cli/system/files.h"
#include "engines/engine_kind.h"
#include "grammar/base/text.h"

typedef struct {
  Arena arena;
  Results *results;
  const Settings *settings;
  double now_s;
  StatusListener *show_status;
  // The files that have been checked to their end, as Entry names them.
  Strings checked;
  // For each extent, the statements that make --db. NULL until a finding needs them.
  const Case *database[2];
  Stats stats;
} FilesRun;

static bool must_stop(const FilesRun *run) {
  return is_interrupted() || (run->settings->fails_fast && findings_hit(&run->results->findings));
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
static TriageOutcome triage_script(Arena *arena, const Settings *settings, const Case *script,
                                   const FailingCase *failing) {
  ReportKind kind = failing->kind;
  Triage triage = settings->triage;
  triage.fails_directive = fails_directive(failing->record);
  triage.every_variant = kind != REPORT_MISMATCH;
  const Case *shorter = without_earlier_queries(arena, script);
  TriageOutcome outcome = triage_with_known(arena, &triage, settings->known, shorter, kind, 0);
  if (outcome.result == TRIAGED_PASSES &&
      (shorter->n_statements < script->n_statements || script->n_earlier))
    outcome = triage_with_known(arena, &triage, settings->known, script, kind, 0);
  if (outcome.result != TRIAGED_PASSES || triage.every_variant)
    return outcome;
  triage.every_variant = true;
  return triage_with_known(arena, &triage, settings->known, script, kind, 0);
}

static TriageOutcome triage_dump(Arena *arena, FilesRun *run, const FailingCase *failing,
                                 DumpExtent extent) {
  const Settings *settings = run->settings;
  if (!run->database[extent])
    run->database[extent] =
        database_as_case(&run->arena, settings->database_file, &settings->triage.rig, extent);
  return triage_script(arena, settings,
                       case_on_database(arena, run->database[extent], failing->script), failing);
}

// A few rows of a database are mostly enough. To reduce all of a large one would hold the run up.
static TriageOutcome triage_failing_case(Arena *arena, FilesRun *run, const FailingCase *failing) {
  enum { LARGEST_DUMP_BYTES = 2 << 20 };
  const char *database = run->settings->database_file;
  if (!database)
    return triage_script(arena, run->settings, failing->script, failing);
  run->show_status("reducing a finding on the database");
  TriageOutcome outcome = triage_dump(arena, run, failing, DUMP_SAMPLE);
  if (leaves_a_finding(outcome.result))
    return outcome;
  return database_bytes(arena, database) <= LARGEST_DUMP_BYTES
             ? triage_dump(arena, run, failing, DUMP_EVERYTHING)
             : (TriageOutcome){TRIAGED_PASSES};
}

static void add_unconfirmed(Arena *arena, Results *results, const Case *script) {
  Bytes packed = case_pack(arena, script);
  uint64_t hash = hash_bytes(HASH_START, packed.data, packed.size);
  results_add_unconfirmed(arena, results, arena_format(arena, "from-%016" PRIx64, hash), packed);
}

// The failure of the statement that the outcome leaves standing, or NULL. A mismatch that has not
// come back needs the file as it was written, or the database itself.
static const Failure *failure_left(const Record *record, Triaged result) {
  if (result == TRIAGED_FINDING || result == TRIAGED_KNOWN)
    return NULL;
  const Failure *mismatch = mismatch_of(record);
  bool is_settled = mismatch && ((result != TRIAGED_PASSES && result != TRIAGED_UNSURE) ||
                                 mismatch->kind == KIND_SLOWDOWN);
  return record->n_failures > is_settled ? record->failures[is_settled] : NULL;
}

static void add_file_failure(Arena *arena, const FilesRun *run, const InputFile *file,
                             const FailingCase *failing, const Failure *failure) {
  const Triage *triage = &run->settings->triage;
  stage_file_failure(arena, triage->folder, &triage->rig,
                     (FileFailure){name_in_entries(arena, file), failure->line, failure->kind,
                                   failure->message, failing->script});
  if (has_private_data(file))
    mark_as_private(arena, triage->folder);
  results_add(arena, run->results, &(TriageOutcome){TRIAGED_FINDING}, run->now_s);
}

static void settle(Arena *arena, FilesRun *run, const InputFile *file, const FailingCase *failing) {
  TriageOutcome outcome = {TRIAGED_PASSES};
  if (failing->kind != REPORT_MISMATCH || failing->script->check) {
    outcome = triage_failing_case(arena, run, failing);
    if (has_private_data(file) && leaves_a_finding(outcome.result))
      mask_staged_finding(arena, &run->settings->triage, failing->kind);
    if (is_interrupted())
      return;
    results_add(arena, run->results, &outcome, run->now_s);
  }
  const Failure *failure = failure_left(failing->record, outcome.result);
  bool has_vanished = outcome.result == TRIAGED_UNSURE ||
                      (outcome.result == TRIAGED_PASSES && failing->kind == REPORT_CRASH);
  // The report shows what is unconfirmed, so private data has to go in an entry.
  if (failure && (failing->kind == REPORT_MISMATCH || (has_vanished && has_private_data(file))))
    add_file_failure(arena, run, file, failing, failure);
  else if (has_vanished && !has_private_data(file))
    add_unconfirmed(arena, run->results, failing->script);
}

// ---- Files ----

typedef struct {
  const InputFile *file;
  StatusListener *show_status;
  size_t rejected;
} Listener;

static void hear_of_statement(const Record *record, void *context) {
  enum { MOST_NOTICES = 10 };
  Listener *listener = context;
  Arena scratch = {0};
  const char *place = arena_format(&scratch, "%s:%zu", listener->file->path, record->line);
  if (!listener->file->is_extracted && record->is_passed_over &&
      listener->rejected++ < MOST_NOTICES)
    notice("%s: left out: %s%s", place, record->error,
           listener->rejected == MOST_NOTICES ? " (no more of these are listed)" : "");
  listener->show_status(arena_format(&scratch, "checking %s", place));
  arena_free(&scratch);
}

static void check_one_configuration(FilesRun *run, const InputFile *file, size_t configuration) {
  const Rig *rig = &run->settings->triage.rig;
  Arena arena = {0};
  FailingCases cases = {0};
  FileCheck check = {rig,
                     file,
                     hear_of_statement,
                     &(Listener){file, run->show_status},
                     run->settings->keeps_going,
                     .failing = &cases};
  check_configuration(&arena, &check, configuration);
  stats_add(&run->stats, &check.stats);
  FOR_EACH(failing, cases.items, cases.n_items) {
    Arena scratch = {0};
    if (!must_stop(run))
      settle(&scratch, run, file, failing);
    // What was staged and not filed may hold the user's values.
    path_remove(run->results->staged);
    arena_free(&scratch);
  }
  // The file may not be to blame for what follows a finding.
  if (check.tally.bad_input &&
      !(check.tally.statements.failed && findings_hit(&run->results->findings)))
    fail("%s (%s %s)", check.tally.bad_input, engine_kind()->name, rig->engine.provenance.version);
  if (check.tally.bad_input)
    notice("%s", check.tally.bad_input);
  if (check.tally.has_broken)
    results_note_file_without_verdict(run->results, file->path, check.tally.why_unsure);
  arena_free(&arena);
}

static void check_file(FilesRun *run, const InputFile *file) {
  Arena *arena = &run->arena;
  const Rig *rig = &run->settings->triage.rig;
  const char *exclusion = version_exclusion(arena, file, rig->engine.release);
  FOR_EACH(note, file->notices.items, file->notices.n_items) {
    notice("%s", located(arena, file->path, *note));
  }
  if (exclusion)
    notice("%s: skipped: %s", file->path, exclusion);
  for (size_t i = 0; !exclusion && i < file->directives.configurations && !must_stop(run); i++)
    check_one_configuration(run, file, i);
  const char *misspelling = why_misspelt(arena, file);
  if (misspelling && !exclusion)
    results_note_file_without_verdict(run->results, file->path, misspelling);
  PUSH(arena, &run->checked, items, name_in_entries(arena, file));
}

static void check_database(FilesRun *run) {
  const Settings *settings = run->settings;
  PUSH(&run->arena, &run->checked, items, settings->database_path);
  if (!settings->database_damage)
    return;
  stage_damaged_database(&run->arena, settings->triage.folder, &settings->triage.rig,
                         settings->database_path, settings->database_damage);
  results_add(&run->arena, run->results, &(TriageOutcome){TRIAGED_FINDING}, run->now_s);
}

Stats check_user_files(Results *results, const Settings *settings, Seeds files, double now_s,
                       StatusListener *show_status) {
  FilesRun run = {
      .results = results, .settings = settings, .now_s = now_s, .show_status = show_status};
  if (settings->database_file)
    check_database(&run);
  for (size_t i = 0; i < files.n_items && !must_stop(&run); i++)
    check_file(&run, files.items[i]);
  if (!must_stop(&run))
    recheck_entries_of_files(results, settings, run.checked);
  arena_free(&run.arena);
  return run.stats;
}
