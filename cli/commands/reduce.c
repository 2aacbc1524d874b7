// planfuzz reduce: triage for one file that a user brings.
#include "cli/check/check_file.h"
#include "cli/check/database_copy.h"
#include "cli/check/load_case.h"
#include "cli/commands/commands.h"
#include "cli/commands/options.h"
#include "cli/findings/findings.h"
#include "cli/findings/locate.h"
#include "cli/findings/out_folder.h"
#include "cli/findings/private_data.h"
#include "cli/findings/stage.h"
#include "cli/findings/triage.h"
#include "cli/system/files.h"
#include "grammar/base/text.h"
#include "grammar/bind/repair.h"

// Nothing waits for this command, as the fuzzer does for triage.
enum { REDUCTION_SECONDS = 600 };

// A fuzzer's crash file means what the bare target made of it, which may differ by a repair.
static const Case *as_fuzzed(Arena *arena, const InputFile *file, Dialect dialect) {
  Bytes packed = case_pack(arena, file->tree);
  const Case *repaired = case_from_fuzz_input(arena, packed.data, packed.size, dialect);
  return repaired ? repaired : file->tree;
}

// What to look for: a mismatch on the library, or what a worker shows.
typedef enum { ON_LIBRARY, ON_WORKER, CRASH_ON_WORKER } Search;

// The worst that any form of the file comes to.
static Triaged triage_file(Arena *arena, Triage *triage, const InputFile *file, Search search) {
  const Case *database =
      database_as_case(arena, file->database_file, &triage->rig, DUMP_EVERYTHING);
  const Case *fuzzed =
      file->script || database ? NULL : as_fuzzed(arena, file, triage->rig.engine.dialect);
  Triaged worst = TRIAGED_PASSES;
  // A saved case is tried first as a fuzzer would run it, and then as a script.
  for (size_t i = fuzzed ? 0 : 1; i <= file->directives.configurations; i++) {
    triage->every_variant = i > 0;
    const Case *script =
        i > 0 ? case_on_database(arena, database, configured_case(arena, file, i - 1)) : fuzzed;
    Triaged result = search == ON_LIBRARY
                         ? triage_mismatch(arena, triage, script)
                         : triage_crash(arena, triage, script, search == ON_WORKER ? 0 : ANY_CRASH);
    if (result == TRIAGED_FINDING)
      return result;
    worst = result == TRIAGED_PASSES || worst == TRIAGED_UNSURE ? worst : result;
  }
  return worst;
}

// If planfuzz itself has failed on the library, only a new crash explains that.
static Triaged look_for_crash(Arena *arena, Triage *triage, const InputFile *file,
                              const char *worker, Triaged on_library) {
  notice("no oracle finds a new fault with %s; looking for a crash", file->path);
  rig_add_worker(arena, &triage->rig, worker);
  bool has_broken = on_library == TRIAGED_UNSURE;
  Triaged result = triage_file(arena, triage, file, has_broken ? CRASH_ON_WORKER : ON_WORKER);
  return result == TRIAGED_PASSES || (has_broken && result != TRIAGED_FINDING) ? on_library
                                                                               : result;
}

static const char *suspects_text(Arena *arena, const Diagnosis *diagnosis) {
  Text text = {.arena = arena};
  if (diagnosis->why_none)
    text_format(&text, "No suspects: %s.\n\n", diagnosis->why_none);
  FOR_EACH(suspect, diagnosis->suspects, diagnosis->n_suspects) {
    text_format(&text, "%s  %s:%zu in %s()%s%s%.12s\n      %s\n",
                suspect == diagnosis->suspects ? "Suspects, best first:\n" : "", suspect->file,
                suspect->line, suspect->function, suspect->is_changed ? ", changed" : "",
                *suspect->commit ? ", from commit " : "", suspect->commit, suspect->text);
  }
  if (diagnosis->n_suspects)
    text_format(&text, "%s\n\n", WHAT_A_SUSPECT_IS);
  return text_string(&text);
}

static int hand_over(Arena *arena, const char *out, const char *staged) {
  Findings findings = findings_open(arena, path_join(arena, out, "findings"));
  const Entry *reduced = entry_read(arena, staged);
  Bytes repro = file_read(arena, path_join(arena, staged, "repro.sql"), SIZE_MAX);
  const Entry *entry = findings_add(arena, &findings, staged, 0);
  print_text(stdout, "%s\n%s\n%s%s\n%s %s\n", (const char *)repro.data, reduced->explanation,
             suspects_text(arena, &reduced->diagnosis), entry_headline(arena, reduced),
             entry->hits == 1 ? "Saved in" : "It has the same cause as",
             entry_folder(arena, &findings, entry));
  if (entry_is_change(entry))
    print_text(stdout, HOW_TO_ACCEPT "\n");
  return EXIT_FINDING;
}

// Triage has found nothing new. `check` knows whether that means much.
static int explain_no_finding(Arena *arena, const Rig *rig, const InputFile *file, Triaged result) {
  Tally tally = check_every_configuration(arena, rig, file);
  const char *reason =
      tally.has_crashed ? arena_format(arena, "it crashes %s, and to reduce that takes its source",
                                       engine_kind()->name)
      : result == TRIAGED_UNSURE ? "planfuzz itself failed on it"
      : tally.statements.failed  ? "it fails 'planfuzz check', but no oracle shows why"
                                 : why_no_verdict(&tally);
  if (reason) {
    print_text(stdout, "No verdict on %s: %s.\n", file->path, reason);
    return EXIT_NO_VERDICT;
  }
  print_text(stdout, "%s %s %s %s: nothing to reduce.\n", file->path,
             result == TRIAGED_INHERITED ? "fails on the base as it does on"
             : result == TRIAGED_FIXED   ? "fails on the base, and is fixed in"
                                         : "does not fail on",
             engine_kind()->name, rig->engine.provenance.version);
  return EXIT_CLEAN;
}

int command_reduce(Arena *arena, int argc, char **argv) {
  RigOptions given = {0};
  const char *out = NULL, *sanitizer = NULL, *database = NULL;
  const Option options[] = {
      {"out", "DIR", "the finding goes in DIR/findings", .value = &out, .required = true},
      ENGINE_OPTION(&given.source),
      BASE_OPTION(&given.base),
      REFERENCE_OPTION(&given.reference),
      ORACLE_OPTION(&given.oracles),
      LOAD_OPTION(&given.extensions),
      DB_OPTION(&database),
      SLOWDOWN_OPTION(&given.max_slowdown),
      {"sanitizer", "S", "the build to look for a crash on: address (default) or none",
       .value = &sanitizer},
      {0},
  };
  const Usage usage = {"FILE --out DIR [OPTION]...",
                       "Shrinks a script, a saved case or a fuzzer's crash file for as long as it\n"
                       "fails in the same way.",
                       options, 1, 1};
  const char *path = options_parse(arena, &usage, argc, argv).items[0];
  bool is_plain = option_is_second("sanitizer", sanitizer, "address", "none");
  option_oracles(&given);
  engines_load_extensions(arena, given.extensions);
  InputFile *file = load_input_or_fail(arena, path);
  file->database_file = database_copy(arena, database);
  lock_out_folder(arena, out);
  suggest_base(arena, &given);
  Triage triage = {rig_build(arena, &given, PLAIN_LIBRARY, (Strings){0}),
                   path_join(arena, out, ".state/staged"), .reduction_s = REDUCTION_SECONDS};
  const Rig *rig = &triage.rig;
  const char *damage = database_verify(arena, file->database_file, rig);
  if (damage) {
    stage_damaged_database(arena, triage.folder, rig, path_absolute(arena, database), damage);
    return hand_over(arena, out, triage.folder);
  }
  const char *error = file->script ? rig_input_error(arena, file, rig) : NULL;
  Triaged result = triage_file(arena, &triage, file, ON_LIBRARY);
  // That a statement does not compile or end may be the very bug, or a second one.
  FindingKind kind = result == TRIAGED_FINDING ? entry_read(arena, triage.folder)->kind : KIND_NONE;
  if (error && kind != KIND_ERROR && kind != KIND_TIMEOUT &&
      (kind == KIND_NONE || check_every_configuration(arena, rig, file).bad_input))
    fail("%s (%s %s)", error, engine_kind()->name, rig->engine.provenance.version);
  if (result != TRIAGED_FINDING && engine_has_workers(&rig->engine))
    result =
        look_for_crash(arena, &triage, file, is_plain ? "fast:worker" : ADDRESS_WORKER, result);
  if (result != TRIAGED_FINDING) {
    path_remove(triage.folder);
    return explain_no_finding(arena, rig, file, result);
  }
  if (database)
    mask_staged_finding(arena, &triage,
                        *entry_read(arena, triage.folder)->variant ? REPORT_MISMATCH
                                                                   : REPORT_CRASH);
  locate_staged(arena, rig, triage.folder);
  return hand_over(arena, out, triage.folder);
}
