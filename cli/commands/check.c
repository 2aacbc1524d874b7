// planfuzz check: puts scripts and saved cases to the oracles, and runs SQL test files.
#include "cli/check/check_file.h"
#include "cli/check/database_copy.h"
#include "cli/check/load_case.h"
#include "cli/check/record.h"
#include "cli/check/record_text.h"
#include "cli/commands/commands.h"
#include "cli/commands/options.h"
#include "cli/findings/entry.h"
#include "cli/findings/known.h"
#include "cli/system/json_file.h"
#include "grammar/base/text.h"

#include <limits.h>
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

// What the files so far have come to. It is in shared memory, since each has a process of its own.
typedef struct {
  size_t results[FILE_RESULTS];
  RecordCounts statements;
  // Of the first file that has no verdict, or "".
  char why_no_verdict[2 * PATH_MAX];
} Totals;

typedef struct {
  Arena *arena;
  Rig rig;
  // What --json prints of the files. NULL without it.
  json_t *files;
  bool keeps_going;
  const char *database_file;
  Totals *totals;
  // The file that is being checked.
  const char *path;
  Acceptances accepted;
} CheckRun;

typedef struct {
  Arena arena;
  Totals *totals;
  // Why the file did not run or has no verdict, or NULL.
  const char *message;
  TextReport text;
  // These three are NULL without --json. The last belongs to the current configuration.
  json_t *notices;
  json_t *runs;
  json_t *statements;
} FileReport;

static void take_record(const Record *record, void *context) {
  FileReport *report = context;
  count_record(&report->totals->statements, record);
  if (report->statements)
    json_array_append_new(report->statements, record_json(&report->arena, record));
  else
    report_statement(&report->text, record);
}

static void begin_configuration(FileReport *report, const InputFile *file, size_t configuration) {
  Text settings = {.arena = &report->arena};
  for (size_t i = 0; i < file->directives.n_settings; i++)
    text_format(&settings, "%s%s;", i ? " " : "", configured_setting(file, configuration, i)->text);
  if (report->runs) {
    report->statements = json_array();
    json_array_append_new(report->runs,
                          json_pack("{so so}", "config", json_text(text_string(&settings)),
                                    "statements", report->statements));
  } else if (settings.length) {
    print_text(stdout, "%s: with %s\n", file->path, text_string(&settings));
  }
}

static void give_notice(FileReport *report, Note note) {
  notice("%s", located(&report->arena, report->text.path, note));
  if (report->notices)
    json_array_append_new(report->notices,
                          json_pack("{sI sI so}", "line", (json_int_t)note.at.line, "column",
                                    (json_int_t)note.at.column, "message", json_text(note.text)));
}

static const char NO_ROWS[] =
    "no check saw a row: the tables are empty, or no row meets a query's conditions. That "
    "agreement says little. Give it rows, or use 'planfuzz run --from', which makes some";

static void check_sanitized(CheckRun *run, FileReport *report, FileCheck *check,
                            size_t configuration) {
  Rig *rig = &run->rig;
  if (!engine_has_source(&rig->engine)) {
    check->tally.why_unsure =
        arena_format(&report->arena, "it needs a build with sanitizers, which takes %s's source",
                     engine_kind()->name);
    return;
  }
  if (!rig->engine.workers.n_items)
    rig_add_worker(run->arena, rig, ADDRESS_WORKER);
  check_on_workers(&report->arena, check, configuration);
}

static Tally check_configurations(CheckRun *run, FileReport *report, const InputFile *file) {
  FileCheck check = {
      &run->rig, file, take_record, report, run->keeps_going, .accepted = run->accepted};
  const RecordCounts *counts = &check.tally.statements;
  for (size_t i = 0; i < file->directives.configurations && !check.tally.bad_input; i++) {
    begin_configuration(report, file, i);
    check_configuration(&report->arena, &check, i);
    if (file->tree->needs_sanitizers && !counts->failed && !check.tally.bad_input)
      check_sanitized(run, report, &check, i);
    report_flush(&report->text);
  }
  if (file->script && counts->queries_decided && stats_checks(&check.stats) &&
      !check.stats.checks_nonempty && !counts->failed && !check.tally.bad_input)
    give_notice(report, (Note){{1, 1}, NO_ROWS});
  return check.tally;
}

static FileResult run_file(CheckRun *run, FileReport *report, const char *path) {
  InputFile *file = load_input_file(&report->arena, path, &report->message);
  if (!file)
    return FILE_BAD_INPUT;
  file->database_file = run->database_file;
  FOR_EACH(note, file->notices.items, file->notices.n_items) {
    give_notice(report, *note);
  }
  if ((report->message = version_exclusion(&report->arena, file, run->rig.engine.release)))
    return lacks_database(file) ? FILE_NO_VERDICT : FILE_SKIPPED;
  Tally tally = check_configurations(run, report, file);
  if (tally.statements.failed || tally.bad_input)
    return tally.statements.failed ? FILE_FAILED : FILE_BAD_INPUT;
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
  return (FileReport){.totals = run->totals,
                      .text = {.path = path},
                      .notices = run->files ? json_array() : NULL,
                      .runs = run->files ? json_array() : NULL};
}

// Returns what --json prints of the file, or NULL without it.
static json_t *conclude_file(CheckRun *run, FileReport report, FileResult result) {
  const char *path = report.text.path;
  run->totals->results[result]++;
  if (result == FILE_NO_VERDICT && !*run->totals->why_no_verdict)
    snprintf(run->totals->why_no_verdict, sizeof run->totals->why_no_verdict, "%s: %s", path,
             report.message);
  if (run->files)
    return json_pack("{so ss so* so so}", "path", json_text(path), "result",
                     RESULT_NAMES[result].key, "message",
                     report.message ? json_text(report.message) : NULL, "notices", report.notices,
                     "runs", report.runs);
  print_file_result(result, report.message, path);
  return NULL;
}

static void conclude_unchecked(CheckRun *run, const char *path, FileResult result,
                               const char *message) {
  FileReport report = new_report(run, path);
  report.message = message;
  json_array_append_new(run->files, conclude_file(run, report, result));
}

static int check_in_child(JobChild *child) {
  CheckRun *run = child->context;
  FileReport report = new_report(run, run->path);
  FileResult result = run_file(run, &report, run->path);
  const char *json = json_dumps(conclude_file(run, report, result), JSON_COMPACT);
  if (json)
    job_send(child, json, strlen(json));
  return EXIT_CLEAN;
}

static void take_file_json(Bytes message, void *context) {
  const CheckRun *run = context;
  json_array_append_new(run->files, json_loads((const char *)message.data, 0, NULL));
}

// Whatever becomes of planfuzz on one file, the others are still checked.
static void check_path(CheckRun *run, const char *path) {
  run->path = path;
  JobEnd end = job_run((Job){check_in_child, run, .listen = take_file_json});
  if (end.how == JOB_DONE)
    return;
  if (end.child.status == EXIT_BAD_INPUT) // It has said why.
    conclude_unchecked(run, path, FILE_BAD_INPUT,
                       arena_format(run->arena, "%s: it could not be checked", path));
  else
    conclude_unchecked(
        run, path, FILE_NO_VERDICT,
        arena_format(run->arena, "planfuzz itself failed on it: %s",
                     end.child.signal ? strsignal(end.child.signal) : "it ran out of memory"));
}

static size_t count_failed(const CheckRun *run) {
  return run->totals->results[FILE_FAILED] + run->totals->results[FILE_BAD_INPUT];
}

static void print_totals(const CheckRun *run) {
  const Totals *totals = run->totals;
  const RecordCounts *counts = &totals->statements;
  printf("%zu passed, %zu failed, %zu skipped", totals->results[FILE_PASSED], count_failed(run),
         totals->results[FILE_SKIPPED]);
  if (*totals->why_no_verdict)
    printf(", %zu without a verdict", totals->results[FILE_NO_VERDICT]);
  if (counts->unchecked || counts->inconclusive || counts->inherited || counts->fixed)
    printf("; statements: %zu unchecked, %zu inconclusive", counts->unchecked,
           counts->inconclusive);
  if (counts->inherited || counts->fixed)
    printf(", %zu inherited, %zu fixed", counts->inherited, counts->fixed);
  if (counts->changed || counts->slower)
    printf("; against the base: %zu changed, %zu slower", counts->changed, counts->slower);
  print_text(stdout, "%s%s\n", *totals->why_no_verdict ? "; no verdict on " : "",
             totals->why_no_verdict);
}

static void print_json(const CheckRun *run) {
  const Rig *rig = &run->rig;
  const Totals *totals = run->totals;
  const RecordCounts *counts = &totals->statements;
  json_t *report = provenance_json(&rig->engine.provenance);
  json_object_update_new(
      report,
      json_pack("{so? sI sI sI sI sI sI sI sI sI sI so}", "base",
                rig->second_is_base ? provenance_json(&rig->second.provenance) : NULL, "passed",
                (json_int_t)totals->results[FILE_PASSED], "failed", (json_int_t)count_failed(run),
                "skipped", (json_int_t)totals->results[FILE_SKIPPED], "no_verdict",
                (json_int_t)totals->results[FILE_NO_VERDICT], "unchecked",
                (json_int_t)counts->unchecked, "inconclusive", (json_int_t)counts->inconclusive,
                "inherited", (json_int_t)counts->inherited, "fixed", (json_int_t)counts->fixed,
                "changed", (json_int_t)counts->changed, "slower", (json_int_t)counts->slower,
                "files", run->files));
  json_print(report);
  if (*totals->why_no_verdict)
    notice("no verdict on %s", totals->why_no_verdict);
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
  Strings known = {0};
  bool as_json = false;
  bool keeps_going = false;
  const Option options[] = {
      ENGINE_OPTION(&given.source),
      BASE_OPTION(&given.base),
      REFERENCE_OPTION(&given.reference),
      ORACLE_OPTION(&given.oracles),
      LOAD_OPTION(&given.extensions),
      DB_OPTION(&database),
      SLOWDOWN_OPTION(&given.max_slowdown),
      {"known", "FILE|DIR", "do not fail on the changes that these accept (repeatable)",
       .values = &known},
      {"filter", "TEXT", "only the files whose path holds TEXT", .value = &filter},
      KEEP_GOING_OPTION(&keeps_going),
      {"json", NULL, "print the report as JSON", .flag = &as_json},
      {0}};
  const Usage usage = {"FILE|DIR... [OPTION]...",
                       "Runs SQL scripts or saved cases, puts each query and write to every "
                       "oracle that\napplies, and holds the results to the scripts' directives.",
                       options, 1, SIZE_MAX};
  Strings operands = options_parse(arena, &usage, argc, argv);
  option_oracles(&given);
  engines_load_extensions(arena, given.extensions);
  Strings paths = filtered(arena, find_input_files(arena, operands), filter);
  Acceptances accepted = known_acceptances(known_cases_load(arena, known, false));
  const char *copy = database_copy(arena, database);
  suggest_base(arena, &given);
  CheckRun run = {arena,
                  rig_build(arena, &given, PLAIN_LIBRARY, (Strings){0}),
                  as_json ? json_array() : NULL,
                  keeps_going,
                  copy,
                  shared_memory(sizeof(Totals)),
                  .accepted = accepted};
  const char *damage = database_verify(arena, copy, &run.rig);
  if (!as_json)
    print_text(stdout, "%s %s%s%s\n", engine_kind()->name,
               provenance_text(arena, &run.rig.engine.provenance),
               given.base ? " against the base " : "",
               given.base ? provenance_text(arena, &run.rig.second.provenance) : "");
  if (damage)
    conclude_unchecked(&run, database, FILE_FAILED,
                       arena_format(arena, "%s: corruption: %s", database, damage));
  for (size_t i = 0; i < paths.n_items; i++)
    check_path(&run, paths.items[i]);
  (as_json ? print_json : print_totals)(&run);
  if (count_failed(&run))
    return run.totals->results[FILE_FAILED] ? EXIT_FINDING : EXIT_BAD_INPUT;
  return *run.totals->why_no_verdict ? EXIT_NO_VERDICT : EXIT_CLEAN;
}
