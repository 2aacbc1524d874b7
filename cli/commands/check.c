// planfuzz check: puts scripts and saved cases to the oracles, and runs SQL test files.
#include "cli/commands/commands.h"
#include "cli/commands/options.h"
#include "cli/findings/entry.h"
#include "cli/script/check_file.h"
#include "cli/script/check_text.h"
#include "cli/script/database_copy.h"
#include "cli/script/load_case.h"
#include "cli/system/json_file.h"
#include "grammar/base/text.h"

#include <string.h>

typedef enum {
  FILE_PASSED,
  FILE_SKIPPED,
  FILE_NO_VERDICT,
  FILE_BAD_INPUT,
  FILE_FAILED,
  FILE_RESULTS,
} FileResult;

static const struct {
  const char *key;
  const char *word;
} RESULT_NAMES[] = {[FILE_PASSED] = {"passed", "PASS"},
                    [FILE_SKIPPED] = {"skipped", "SKIP"},
                    [FILE_NO_VERDICT] = {"no-verdict", "NO VERDICT"},
                    [FILE_BAD_INPUT] = {"bad-input", "FAIL"},
                    [FILE_FAILED] = {"failed", "FAIL"}};

typedef struct {
  Arena *arena;
  Rig rig;
  // What --json prints of the files. NULL without it.
  json_t *files;
  bool keeps_going;
  const char *database_file;
  size_t results[FILE_RESULTS];
  // Statements, over all files.
  size_t unchecked, inconclusive, inherited, fixed, changed, slower;
  // Of the first file that has no verdict.
  const char *doubt;
} CheckRun;

typedef struct {
  Arena arena;
  // Why the file did not run or has no verdict, or NULL.
  const char *message;
  TextReport text;
  // These three are NULL without --json. The last belongs to the current configuration.
  json_t *notices;
  json_t *runs;
  json_t *statements;
} FileReport;

static void take_record(json_t *record, void *context) {
  FileReport *report = context;
  if (report->statements)
    json_array_append(report->statements, record);
  else
    report_statement(&report->text, record);
}

static void begin_configuration(FileReport *report, const InputFile *file, size_t configuration) {
  Text pragmas = {.arena = &report->arena};
  for (size_t i = 0; i < file->directives.n_settings; i++)
    text_format(&pragmas, "%s%s;", i ? " " : "", configured_pragma(file, configuration, i)->text);
  if (report->runs) {
    report->statements = json_array();
    json_array_append_new(report->runs,
                          json_pack("{so so}", "config", json_text(text_string(&pragmas)),
                                    "statements", report->statements));
  } else if (pragmas.length) {
    print_text(stdout, "%s: with %s\n", file->path, text_string(&pragmas));
  }
}

static void give_notices(FileReport *report, const InputFile *file) {
  FOR_EACH(note, file->notices, file->n_notices) {
    notice("%s", located(&report->arena, file->path, *note));
    if (report->notices)
      json_array_append_new(report->notices,
                            json_pack("{sI sI so}", "line", (json_int_t)note->at.line, "column",
                                      (json_int_t)note->at.column, "message",
                                      json_text(note->text)));
  }
}

static void check_sanitized(CheckRun *run, FileReport *report, FileCheck *check,
                            size_t configuration) {
  Rig *rig = &run->rig;
  if (!engine_has_source(&rig->engine)) {
    check->tally.doubt = "it needs a build with sanitizers, which takes SQLite's source";
    return;
  }
  if (!rig->engine.workers.n_items) {
    engine_add_worker(run->arena, &rig->engine, "address:worker");
    if (rig->second_is_base && engine_has_source(&rig->second))
      engine_add_worker(run->arena, &rig->second, "address:worker");
  }
  check_on_workers(&report->arena, check, configuration);
}

static Tally check_configurations(CheckRun *run, FileReport *report, const InputFile *file) {
  FileCheck check = {&run->rig, file, take_record, report, run->keeps_going};
  for (size_t i = 0; i < file->directives.configurations && !check.tally.bad_input; i++) {
    begin_configuration(report, file, i);
    check_configuration(&report->arena, &check, i);
    if (file->tree->needs_sanitizers && !check.tally.failed && !check.tally.bad_input)
      check_sanitized(run, report, &check, i);
    report_flush(&report->text);
  }
  run->unchecked += check.tally.unchecked;
  run->inconclusive += check.tally.inconclusive;
  run->inherited += check.tally.inherited;
  run->fixed += check.tally.fixed;
  run->changed += check.tally.changed;
  run->slower += check.tally.slower;
  return check.tally;
}

static FileResult run_file(CheckRun *run, FileReport *report, const char *path) {
  InputFile *file = load_input_file(&report->arena, path, &report->message);
  if (!file)
    return FILE_BAD_INPUT;
  file->database_file = run->database_file;
  give_notices(report, file);
  if ((report->message = version_exclusion(file, run->rig.engine.dialect.version)))
    return FILE_SKIPPED;
  Tally tally = check_configurations(run, report, file);
  if (tally.failed || tally.bad_input)
    return tally.failed ? FILE_FAILED : FILE_BAD_INPUT;
  const char *misspelling = why_misspelt(&report->arena, file);
  report->message = !file->tree->n_statements ? "it has no statements"
                    : misspelling             ? misspelling
                                              : why_no_verdict(&tally);
  return report->message ? FILE_NO_VERDICT : FILE_PASSED;
}

static void print_file_result(FileResult result, const char *message, const char *path) {
  bool explains_inline = result == FILE_SKIPPED || result == FILE_NO_VERDICT;
  if (message && !explains_inline)
    print_text(stdout, "%s\n", message);
  print_text(stdout, "%s %s%s%s\n", RESULT_NAMES[result].word, path, explains_inline ? ": " : "",
             explains_inline ? message : "");
}

static FileReport new_report(const CheckRun *run, const char *path) {
  return (FileReport){.text = {.path = path},
                      .notices = run->files ? json_array() : NULL,
                      .runs = run->files ? json_array() : NULL};
}

static void conclude_file(CheckRun *run, FileReport report, FileResult result) {
  const char *path = report.text.path;
  run->results[result]++;
  if (result == FILE_NO_VERDICT && !run->doubt)
    run->doubt = arena_format(run->arena, "%s: %s", path, report.message);
  if (run->files)
    json_array_append_new(run->files, json_pack("{so ss so* so so}", "path", json_text(path),
                                                "result", RESULT_NAMES[result].key, "message",
                                                report.message ? json_text(report.message) : NULL,
                                                "notices", report.notices, "runs", report.runs));
  else
    print_file_result(result, report.message, path);
  arena_free(&report.arena);
}

static void check_path(CheckRun *run, const char *path) {
  FileReport report = new_report(run, path);
  FileResult result = run_file(run, &report, path);
  conclude_file(run, report, result);
}

static void fail_database(CheckRun *run, const char *path, const char *damage) {
  FileReport report = new_report(run, path);
  report.message = arena_format(run->arena, "%s: corruption: %s", path, damage);
  conclude_file(run, report, FILE_FAILED);
}

static size_t count_failed(const CheckRun *run) {
  return run->results[FILE_FAILED] + run->results[FILE_BAD_INPUT];
}

static void print_totals(const CheckRun *run) {
  printf("%zu passed, %zu failed, %zu skipped", run->results[FILE_PASSED], count_failed(run),
         run->results[FILE_SKIPPED]);
  if (run->doubt)
    printf(", %zu without a verdict", run->results[FILE_NO_VERDICT]);
  if (run->unchecked || run->inconclusive || run->inherited || run->fixed)
    printf("; statements: %zu unchecked, %zu inconclusive", run->unchecked, run->inconclusive);
  if (run->inherited || run->fixed)
    printf(", %zu inherited, %zu fixed", run->inherited, run->fixed);
  if (run->changed || run->slower)
    printf("; against the base: %zu changed, %zu slower", run->changed, run->slower);
  print_text(stdout, "%s%s\n", run->doubt ? "; no verdict on " : "", run->doubt ? run->doubt : "");
}

static void print_json(const CheckRun *run) {
  const Rig *rig = &run->rig;
  json_t *report = provenance_json(&rig->engine.provenance);
  json_object_update_new(
      report,
      json_pack("{so? sI sI sI sI sI sI sI sI sI sI so}", "base",
                rig->second_is_base ? provenance_json(&rig->second.provenance) : NULL, "passed",
                (json_int_t)run->results[FILE_PASSED], "failed", (json_int_t)count_failed(run),
                "skipped", (json_int_t)run->results[FILE_SKIPPED], "no_verdict",
                (json_int_t)run->results[FILE_NO_VERDICT], "unchecked", (json_int_t)run->unchecked,
                "inconclusive", (json_int_t)run->inconclusive, "inherited",
                (json_int_t)run->inherited, "fixed", (json_int_t)run->fixed, "changed",
                (json_int_t)run->changed, "slower", (json_int_t)run->slower, "files", run->files));
  json_dumpf(report, stdout, JSON_INDENT(2));
  putchar('\n');
  json_decref(report);
  if (run->doubt)
    notice("no verdict on %s", run->doubt);
}

static Strings filtered(Arena *arena, Strings paths, const char *filter) {
  Strings kept = {0};
  for (size_t i = 0; i < paths.n_items; i++) {
    if (strstr(paths.items[i], filter))
      PUSH(arena, &kept, items, paths.items[i]);
  }
  if (!kept.n_items)
    fail("no file's path holds '%s'", filter);
  return kept;
}

int command_check(Arena *arena, int argc, char **argv) {
  RigOptions given = {0};
  const char *filter = "";
  const char *database = NULL;
  bool as_json = false;
  bool keeps_going = false;
  const Option options[] = {
      SQLITE_OPTION(&given.sqlite),
      BASE_OPTION(&given.base),
      REFERENCE_OPTION(&given.reference),
      ORACLE_OPTION(&given.oracles),
      LOAD_OPTION(&given.extensions),
      DB_OPTION(&database),
      SLOWDOWN_OPTION(&given.max_slowdown),
      {"filter", "TEXT", "only the files whose path holds TEXT", .value = &filter},
      {"keep-going", NULL, "go on past statements that SQLite rejects, as in a log",
       .flag = &keeps_going},
      {"json", NULL, "print the report as JSON", .flag = &as_json},
      {0}};
  const Usage usage = {"FILE|DIR... [OPTION]...",
                       "Runs SQL scripts or saved cases, puts each query and write to every "
                       "oracle that\napplies, and holds the results to the scripts' directives.",
                       options, 1, SIZE_MAX};
  Strings operands = options_parse(arena, &usage, argc, argv);
  option_oracles(&given);
  Strings paths = filtered(arena, find_input_files(arena, operands), filter);
  const char *copy = database_copy(arena, database);
  suggest_base(arena, &given);
  CheckRun run = {arena, rig_build(arena, &given, PLAIN_LIBRARY, (Strings){0}),
                  as_json ? json_array() : NULL, keeps_going, copy};
  const char *damage = database_verify(arena, copy, &run.rig);
  if (!as_json)
    print_text(stdout, "SQLite %s%s%s\n", provenance_text(arena, &run.rig.engine.provenance),
               given.base ? " against the base " : "",
               given.base ? provenance_text(arena, &run.rig.second.provenance) : "");
  if (damage)
    fail_database(&run, database, damage);
  for (size_t i = 0; i < paths.n_items; i++)
    check_path(&run, paths.items[i]);
  (as_json ? print_json : print_totals)(&run);
  if (count_failed(&run))
    return run.results[FILE_FAILED] ? EXIT_FINDING : EXIT_BAD_INPUT;
  return run.doubt ? EXIT_NO_VERDICT : EXIT_CLEAN;
}
