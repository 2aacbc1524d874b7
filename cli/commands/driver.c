// planfuzz driver: says what a driver gets wrong, and what SQL its engine lacks.
#include "cli/commands/commands.h"
#include "cli/commands/options.h"
#include "cli/system/child.h"
#include "cli/system/files.h"

static void print_features(Arena *arena, const char *source) {
  EngineBuild engine = engine_build(arena, source, PLAIN_LIBRARY, (Strings){0});
  Strings lacked = engine.lacked_features;
  print_text(stdout, "\nSQLite %s judges %s %s. Of its features, this lacks %zu%s\n",
             engine_in_library(arena, engine.judge_library).provenance.version, engine_kind()->name,
             engine.provenance.version, lacked.n_items, lacked.n_items ? ":" : ".");
  FOR_EACH(feature, lacked.items, lacked.n_items) {
    printf("  %s\n", *feature);
  }
  const char *left_out = left_out_text(arena, engine.oracle_support, every_oracle());
  if (left_out)
    printf("\nA run would be %s.\n", left_out);
}

int command_driver(Arena *arena, int argc, char **argv) {
  const char *source = NULL;
  const Option options[] = {DRIVER_OPTION(&source), KIND_OPTION(&source), {0}};
  const Usage usage = {"--driver COMMAND",
                       "Holds a driver to each rule of the pipe protocol, and lists the SQL that "
                       "its engine lacks.",
                       options};
  options_parse(arena, &usage, argc, argv);
  if (!engine_kind()->is_piped)
    fail("name a driver with --driver COMMAND, or a kind of engine that has one with --engine");
  const char *inspect[] = {resource_path(arena, "pipe-inspect"), "conform",
                           engine_product(arena, source, "command"), NULL};
  int status = child_wait(child_spawn((Program){inspect})).status;
  if (status != EXIT_CLEAN)
    return status == EXIT_FINDING ? EXIT_FINDING : EXIT_BAD_INPUT;
  print_features(arena, source);
  return EXIT_CLEAN;
}
