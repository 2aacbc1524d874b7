// The planfuzz command: picks a subcommand.
#include "cli/commands/commands.h"
#include "cli/system/checkout.h"
#include "cli/system/messages.h"

#include <errno.h>
#include <string.h>

static const struct {
  const char *name;
  Command *run;
  const char *summary;
} COMMANDS[] = {
    {"run", command_run, "fuzz SQLite, and reduce what it gets wrong"},
    {"check", command_check, "put SQL scripts or saved cases to the oracles"},
    {"show", command_show, "print a saved case as SQL"},
    {"import", command_import, "turn SQL scripts into saved cases"},
    {"reduce", command_reduce, "shrink a failing script, case or crash file"},
    {"bisect", command_bisect, "say which releases have a bug"},
    {"cmin", command_cmin, "minimise a corpus with afl-cmin"},
    {"report", command_report, "write a campaign's report.html"},
    {"target", command_target, "build the bare fuzz target for an engine"},
    {"driver", command_driver, "say what another engine's driver gets wrong"},
};

static void print_help(FILE *stream) {
  fputs("Usage: planfuzz COMMAND [ARGUMENT]...\n\n"
        "Finds queries for which SQLite silently returns wrong rows.\n\nCommands:\n",
        stream);
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
    fprintf(stream, "  %-8s%s\n", COMMANDS[i].name, COMMANDS[i].summary);
  fputs("\n'planfuzz COMMAND --help' lists a command's options.\n"
        "Exit status: 0 nothing new found, 1 a finding, 2 bad usage or input, 3 no verdict.\n",
        stream);
}

static int dispatch(int argc, char **argv) {
  static Arena arena;
  const char *name = argv[0];
  if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
    print_help(stdout);
    return EXIT_CLEAN;
  }
  if (strcmp(name, "--version") == 0) {
    puts("planfuzz " PLANFUZZ_VERSION);
    return EXIT_CLEAN;
  }
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
    if (strcmp(name, COMMANDS[i].name) == 0)
      return COMMANDS[i].run(&arena, argc, argv);
  fail("there is no command '%s'; see 'planfuzz --help'", name);
}

int main(int argc, char **argv) {
  if (argc < 2) {
    print_help(stderr);
    return EXIT_BAD_INPUT;
  }
  forget_git_environment();
  int status = dispatch(argc - 1, argv + 1);
  if (fflush(stdout) != 0)
    fail("cannot write the output: %s", strerror(errno));
  return status;
}
