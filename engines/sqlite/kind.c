#include "engines/sqlite/kind.h"

#include "engines/sqlite/recipe/source_rules.h"
#include "engines/sqlite/script/file_names.h"
#include "engines/sqlite/script/rules.h"
#include "engines/sqlite/script/tcl_suite.h"
#include "harness/triage/repro_script.h"

// Quoted values keep 1, 1.0, '1' and NULL apart.
static const char *repro_script(Arena *arena, const Finding *finding) {
  return repro_script_for(arena, &(ShellWords){".mode quote\n", ".stats vmstep\n", ".print"},
                          finding);
}

const EngineKind SQLITE_KIND = {
    .name = "SQLite",
    .load = sqlite_load,
    .release_variable = "PLANFUZZ_SQLITE_VERSION",

    .recipe = "sqlite",
    .script = "engine.sh",
    .source = &SQLITE_SOURCE_RULES,
    .suite = &SQLITE_SUITE_RULES,

    .scripts = &SQLITE_SCRIPT_RULES,
    .path_of_name = path_of_name,
    .unknown_setting = unknown_pragma,
    .value_as_text = value_as_text,
    .unmet_output = unmet_output,
    .explain_error = explain_error,
    .with_advice = with_advice,
    .is_missing_name = is_missing_name,

    .database_suffixes = (const char *const[]){"", "-wal", "-journal", NULL},
    .backup_command = "sqlite3's .backup",
    .integrity_check = "PRAGMA integrity_check",
    .first_integrity_error = "PRAGMA integrity_check(1)",
    .dump = dump_database,
    .add_stand_ins = add_stand_ins,

    .repro_script = repro_script,
    .repro_program = repro_program,
    .regression_for_mismatch = regression_for_mismatch,
    .regression_for_crash = regression_for_crash,
    .regression_file = "regression.test",
    .assertions_flag = "-DSQLITE_DEBUG",
};
