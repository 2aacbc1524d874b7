#include "cli/check/check_file.h"

#include "cli/system/crash_probe.h"
#include "engines/engine_kind.h"
#include "harness/triage/inherited.h"

// A stretch of a file's statements. Those before it are only replayed.
typedef struct {
  Arena *arena;
  FileCheck *check;
  size_t configuration;
  const Case *script;
  size_t first;
  size_t end;
  // It has passed with every check, and now runs with none that sends SQL.
  bool is_undisturbed;
  // It is a saved case, and runs with the very checks that it was found with.
  bool is_as_saved;
  // For each statement, whether it fails with the base on both sides. NULL until that is needed.
  bool *fails_on_base;
  // It runs on the base, to see whether that shares a hang.
  bool is_impatient;
} Stretch;

static BlockPlace place_at(const Stretch *stretch, size_t index) {
  const InputFile *file = stretch->check->file;
  return file->places ? file->places[first_configured(file, stretch->configuration) + index]
                      : (BlockPlace){0};
}

static FileStatement statement_at(const Stretch *stretch, size_t index) {
  const InputFile *file = stretch->check->file;
  if (!file->script)
    return (FileStatement){{.tree = file->tree->statements[index], .start = {index + 1, 1}},
                           .accepted = stretch->check->accepted};
  if (index < file->directives.n_settings)
    return (FileStatement){*configured_setting(file, stretch->configuration, index),
                           .is_config = true};
  BlockPlace place = place_at(stretch, index);
  index += first_configured(file, stretch->configuration) - file->directives.n_settings;
  return (FileStatement){file->script->statements[index],
                         file->directives.expectations[index],
                         .may_be_rejected = stretch->check->keeps_going || file->is_extracted ||
                                            place.may_be_rejected,
                         .is_extracted = file->is_extracted,
                         .is_repeat = place.is_repeat,
                         .accepted = stretch->check->accepted};
}

// ---- In the child ----

// How the file has gone so far.
typedef struct {
  // Of the latest statement.
  bool has_failed;
  // An extracted test's database may no longer be what its own runner would have, so what the test
  // expects does not hold.
  bool may_differ;
} Progress;

static void follow(Progress *progress, BlockPlace place, const Answer *answer) {
  bool lacks_something =
      answer->status == STATUS_REFUSED || engine_kind()->is_missing_name(answer->message);
  progress->may_differ |= progress->has_failed && (!place.may_fail || lacks_something);
}

static void send_record(TrialChild *child, Arena *arena, Record *record, size_t index) {
  record->index = index;
  Bytes packed = message_pack(arena, &record->base);
  job_send(child->job, packed.data, packed.size);
}

static TrialResult check_statements(TrialChild *child) {
  const Stretch *stretch = child->context;
  if (stretch->is_undisturbed)
    child->options.oracles &= 1U << ORACLE_ID__ERROR;
  Session *session = session_open(&child->options);
  Arena scratch = {0};
  Case so_far = *child->script;
  so_far.n_earlier = 0;
  Progress progress = {0};
  bool can_go_on = true;
  for (size_t i = 0; i < stretch->end && can_go_on; i++, arena_reset(&scratch)) {
    FileStatement statement = statement_at(stretch, i);
    statement.expected = progress.may_differ ? NULL : statement.expected;
    statement.is_vetted = stretch->is_undisturbed;
    *child->statement = i;
    so_far.n_statements = i + 1;
    if (i + 1 == stretch->end)
      session_expect_end(session);
    if ((progress.has_failed && place_at(stretch, i).continues_block) ||
        (i < stretch->first && statement.source.tree->verb == VERB__SELECT))
      continue;
    if (i < stretch->first) {
      session_replay(session, statement.source.tree, NULL);
    } else {
      Record *record = check_statement(&scratch, session, &child->options, &statement, &so_far);
      can_go_on = !record->bad_input;
      if (!(stretch->is_undisturbed || statement.is_repeat) || record->n_failures ||
          record->bad_input)
        send_record(child, &scratch, record, i);
    }
    progress.has_failed = session_outcome(session)->answer.status != STATUS_OK;
    if (statement.is_extracted)
      follow(&progress, place_at(stretch, i), &session_outcome(session)->answer);
  }
  session_close(session);
  return can_go_on ? TRIAL_PASSES : TRIAL_CANNOT_RUN;
}

static TrialResult replay_as_saved(TrialChild *child) {
  Arena *arena = child->arena;
  const Finding *finding = run_case(arena, &child->options, child->script, child->statement);
  if (!finding || bug_that_was_fixed(arena, &child->options, finding))
    return TRIAL_PASSES;
  size_t last = finding->script->n_statements - 1;
  FileStatement statement = statement_at(child->context, last);
  Record *record = finding_record(arena, &child->options, &statement, finding);
  if (!record->n_failures)
    return TRIAL_PASSES;
  record->failed_check = tree_shallow(arena, &finding->mismatch.check);
  send_record(child, arena, record, last);
  return TRIAL_FAILS;
}

// ---- In the parent ----

static TrialEnd try_stretch(Stretch *stretch, const Rig *rig, TrialListener *listen) {
  TrialBody *body = stretch->is_as_saved ? replay_as_saved : check_statements;
  return trial_run(stretch->arena, (Trial){rig, stretch->script, !stretch->is_as_saved, body,
                                           listen, stretch, stretch->check->file->database_file,
                                           .is_impatient = stretch->is_impatient});
}

static void note_failure_on_base(Bytes message, void *context) {
  const Stretch *stretch = context;
  Arena scratch = {0};
  const Record *record = message_unpack(&scratch, &record__descriptor, message);
  stretch->fails_on_base[record->index] = mismatch_of(record);
  arena_free(&scratch);
}

// This is witness_differs_from_itself, for all statements in one run. A mismatch of that kind may
// need the checks of the statements before it, and a file may have thousands.
static bool fails_with_base_on_both_sides(Stretch *stretch, size_t index) {
  if (!stretch->check->rig->second_is_base)
    return false;
  if (!stretch->fails_on_base) {
    Rig twice = rig_of_base_twice(stretch->check->rig);
    stretch->fails_on_base = NEW_ARRAY(stretch->arena, bool, stretch->script->n_statements);
    try_stretch(stretch, &twice, note_failure_on_base);
  }
  return stretch->fails_on_base[index];
}

// The queries before the stretch have had their turn, and one of them may crash the engine.
static void keep_for_triage(const Stretch *stretch, ReportKind kind, const Record *record) {
  size_t index = record->index;
  Arena *arena = stretch->arena;
  Case *script = tree_shallow(arena, stretch->script);
  if (!stretch->is_as_saved)
    *script = (Case)CASE__INIT;
  script->statements = NULL;
  script->n_statements = 0;
  for (size_t i = 0; i <= index; i++) {
    Statement *statement = stretch->script->statements[i];
    if (i == index || i >= stretch->first || statement->verb != VERB__SELECT)
      PUSH(arena, script, statements, statement);
  }
  if (kind == REPORT_MISMATCH)
    script->check = record->failed_check;
  PUSH(arena, stretch->check->failing, items, ((FailingCase){script, kind, record}));
}

static void pass_on(const Stretch *stretch, const Record *record) {
  FileCheck *check = stretch->check;
  const Failure *bad = record->bad_input;
  if (bad)
    check->tally.bad_input =
        located(stretch->arena, check->file->path, (Note){{bad->line, bad->column}, bad->message});
  count_record(&check->tally.statements, record);
  if (check->listen)
    check->listen(record, check->context);
}

static void take_record(Bytes message, void *context) {
  Stretch *stretch = context;
  Arena scratch = {0};
  Record *record = message_unpack(&scratch, &record__descriptor, message);
  if (mismatch_of(record) && fails_with_base_on_both_sides(stretch, record->index))
    inherit_mismatch(record);
  if (stretch->check->failing && (record->failed_check || record->n_failures))
    keep_for_triage(
        stretch, REPORT_MISMATCH,
        message_unpack(stretch->arena, &record__descriptor, message_pack(&scratch, &record->base)));
  pass_on(stretch, record);
  arena_free(&scratch);
}

const char *why_no_verdict(const Tally *tally) {
  if (tally->why_unsure)
    return tally->why_unsure;
  if (tally->statements.queries && !tally->statements.queries_decided)
    return "none of its queries could be checked";
  return tally->statements.decided ? NULL : "nothing in it could be checked";
}

const char *why_misspelt(Arena *arena, const InputFile *file) {
  Note note = file->directives.misspelling;
  return note.text ? arena_format(arena, "at line %zu, %s", note.at.line, note.text) : NULL;
}

// ---- Engines that die ----

static void record_death(Stretch *stretch, size_t index, Death death) {
  FileStatement statement = statement_at(stretch, index);
  Record *record = death_record(stretch->arena, &statement, death);
  record->index = index;
  stretch->check->tally.has_crashed |= death.blame == BLAME_ENGINE;
  if (stretch->check->failing)
    keep_for_triage(stretch, death.blame == BLAME_SECOND_ENGINE ? REPORT_BASE_CRASH : REPORT_CRASH,
                    record);
  pass_on(stretch, record);
}

static void note_unsure(Stretch *stretch, size_t index, const char *why) {
  stretch->check->tally.why_unsure = arena_format(
      stretch->arena, "at line %zu, %s", statement_at(stretch, index).source.start.line, why);
}

static Stretch only_statement(const Stretch *stretch, size_t index) {
  Stretch one = *stretch;
  one.first = index;
  one.end = index + 1;
  one.is_as_saved = false;
  one.fails_on_base = NULL;
  return one;
}

static Rerun rerun_on_base(Witness witness, const Case *script, Pairing pairing,
                           bool every_variant) {
  Stretch one = *(const Stretch *)witness.context;
  Rig base = rig_of(one.check->rig->second, one.check->rig->oracles);
  return rerun_of_trial(try_stretch(&one, &base, NULL));
}

static bool base_dies_alike(const Stretch *stretch, TrialEnd end) {
  Stretch one = only_statement(stretch, end.statement);
  one.is_impatient = end.result == TRIAL_HANGS;
  return stretch->check->rig->second_is_base &&
         witness_shares_crash((Witness){rerun_on_base, .context = &one}, one.script,
                              rerun_of_trial(end).crash);
}

// Returns whether the file may go on.
static bool settle_death(Stretch *stretch, TrialEnd end) {
  const Rig *rig = stretch->check->rig;
  Death death = {end.result == TRIAL_HANGS ? KIND_TIMEOUT : KIND_CRASH, end.cause, BLAME_ENGINE};
  if (end.result == TRIAL_BREAKS) {
    note_unsure(stretch, end.statement, end.cause);
    stretch->check->tally.has_broken = true;
    return false;
  }
  if (end.result == TRIAL_SECOND_DIES) {
    Rig alone = rig_of(rig->engine, rig->oracles);
    Stretch one = only_statement(stretch, end.statement);
    TrialEnd by_itself = try_stretch(&one, &alone, take_record);
    if (trial_was_cut_short(by_itself))
      return settle_death(stretch, by_itself);
    death.blame = BLAME_SECOND_ENGINE;
  } else if (base_dies_alike(stretch, end)) {
    death.blame = BLAME_BOTH;
  }
  record_death(stretch, end.statement, death);
  return death.blame != BLAME_ENGINE || stretch->check->failing;
}

// ---- Whole files ----

static void check_once_more(Stretch stretch) {
  TrialEnd end = try_stretch(&stretch, stretch.check->rig, take_record);
  if (trial_was_cut_short(end))
    settle_death(&stretch, end);
}

// Checks change a database's state in ways that should not matter, so a finding may need the very
// ones that found it, and the cases before it.
static void check_as_saved(Stretch stretch) {
  const Case *script = stretch.script;
  const Rig *rig = stretch.check->rig;
  OracleId oracle = script->check ? script->check->oracle : ORACLE_ID__ERROR;
  if (!rig->second.library && !oracle_set_has(single_engine_oracles(), oracle))
    stretch.check->tally.why_unsure =
        "it was found by comparing two engines: give --base or --reference";
  if (script->check ? !oracle_set_has(rig->oracles, oracle)
                    : !script->is_generated && !script->n_earlier)
    return;
  stretch.is_as_saved = true;
  check_once_more(stretch);
}

static void check_again(Stretch stretch) {
  const FileCheck *check = stretch.check;
  if (!check->tally.statements.failed)
    check_as_saved(stretch);
  // Checks can also hide a bug, as by refreshing a stale cache.
  stretch.is_undisturbed = true;
  if (!check->tally.statements.failed && check->rig->oracles)
    check_once_more(stretch);
}

static Stretch whole_file(Arena *arena, FileCheck *check, size_t configuration) {
  const Case *script = configured_case(arena, check->file, configuration);
  return (Stretch){arena, check, configuration, script, 0, script->n_statements};
}

void check_configuration(Arena *arena, FileCheck *check, size_t configuration) {
  Stretch stretch = whole_file(arena, check, configuration);
  while (stretch.first < stretch.end) {
    TrialEnd end = try_stretch(&stretch, check->rig, take_record);
    stretch.fails_on_base = NULL;
    stats_add(&check->stats, &end.stats);
    if (!trial_was_cut_short(end)) {
      if (stretch.first == 0 && end.result == TRIAL_PASSES)
        check_again(stretch);
      return;
    }
    if (!settle_death(&stretch, end))
      return;
    // A query can be passed over. Anything else may be needed by what follows.
    bool is_query = stretch.script->statements[end.statement]->verb == VERB__SELECT;
    if (end.statement + 1 < stretch.end && (!is_query || end.statement < stretch.first)) {
      note_unsure(&stretch, end.statement, "an engine dies, so the rest was not checked");
      return;
    }
    stretch.first = end.statement + 1;
  }
}

Tally check_every_configuration(Arena *arena, const Rig *rig, const InputFile *file) {
  FileCheck check = {rig, file};
  for (size_t i = 0; i < file->directives.configurations; i++)
    check_configuration(arena, &check, i);
  return check.tally;
}

void check_on_workers(Arena *arena, FileCheck *check, size_t configuration) {
  const Rig *rig = check->rig;
  Stretch stretch = whole_file(arena, check, configuration);
  CrashProbe probe = {stretch.script, rig->oracles};
  const CrashProof *proof = probe_crash(arena, rig->engine.workers.items[0], probe);
  if (!proof)
    return;
  bool is_inherited =
      rig->second.workers.n_items &&
      witness_shares_crash(worker_witness(arena, rig->second.workers.items[0], probe), probe.script,
                           (CrashPlace){proof->title});
  record_death(&stretch, stretch.end - 1,
               (Death){proof->kind, arena_format(arena, "%s\n%s", proof->title, proof->report),
                       is_inherited ? BLAME_BOTH : BLAME_ENGINE});
}

const char *input_error(Arena *arena, const InputFile *file, const EngineBuild *engine) {
  Rig rig = rig_of(*engine, 0);
  FileCheck check = {&rig, file};
  check_configuration(arena, &check, 0);
  return check.tally.bad_input;
}

const char *rig_input_error(Arena *arena, const InputFile *file, const Rig *rig) {
  const char *error = input_error(arena, file, &rig->engine);
  bool compares_with_older = rig->second_is_base &&
                             rig->oracles != rig_of(rig->engine, rig->oracles).oracles &&
                             rig->second.release <= rig->engine.release;
  return error && compares_with_older && !input_error(arena, file, &rig->second) ? NULL : error;
}
