#include "cli/findings/stage.h"

#include "cli/system/files.h"
#include "cli/system/trial.h"
#include "engines/engine_kind.h"
#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"
#include "harness/triage/changed/difference.h"
#include "harness/triage/explain.h"

#include <string.h>

typedef struct {
  const Case *script;
  const char *repro;
  // At least one of these two is NULL.
  const char *regression;
  const char *program;
} Contents;

static void stage(Arena *arena, const char *folder, const Rig *rig, Entry entry, Contents files) {
  const Case *script = files.script;
  entry.id = identity_id(arena, entry_identity(&entry));
  if (rig->second_is_base)
    entry.base = rig->second.provenance;
  entry.sql = print_case(arena, script);
  entry.sql_bytes = (json_int_t)strlen(entry.sql);
  entry.setup_statements = script->n_statements ? (json_int_t)script->n_statements - 1 : 0;
  path_remove(folder);
  folder_make(folder);
  Bytes packed = case_pack(arena, script);
  file_write(path_join(arena, folder, "case.pb"), packed.data, packed.size);
  file_write_text(path_join(arena, folder, "repro.sql"), files.repro);
  if (files.program || files.regression)
    file_write_text(
        path_join(arena, folder, files.program ? "repro.c" : engine_kind()->regression_file),
        files.program ? files.program : files.regression);
  entry_write(arena, folder, &entry);
}

static Strings extensions_of(Arena *arena, const Entry *entry) {
  return split_lines(arena, arena_format(arena, "%s", entry->engine.extensions));
}

// As comments, since `check` lets no script load anything.
static const char *extension_notes(Arena *arena, const Entry *entry) {
  Strings paths = extensions_of(arena, entry);
  Text notes = {.arena = arena};
  for (size_t i = 0; i < paths.n_items; i++)
    text_format(&notes, "-- It was found with this extension loaded: %s\n",
                printable(arena, paths.items[i]));
  return text_string(&notes);
}

static char *read_resource(Arena *arena, const char *name) {
  return (char *)file_read(arena, resource_path(arena, name), SIZE_MAX).data;
}

static TestFacts facts_of(Arena *arena, const Entry *entry) {
  return (TestFacts){entry_headline(arena, entry), entry->engine.version, entry->signature.cures,
                     extensions_of(arena, entry), read_resource};
}

Entry entry_of_finding(Arena *arena, const Finding *finding) {
  Entry entry = entry_blank();
  entry.kind = finding_kind(finding);
  entry.oracle = oracle_name(finding->mismatch.check.oracle);
  entry.variant = variant_name(arena, finding->mismatch.check.variant);
  entry.title = finding->mismatch.rule;
  entry.explanation = finding_explanation(arena, finding);
  entry.answers = answers_of_finding(arena, finding);
  return entry;
}

void stage_mismatch(Arena *arena, const char *folder, const Rig *rig, Entry entry,
                    const Engine *engine, const Finding *finding) {
  entry.engine = rig->engine.provenance;
  const EngineKind *kind = engine_kind();
  TestFacts facts = facts_of(arena, &entry);
  if (entry_is_change(&entry))
    facts.headline = arena_format(
        arena,
        "%s. This expects the base's answer, which need not be the right one. If you intend the "
        "change, expect %s.",
        facts.headline, own_part_of(arena, &finding->mismatch.first, &finding->mismatch.second));
  const char *caveat = finding->script->check
                           ? ""
                           : "-- This may pass by itself. 'planfuzz check case.pb' first runs all "
                             "that came before it.\n";
  const char *program = kind->repro_program(arena, &facts, finding);
  if (program && !needs_program(finding))
    caveat = arena_format(arena, "%s-- The shell lacks the disk that this opens. repro.c has it.\n",
                          caveat);
  const char *repro =
      arena_format(arena, "-- %s %s\n%s%s%s", kind->name, provenance_text(arena, &entry.engine),
                   extension_notes(arena, &entry), caveat, kind->repro_script(arena, finding));
  stage(arena, folder, rig, entry,
        (Contents){finding->script, repro,
                   program ? NULL : kind->regression_for_mismatch(arena, engine, &facts, finding),
                   program});
}

// The record of anything but a mismatch. `file` is "" unless only that file can show it.
static Entry titled_entry(const Rig *rig, const char *file, FindingKind kind, const char *title,
                          const char *explanation) {
  Entry entry = entry_blank();
  entry.engine = rig->engine.provenance;
  entry.oracle = oracle_name(ORACLE_ID__ERROR);
  entry.file = file;
  entry.kind = kind;
  entry.title = title;
  entry.explanation = explanation;
  return entry;
}

typedef struct {
  TestFacts facts;
  const char *sql;
} CrashTest;

static TrialResult send_crash_test(TrialChild *child) {
  const CrashTest *test = child->context;
  const char *text = engine_kind()->regression_for_crash(child->arena, child->options.engine,
                                                         &test->facts, test->sql);
  if (text)
    job_send(child->job, text, strlen(text));
  return TRIAL_PASSES;
}

// To write it may take the engine, which only a trial has.
static const char *regression_of_crash(Arena *arena, const Rig *rig, const Entry *entry,
                                       const CrashProof *proof) {
  CrashTest test = {facts_of(arena, entry), proof->sql};
  Rig alone = rig_of(rig->engine, rig->oracles);
  Messages sent =
      trial_run(arena, (Trial){&alone, proof->script, .body = send_crash_test, .context = &test})
          .messages;
  return sent.n_items ? (const char *)sent.items[0].data : NULL;
}

void stage_crash(Arena *arena, const char *folder, const Rig *rig, const CrashProof *proof,
                 double reduce_s) {
  Entry entry = titled_entry(rig, "", proof->kind, proof->title, proof->report);
  entry.is_reduced = true;
  entry.reduce_s = reduce_s;
  const EngineKind *kind = engine_kind();
  const char *build = proof->script->needs_sanitizers
                          ? arena_format(arena,
                                         "-- An assertion or a self-check needs %s, and a memory "
                                         "fault a sanitizer.\n-- needs-build: address\n",
                                         kind->assertions_flag)
                          : "";
  const char *repro = arena_format(arena, "-- %s %s: %s\n%s%s%s", kind->name, entry.engine.version,
                                   proof->title, extension_notes(arena, &entry), build, proof->sql);
  stage(arena, folder, rig, entry,
        (Contents){proof->script, repro, regression_of_crash(arena, rig, &entry, proof)});
}

void stage_file_failure(Arena *arena, const char *folder, const Rig *rig, FileFailure failure) {
  const char *title = arena_format(arena, "line %zu of %s fails", failure.line, failure.file);
  // A pipe cannot be read again.
  const char *repro = path_is_file(failure.file)
                          ? (char *)file_read(arena, failure.file, SIZE_MAX).data
                          : print_case(arena, failure.script);
  stage(arena, folder, rig, titled_entry(rig, failure.file, failure.kind, title, failure.message),
        (Contents){failure.script, repro});
}

void stage_damaged_database(Arena *arena, const char *folder, const Rig *rig, const char *file,
                            const char *damage) {
  const char *repro = arena_format(
      arena, "-- Give the database to --db, or open it in the shell.\n-- expect: 'ok'\n%s;\n",
      engine_kind()->integrity_check);
  const char *title = arena_format(arena, "only this engine finds fault with %s", file);
  stage(arena, folder, rig, titled_entry(rig, file, KIND_CORRUPTION, title, damage),
        (Contents){parse_case(arena, repro, strlen(repro)), repro});
}
