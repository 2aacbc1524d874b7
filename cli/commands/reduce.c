// planfuzz reduce: triage for one file that a user brings.
#include "cli/findings/findings.h"
#include "cli/findings/triage.h"
#include "cli/options.h"
#include "cli/script/check_file.h"
#include "cli/system/files.h"
#include "grammar/bind/repair.h"

// A fuzzer's crash file means what the bare target made of it, which may differ by a repair.
static const Case *as_fuzzed(Arena *arena, const InputFile *file, Dialect dialect) {
  Bytes packed = case_pack(arena, file->tree);
  const Case *repaired = case_from_fuzz_input(arena, packed.data, packed.size, dialect);
  return repaired ? repaired : file->tree;
}

static bool triage_file(Arena *arena, Triage *triage, const InputFile *file, bool as_crash) {
  const Case *fuzzed = file->script ? NULL : as_fuzzed(arena, file, triage->engine.dialect);
  // A saved case is tried first as a fuzzer would run it, and then as a script.
  for (size_t i = fuzzed ? 0 : 1; i <= file->directives.configurations; i++) {
    triage->is_script = i > 0;
    const Case *script = i > 0 ? configured_case(arena, file, i - 1) : fuzzed;
    if (as_crash ? triage_crash(arena, triage, script, 0) : triage_mismatch(arena, triage, script))
      return true;
  }
  return false;
}

static void hand_over(Arena *arena, const char *out, const char *staged) {
  Findings findings = findings_open(arena, path_join(arena, out, "findings"));
  json_t *record = json_file_read(path_join(arena, staged, "finding.json"));
  Bytes repro = file_read(arena, path_join(arena, staged, "repro.sql"), SIZE_MAX);
  bool is_new = findings_add(arena, &findings, staged, 0);
  const char *id = json_object_iter_key(json_object_iter(findings.entry_hits));
  print_text(stdout, "%s\n%s\n%s\n%s %s/%s\n", (const char *)repro.data,
             member_text(record, "explanation"), finding_headline(arena, record),
             is_new ? "Saved in" : "It has the same cause as", findings.folder, id);
}

int command_reduce(Arena *arena, int argc, char **argv) {
  const char *sqlite = NULL, *reference = NULL, *oracles = NULL, *out = NULL, *sanitizer = NULL;
  const Option options[] = {
      {"out", "DIR", "the finding goes in DIR/findings", .value = &out, .required = true},
      SQLITE_OPTION(&sqlite),
      REFERENCE_OPTION(&reference),
      ORACLE_OPTION(&oracles),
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
  Triage triage = {.oracles = option_oracles(oracles, reference),
                   .folder = path_join(arena, out, ".state/staged")};
  const char *error = NULL;
  const InputFile *file = load_input_file(arena, path, &error);
  if (!file)
    fail("%s", error);
  lock_out_folder(arena, out);
  triage.library = engine_library(arena, sqlite);
  triage.reference = reference ? engine_library(arena, reference) : NULL;
  triage.engine = engine_facts(triage.library);
  if (file->script && (error = input_error(arena, file, triage.library)))
    fail("%s (SQLite %s)", error, triage.engine.version);

  bool found = triage_file(arena, &triage, file, false);
  if (!found && engine_has_source(arena, sqlite)) {
    notice("no oracle finds fault with %s; looking for a crash", path);
    const char *worker = engine_product(arena, sqlite, is_plain ? "fast:worker" : "address:worker");
    PUSH(arena, &triage.workers, items, worker);
    found = triage_file(arena, &triage, file, true);
  }
  if (!found) {
    print_text(stdout, "%s does not fail on SQLite %s: nothing to reduce.\n", path,
               triage.engine.version);
    return EXIT_CLEAN;
  }
  hand_over(arena, out, triage.folder);
  return EXIT_FINDING;
}
