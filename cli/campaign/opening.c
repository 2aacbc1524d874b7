#include "cli/campaign/opening.h"

#include "cli/script/database_copy.h"
#include "cli/system/files.h"
#include "cli/system/json_file.h"
#include "cli/system/trial.h"
#include "grammar/base/text.h"

#include <string.h>

static bool has_seen_enough(const Ledger *ledger, const Settings *settings) {
  return settings->fails_fast && findings_hit(&ledger->findings);
}

// ---- Entries of earlier runs ----

// The check that a case names may have another site on another engine, or have become blind.
static Ruling rule_again(Arena *scratch, const Settings *settings, const Entry *entry,
                         const Case *script) {
  Triage triage = settings->triage;
  triage.keeps_case = true;
  triage.rig.oracles = triage.rig.second.library ? every_oracle() : single_engine_oracles();
  bool is_crash = !*entry->variant;
  Ruling ruling = rule_on_case(scratch, &triage, settings->known, script,
                               is_crash ? REPORT_CRASH : REPORT_MISMATCH, 0);
  triage.every_variant = true;
  return ruling.result == TRIAGED_PASSES && !is_crash
             ? rule_on_case(scratch, &triage, settings->known, script, REPORT_MISMATCH, 0)
             : ruling;
}

// Whether this run would see the bug if it were still there.
static bool can_see(const Settings *settings, const Entry *entry, const Case *script) {
  if (*entry->engine.extensions && !*settings->triage.rig.engine.provenance.extensions)
    return false;
  if (script->check && !oracle_set_has(single_engine_oracles(), script->check->oracle))
    return settings->triage.rig.second.library;
  // A record without an identity is too old to say which build it needs.
  bool may_need_sanitizers = *entry->engine.identity
                                 ? script->needs_sanitizers
                                 : !entry->is_signed && strncmp(entry->title, "SIG", 3) != 0 &&
                                       strcmp(entry->kind, "timeout") != 0;
  return !may_need_sanitizers || strcmp(settings->sanitizer, "none") != 0;
}

// A signature that was merged into the entry may have been another bug after all.
static void recheck_merged(Arena *scratch, Ledger *ledger, const Settings *settings,
                           const char *folder, double seen_s) {
  const char *merged = path_join(scratch, folder, "merged");
  Strings names = path_exists(merged) ? folder_list(scratch, merged) : (Strings){0};
  for (size_t i = 0; i < names.n_items; i++) {
    const char *other = path_join(scratch, merged, names.items[i]);
    const Entry *entry = entry_read(scratch, other);
    const Case *script = entry ? entry_case(scratch, other) : NULL;
    if (script) {
      Ruling ruling = rule_again(scratch, settings, entry, script);
      ledger_file(scratch, ledger, &ruling, seen_s);
    }
    recheck_merged(scratch, ledger, settings, other, seen_s);
  }
}

static void mark_gone(Arena *scratch, Ledger *ledger, const Settings *settings, Entry *entry) {
  const char *folder = entry_folder(scratch, &ledger->findings, entry);
  entry->is_gone = true;
  entry_write(scratch, folder, entry);
  print_text(stdout, "gone   %s\n         %s\n", entry_headline(scratch, entry), folder);
  recheck_merged(scratch, ledger, settings, folder, entry->first_seen_s);
}

static void recheck_entry(Arena *scratch, Ledger *ledger, const Settings *settings, Entry *entry) {
  const Case *script = entry_case(scratch, entry_folder(scratch, &ledger->findings, entry));
  Ruling ruling = script ? rule_again(scratch, settings, entry, script) : (Ruling){TRIAGED_UNSURE};
  if (ruling.result == TRIAGED_FINDING) {
    findings_refresh(scratch, &ledger->findings, entry, ledger->staged);
  } else if (ruling.result == TRIAGED_SLOWER) {
    findings_move_out(scratch, &ledger->findings, entry, ledger->slowdowns.folder);
  } else if (ruling.result == TRIAGED_INHERITED || ruling.result == TRIAGED_KNOWN) {
    ledger_file(scratch, ledger, &ruling, 0);
    if (ruling.result == TRIAGED_INHERITED)
      findings_move_out(scratch, &ledger->findings, entry,
                        path_join(scratch, ledger->out, "inherited"));
  } else if (!entry->is_gone && ruling.result != TRIAGED_UNSURE &&
             can_see(settings, entry, script)) {
    mark_gone(scratch, ledger, settings, entry);
  } else if (!entry->is_gone) {
    notice("cannot tell whether %s is still there: it needs its case.pb, and the builds and "
           "extensions that it was found with",
           entry_folder(scratch, &ledger->findings, entry));
    ledger->unverified++;
  }
}

void recheck_entries(Ledger *ledger, const Settings *settings) {
  Arena lasting = {0};
  size_t count = ledger->findings.n_entries;
  Entry **entries = arena_copy(&lasting, ledger->findings.entries, count * sizeof(Entry *));
  for (size_t i = 0; i < count; i++) {
    Arena scratch = {0};
    // An earlier one may have absorbed it.
    if (path_exists(entry_folder(&scratch, &ledger->findings, entries[i])))
      recheck_entry(&scratch, ledger, settings, entries[i]);
    arena_free(&scratch);
  }
  arena_free(&lasting);
}

// ---- The user's files ----

typedef struct {
  Arena *arena;
  const Case *script;
  // The statements before this one only set the scene.
  size_t first;
  Case **failing;
  size_t n_failing;
} Survey;

static TrialResult survey_statements(TrialChild *child) {
  const Survey *survey = child->context;
  Session *session = session_open(&child->options);
  for (size_t i = 0; i < child->script->n_statements; i++) {
    const Statement *statement = child->script->statements[ *child->statement = i];
    if (i < survey->first && statement->verb != VERB__SELECT)
      session_replay(session, statement, NULL);
    const Mismatch *mismatch =
        i < survey->first ? NULL : session_run(session, statement, NULL)->mismatch;
    if (mismatch)
      trial_send(child, json_pack("{sI si si sI}", "statement", (json_int_t)i, "oracle",
                                  mismatch->check.oracle, "variant", mismatch->check.variant,
                                  "site", (json_int_t)mismatch->check.site));
  }
  session_close(session);
  return TRIAL_PASSES;
}

// Leaves out the queries before `kept_from`, but never the last statement.
static Case *case_up_to(Arena *arena, const Case *whole, size_t last, size_t kept_from) {
  Case *script = NODE(arena, case);
  for (size_t i = 0; i <= last; i++) {
    if (i == last || i >= kept_from || whole->statements[i]->verb != VERB__SELECT)
      PUSH(arena, script, statements, whole->statements[i]);
  }
  return script;
}

// The queries before those that have just run have had their turn, and one of them crashed.
static Case *case_as_surveyed(const Survey *survey, size_t last) {
  return case_up_to(survey->arena, survey->script, last, survey->first);
}

static void take_mismatch(json_t *message, void *context) {
  Survey *survey = context;
  Case *script = case_as_surveyed(survey, (size_t)member_count(message, "statement"));
  script->check = NODE(survey->arena, check);
  script->check->oracle = (OracleId)member_count(message, "oracle");
  script->check->variant = (Variant)member_count(message, "variant");
  script->check->site = (uint32_t)member_count(message, "site");
  PUSH(survey->arena, survey, failing, script);
}

// Most failures need no earlier query, and are quicker to reduce without. Some do: a query reads
// the schema, takes a snapshot and fills caches. So may an earlier check.
static Ruling rule_on_script(Arena *arena, const Triage *triage, const Settings *settings,
                             const Case *script, ReportKind kind) {
  Case *shorter = case_up_to(arena, script, script->n_statements - 1, SIZE_MAX);
  shorter->check = script->check;
  Ruling ruling = rule_on_case(arena, triage, settings->known, shorter, kind, 0);
  if (ruling.result == TRIAGED_PASSES && shorter->n_statements < script->n_statements)
    ruling = rule_on_case(arena, triage, settings->known, script, kind, 0);
  if (ruling.result != TRIAGED_PASSES || !script->check)
    return ruling;
  Triage thorough = *triage;
  thorough.every_variant = true;
  return rule_on_case(arena, &thorough, settings->known, script, kind, 0);
}

static void settle(Ledger *ledger, const Settings *settings, const Case *script, ReportKind kind,
                   double now_s) {
  Arena scratch = {0};
  Triage triage = settings->triage;
  triage.every_variant = kind != REPORT_MISMATCH;
  Ruling ruling = rule_on_script(&scratch, &triage, settings, script, kind);
  ledger_file(&scratch, ledger, &ruling, now_s);
  if (ruling.result == TRIAGED_UNSURE ||
      (ruling.result == TRIAGED_PASSES && kind != REPORT_BASE_CRASH)) {
    Bytes packed = case_pack(&scratch, script);
    uint64_t hash = hash_bytes(HASH_START, packed.data, packed.size);
    ledger_file_unconfirmed(&scratch, ledger, arena_format(&scratch, "from-%016" PRIx64, hash),
                            packed);
  }
  arena_free(&scratch);
}

// Checks can hide a fault, as by refreshing a stale cache.
static TrialEnd survey_undisturbed(Rig rig, Survey *survey) {
  rig.oracles &= 1U << ORACLE_ID__ERROR;
  return trial_run(survey->arena,
                   (Trial){&rig, survey->script, true, survey_statements, take_mismatch, survey});
}

static void check_case(Ledger *ledger, const Settings *settings, Survey survey, double now_s,
                       Stats *stats) {
  while (survey.first < survey.script->n_statements && !has_seen_enough(ledger, settings)) {
    survey.n_failing = 0;
    TrialEnd end = trial_run(survey.arena, (Trial){&settings->triage.rig, survey.script, true,
                                                   survey_statements, take_mismatch, &survey});
    stats_add(stats, &end.stats);
    if (!survey.n_failing && !trial_was_cut_short(end))
      end = survey_undisturbed(settings->triage.rig, &survey);
    for (size_t i = 0; i < survey.n_failing && !has_seen_enough(ledger, settings); i++)
      settle(ledger, settings, survey.failing[i], REPORT_MISMATCH, now_s);
    if (!trial_was_cut_short(end))
      return;
    settle(ledger, settings, case_as_surveyed(&survey, end.statement),
           end.result == TRIAL_SECOND_DIES ? REPORT_BASE_CRASH : REPORT_CRASH, now_s);
    // What follows may need any statement but a query.
    if (end.statement < survey.first ||
        survey.script->statements[end.statement]->verb != VERB__SELECT)
      return;
    survey.first = end.statement + 1;
  }
}

Stats check_starting_points(Ledger *ledger, const Settings *settings, Seeds files, double now_s) {
  Stats stats = {0};
  Arena lasting = {0};
  const Case *database =
      files.n_items ? database_as_case(&lasting, settings->database_file, &settings->triage.rig)
                    : NULL;
  for (size_t i = 0; i < files.n_items; i++) {
    const InputFile *file = files.items[i];
    bool applies = !version_exclusion(file, settings->triage.rig.engine.dialect.version);
    for (size_t j = 0; applies && j < file->directives.configurations; j++) {
      Arena scratch = {0};
      const Case *script = case_on_database(&scratch, database, configured_case(&scratch, file, j));
      check_case(ledger, settings,
                 (Survey){&scratch, script, database ? database->n_statements : 0}, now_s, &stats);
      arena_free(&scratch);
    }
  }
  arena_free(&lasting);
  return stats;
}
