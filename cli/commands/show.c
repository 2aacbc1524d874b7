// planfuzz show: a saved case as SQL.
#include "cli/check/load_case.h"
#include "cli/commands/commands.h"
#include "cli/commands/options.h"
#include "cli/system/trial.h"
#include "grammar/syntax/print.h"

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
  print_sql(sql);
  fputs(*sql == '.' ? "\n" : ";\n", stdout);
  fflush(stdout);
}

static void print_check(Arena *arena, const char *preamble, const Check *check) {
  printf("-- %s: %s %s, site %u\n", preamble, oracle_name(check->oracle),
         variant_name(arena, check->variant), check->site);
}

static TrialResult trace_case(TrialChild *child) {
  // A closed pipe only means that the reader has seen enough.
  signal(SIGPIPE, SIG_IGN);
  child->options.trace = print_sent_sql;
  const Finding *finding = run_case(child->arena, &child->options, child->script, NULL);
  if (finding)
    print_check(child->arena, "Stopped at a mismatch", &finding->mismatch.check);
  fflush(stdout);
  return TRIAL_PASSES;
}

int command_show(Arena *arena, int argc, char **argv) {
  RigOptions given = {0};
  bool trace = false;
  const Option options[] = {
      {"trace", NULL, "run it, and print all that the oracles send too", .flag = &trace},
      ENGINE_OPTION(&given.source),
      REFERENCE_OPTION(&given.reference),
      ORACLE_OPTION(&given.oracles),
      {0}};
  const Usage usage = {"CASE [OPTION]...", "Prints a saved case, or a script, as SQL.", options, 1,
                       1};
  const char *path = options_parse(arena, &usage, argc, argv).items[0];
  option_oracles(&given);
  const Case *script = configured_case(arena, load_input_or_fail(arena, path), 0);
  if (!trace) {
    print_sql(print_case(arena, script));
    if (script->check)
      print_check(arena, "The check that fails", script->check);
    return EXIT_CLEAN;
  }
  engines_load_extensions(arena, given.extensions);
  Rig rig = rig_build(arena, &given, PLAIN_LIBRARY, (Strings){0});
  TrialEnd end = trial_run(arena, (Trial){&rig, script, .body = trace_case});
  if (!trial_was_cut_short(end))
    return EXIT_CLEAN;
  notice("%s", end.cause);
  return end.result == TRIAL_CRASHES || end.result == TRIAL_HANGS ? EXIT_FINDING : EXIT_NO_VERDICT;
}
