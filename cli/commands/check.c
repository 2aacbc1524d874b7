// planfuzz check: puts scripts and saved cases to the oracles, and runs SQL test files.
#include "cli/options.h"
#include "cli/script/check_file.h"
#include "cli/script/check_text.h"
#include "cli/system/engines.h"
#include "grammar/base/text.h"

#include <string.h>

// A file's result is the highest that any of its statements has.
typedef enum { FILE_PASSED, FILE_SKIPPED, FILE_BAD_INPUT, FILE_FAILED, FILE_RESULTS } FileResult;

typedef struct {
  Checker checker;
  EngineFacts engine;
  // What --json prints of the files. NULL without it.
  json_t *files;
  size_t results[FILE_RESULTS];
} CheckRun;

typedef struct {
  Arena arena;
  FileResult result;
  // Why the file did not run, or NULL.
  const char *message;
  TextReport text;
  // These three are NULL without --json. The last belongs to the current configuration.
  json_t *notices;
  json_t *runs;
  json_t *statements;
} FileCheck;

static void take_record(json_t *record, void *context) {
  FileCheck *check = context;
  if (json_array_size(json_object_get(record, "failures"))) {
    FileResult result = is_bad_input(record) ? FILE_BAD_INPUT : FILE_FAILED;
    check->result = result > check->result ? result : check->result;
  }
  if (check->statements)
    json_array_append(check->statements, record);
  else
    report_statement(&check->text, record);
}

static void check_configuration(const CheckRun *run, FileCheck *check, const InputFile *file,
                                size_t configuration) {
  Text pragmas = {.arena = &check->arena};
  for (size_t i = 0; i < file->directives.n_settings; i++)
    text_format(&pragmas, "%s%s;", i ? " " : "", configured_pragma(file, configuration, i)->text);
  if (check->runs) {
    check->statements = json_array();
    json_array_append_new(check->runs,
                          json_pack("{so so}", "config",
                                    json_printable(&check->arena, text_string(&pragmas)),
                                    "statements", check->statements));
  } else if (pragmas.length) {
    print_text(stdout, "%s: with %s\n", file->path, text_string(&pragmas));
  }
  check_file(&check->arena, &run->checker, file, configuration, take_record, check);
  report_flush(&check->text);
}

static void give_notices(FileCheck *check, const InputFile *file) {
  for (size_t i = 0; i < file->n_notices; i++) {
    Note note = file->notices[i];
    notice("%s", located(&check->arena, file->path, note));
    if (check->notices)
      json_array_append_new(check->notices,
                            json_pack("{sI sI so}", "line", (json_int_t)note.at.line, "column",
                                      (json_int_t)note.at.column, "message",
                                      json_printable(&check->arena, note.text)));
  }
}

static void run_file(const CheckRun *run, FileCheck *check, const char *path) {
  const InputFile *file = load_input_file(&check->arena, path, &check->message);
  if (!file) {
    check->result = FILE_BAD_INPUT;
    return;
  }
  give_notices(check, file);
  check->message = file->tree->n_statements ? version_exclusion(file, run->engine.dialect.version)
                                            : "it has no statements";
  if (check->message) {
    check->result = FILE_SKIPPED;
    return;
  }
  for (size_t i = 0; i < file->directives.configurations && check->result != FILE_BAD_INPUT; i++)
    check_configuration(run, check, file, i);
}

static void print_file_result(const FileCheck *check, const char *path) {
  if (check->result == FILE_SKIPPED) {
    print_text(stdout, "SKIP %s: %s\n", path, check->message);
    return;
  }
  if (check->message)
    print_text(stdout, "%s\n", check->message);
  print_text(stdout, "%s %s\n", check->result == FILE_PASSED ? "PASS" : "FAIL", path);
}

static void check_path(CheckRun *run, const char *path) {
  static const char *const names[] = {[FILE_PASSED] = "passed",
                                      [FILE_SKIPPED] = "skipped",
                                      [FILE_BAD_INPUT] = "bad-input",
                                      [FILE_FAILED] = "failed"};
  FileCheck check = {.text = {.path = path},
                     .notices = run->files ? json_array() : NULL,
                     .runs = run->files ? json_array() : NULL};
  run_file(run, &check, path);
  run->results[check.result]++;
  if (run->files)
    json_array_append_new(
        run->files, json_pack("{so ss so* so so}", "path", json_printable(&check.arena, path),
                              "result", names[check.result], "message",
                              check.message ? json_printable(&check.arena, check.message) : NULL,
                              "notices", check.notices, "runs", check.runs));
  else
    print_file_result(&check, path);
  arena_free(&check.arena);
}

static void print_totals(const CheckRun *run) {
  size_t passed = run->results[FILE_PASSED];
  size_t failed = run->results[FILE_FAILED] + run->results[FILE_BAD_INPUT];
  size_t skipped = run->results[FILE_SKIPPED];
  if (!run->files) {
    printf("%zu passed, %zu failed, %zu skipped\n", passed, failed, skipped);
    return;
  }
  json_t *report =
      json_pack("{ss sI sI sI so}", "sqlite", run->engine.version, "passed", (json_int_t)passed,
                "failed", (json_int_t)failed, "skipped", (json_int_t)skipped, "files", run->files);
  json_dumpf(report, stdout, JSON_INDENT(2));
  putchar('\n');
  json_decref(report);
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
  const char *sqlite = NULL;
  const char *reference = NULL;
  const char *oracles = NULL;
  const char *filter = "";
  bool as_json = false;
  const Option options[] = {
      SQLITE_OPTION(&sqlite),
      REFERENCE_OPTION(&reference),
      ORACLE_OPTION(&oracles),
      {"filter", "TEXT", "only the files whose path holds TEXT", .value = &filter},
      {"json", NULL, "print the report as JSON", .flag = &as_json},
      {0}};
  const Usage usage = {"FILE|DIR... [OPTION]...",
                       "Runs SQL scripts or saved cases, puts each query and write to every "
                       "oracle that\napplies, and holds the results to the scripts' directives.",
                       options, 1, SIZE_MAX};
  Strings operands = options_parse(arena, &usage, argc, argv);
  CheckRun run = {.checker.oracles = option_oracles(oracles, reference)};
  Strings paths = filtered(arena, find_input_files(arena, operands), filter);
  run.checker.library = engine_library(arena, sqlite);
  run.engine = engine_facts(run.checker.library);
  if (reference) {
    run.checker.reference = engine_library(arena, reference);
    engine_facts(run.checker.reference); // Fails now if it is not SQLite.
  }
  if (as_json)
    run.files = json_array();
  else
    print_text(stdout, "SQLite %s\n", run.engine.version);
  for (size_t i = 0; i < paths.n_items; i++)
    check_path(&run, paths.items[i]);
  print_totals(&run);
  if (run.results[FILE_FAILED])
    return EXIT_FINDING;
  return run.results[FILE_BAD_INPUT] ? EXIT_BAD_INPUT : EXIT_CLEAN;
}
