// Users' files for PostgreSQL: scripts for psql, dumps, and the files of src/test/regress.
#include "engines/postgres/postgres.h"

static const char *setting_statement(Arena *arena, const char *assignment) {
  return arena_format(arena, "SET %s", assignment);
}

// These bring in SQL or rows from elsewhere.
static Note obey_commands(Arena *arena, Script *script) {
  static const char *refused[] = {"i", "ir", "include", "include_relative", "copy"};
  FOR_EACH(command, script->dot_commands, script->n_dot_commands) {
    if (has_string((Strings){refused, COUNT_OF(refused)}, command->words.items[0]))
      return (Note){
          command->at,
          arena_format(
              arena,
              "psql's \\%s cannot be run here, and the script would mean something else without it",
              command->words.items[0])};
  }
  return (Note){0};
}

// One notice stands for them all, since a regression test has hundreds.
static Note note_skipped_commands(Arena *arena, const Script *script, Expectations **expectations,
                                  Notes *notices) {
  static const char *silent[] = {"echo", "pset", "timing", "restrict", "unrestrict", "x"};
  FOR_EACH(command, script->dot_commands, script->n_dot_commands) {
    if (has_string((Strings){silent, COUNT_OF(silent)}, command->words.items[0]))
      continue;
    PUSH(arena, notices, items,
         ((Note){command->at, "psql's commands are skipped, here and below"}));
    break;
  }
  return (Note){0};
}

static bool is_own_test(const char *text, bool has_sql) {
  return false;
}

const ScriptRules POSTGRES_SCRIPT_RULES = {
    .engine_name = "PostgreSQL",
    .database_magic = "PGDMP",
    .setting_statement = setting_statement,
    .setting_noun = "setting",
    .setting_example = "enable_hashjoin",
    .obey_commands = obey_commands,
    .read_output_checks = note_skipped_commands,
    .is_own_test = is_own_test,
};
