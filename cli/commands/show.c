// planfuzz show: a saved case as SQL.
#include "cli/options.h"
#include "cli/script/check_file.h"
#include "cli/system/engines.h"
#include "grammar/syntax/print.h"
#include "harness/triage/finding.h"

#include <signal.h>
#include <unistd.h>

// A terminal must not obey what is in a string. A file or a pipe must get the exact SQL.
static void print_sql(const char *sql) {
  if (isatty(STDOUT_FILENO))
    print_text(stdout, "%s", sql);
  else
    fputs(sql, stdout);
}

// Each line is flushed, so that the last one shows what the engine died of.
static void print_sent_sql(const char *sql, void *context) {
  alarm(0);
  print_sql(sql);
  fputs(*sql == '.' ? "\n" : ";\n", stdout);
  fflush(stdout);
  restart_watchdog();
}

static void print_check(Arena *arena, const char *preamble, const Check *check) {
  printf("-- %s: %s %s, site %u\n", preamble, oracle_name(check->oracle),
         variant_name(arena, check->variant), check->site);
}

typedef struct {
  Arena *arena;
  Checker checker;
  const Case *script;
} Tracing;

static int trace_case(void *context) {
  const Tracing *tracing = context;
  const Case *script = tracing->script;
  SessionOptions options = child_session_options(&tracing->checker, script);
  options.every_variant = !script->check && !is_from_fuzzer(script);
  options.trace = print_sent_sql;
  const Finding *finding = run_case(tracing->arena, &options, script, NULL);
  if (finding)
    print_check(tracing->arena, "Stopped at a mismatch", &finding->mismatch.check);
  return EXIT_CLEAN;
}

int command_show(Arena *arena, int argc, char **argv) {
  const char *sqlite = NULL;
  const char *reference = NULL;
  const char *oracles = NULL;
  bool trace = false;
  const Option options[] = {
      {"trace", NULL, "run it, and print all that the oracles send too", .flag = &trace},
      SQLITE_OPTION(&sqlite),
      REFERENCE_OPTION(&reference),
      ORACLE_OPTION(&oracles),
      {0}};
  const Usage usage = {"CASE [OPTION]...", "Prints a saved case, or a script, as SQL.", options, 1,
                       1};
  const char *path = options_parse(arena, &usage, argc, argv).items[0];
  Tracing tracing = {arena, {.oracles = option_oracles(oracles, reference)}};
  const char *error = NULL;
  tracing.script = load_case(arena, path, &error);
  if (!tracing.script)
    fail("%s", error);
  if (!trace) {
    print_sql(print_case(arena, tracing.script));
    if (tracing.script->check)
      print_check(arena, "The check that fails", tracing.script->check);
    return EXIT_CLEAN;
  }
  tracing.checker.library = engine_library(arena, sqlite);
  tracing.checker.reference = reference ? engine_library(arena, reference) : NULL;
  ChildEnd end = child_wait(child_fork(trace_case, &tracing));
  // A closed pipe only means that the reader has seen enough.
  if (!end.signal || end.signal == SIGPIPE)
    return end.signal ? EXIT_CLEAN : end.status;
  notice("%s", cause_of_death(arena, end));
  return EXIT_FINDING;
}
