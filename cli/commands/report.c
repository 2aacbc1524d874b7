// planfuzz report: writes a campaign's page again, with its coverage if asked.
#include "cli/report/report.h"

#include "cli/commands/commands.h"
#include "cli/commands/options.h"
#include "cli/report/coverage.h"
#include "cli/report/sarif.h"
#include "cli/system/files.h"

// Those that the campaign used, since their queries reach branches too.
static OracleSet oracles_of(const json_t *summary) {
  OracleSet oracles = 0;
  FOR_EACH_ORACLE_IN(oracle, single_engine_oracles())
    if (json_object_get(json_object_get(summary, "checks_by_oracle"), oracle_name(oracle)))
      oracles |= 1U << oracle;
  return oracles;
}

int command_report(Arena *arena, int argc, char **argv) {
  const char *sqlite = NULL;
  const char *sarif = NULL;
  bool with_coverage = false;
  const Option options[] = {
      {"coverage", NULL, "run the corpus under llvm-cov, and add its branch coverage",
       .flag = &with_coverage},
      {"sqlite", "SRC", "the engine for --coverage (default: the campaign's)", .value = &sqlite,
       .kind_prefix = "sqlite:"},
      {"engine", "KIND[:SRC]", "the same, with its kind", .value = &sqlite, .kind_prefix = ""},
      {"sarif", "FILE", "also write the findings there, for GitHub's code scanning",
       .value = &sarif},
      {0},
  };
  const Usage usage = {"DIR [OPTION]...", "Writes DIR/report.html from a campaign's folder.",
                       options, 1, 1};
  const char *out = options_parse(arena, &usage, argc, argv).items[0];
  const json_t *summary = json_file_read(path_join(arena, out, "summary.json"));
  if (!summary && (with_coverage || !path_is_folder(path_join(arena, out, "findings"))))
    fail("%s is not a campaign's folder: it has no summary.json", out);
  const EngineKind *kind = engine_kind_named(member_text(summary, "engine_kind"));
  if (kind)
    engine_kind_choose(kind);
  if (with_coverage)
    coverage_measure(arena, out, sqlite ? sqlite : member_text(summary, "source"),
                     oracles_of(summary));
  report_write(arena, out);
  print_text(stdout, "Wrote %s\n", path_join(arena, out, "report.html"));
  if (sarif) {
    sarif_write(arena, out, sarif);
    print_text(stdout, "Wrote %s\n", sarif);
  }
  return EXIT_CLEAN;
}
