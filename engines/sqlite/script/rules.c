#include "engines/sqlite/script/rules.h"

#include "engines/sqlite/script/output_checks.h"
#include "grammar/dialects/sqlite/shell_words.h"
#include "grammar/syntax/lex.h"
#include "grammar/tree/verbs.h"
#include "harness/driver/engine.h"

#include <stdlib.h>
#include <string.h>

// ---- Pragmas ----

// SQLite takes any other word for "off", or ignores it.
static bool has_known_value(const char *assignment) {
  static const char *const words[] = {"ON",      "OFF",         "YES",    "NO",      "TRUE",
                                      "FALSE",   "NONE",        "NORMAL", "FULL",    "EXTRA",
                                      "FAST",    "DEFAULT",     "FILE",   "WAL",     "EXCLUSIVE",
                                      "RESET",   "INCREMENTAL", "MEMORY", "DELETE",  "TRUNCATE",
                                      "PERSIST", "UTF8",        "UTF16",  "UTF16LE", "UTF16BE"};
  const char *equals = strchr(assignment, '=');
  Token value = lex_significant_token(equals ? equals + 1 : "");
  for (size_t i = 0; i < COUNT_OF(words); i++) {
    if (token_is(&value, words[i]))
      return true;
  }
  return value.kind != TOKEN_WORD;
}

static const char *pragma_statement(Arena *arena, const char *assignment) {
  const char *verb = strncasecmp(assignment, "PRAGMA ", strlen("PRAGMA ")) == 0 ? "" : "PRAGMA ";
  return has_known_value(assignment) ? arena_format(arena, "%s%s", verb, assignment) : NULL;
}

// ---- The shell's commands ----

// These change only what the shell prints. `.parameter`, `.testcase` and `.check` are obeyed.
static const char *const HARMLESS_COMMANDS[] = {
    "bail",      "binary",  "changes",   "check",     "crlf",    "crnl",     "databases",
    "dbinfo",    "dump",    "echo",      "eqp",       "expert",  "explain",  "fullschema",
    "headers",   "help",    "indexes",   "indices",   "lint",    "log",      "mode",
    "nullvalue", "once",    "output",    "parameter", "print",   "progress", "prompt",
    "scanstats", "schema",  "separator", "sha3sum",   "show",    "stats",    "tables",
    "testcase",  "timeout", "timer",     "trace",     "version", "width"};

// The oracles vary the optimisations anyway. Without a number, `.connection` only lists them.
static bool is_harmless(Strings words) {
  FOR_EACH(name, HARMLESS_COMMANDS, COUNT_OF(HARMLESS_COMMANDS)) {
    if (*words.items[0] && strncasecmp(words.items[0], *name, strlen(words.items[0])) == 0)
      return true;
  }
  return words.n_items == 1 ? names_command(words, "connection", 2)
                            : names_command(words, "testctrl", strlen("testctrl")) &&
                                  same_name(words.items[1], "optimizations");
}

// The shell adds a suffix where there is none.
static const char *library_name(Arena *arena, const char *path) {
  const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
  return arena_text(arena, name, strcspn(name, "."));
}

static bool is_given_to_load(Arena *arena, const char *library) {
  const char *given = getenv(EXTENSIONS_VARIABLE);
  Strings paths = split_lines(arena, arena_format(arena, "%s", given ? given : ""));
  FOR_EACH(path, paths.items, paths.n_items) {
    if (strcmp(library_name(arena, *path), library_name(arena, library)) == 0)
      return true;
  }
  return false;
}

// NULL if the script means the same without it.
static const char *why_refused(Arena *arena, const DotCommand *command) {
  Strings words = command->words;
  if (names_command(words, "load", strlen("loa")) && words.n_items > 1)
    return is_given_to_load(arena, words.items[1])
               ? NULL
               : "the shell command .load is not run: give the library to --load, or take the line "
                 "out and use --keep-going";
  return is_harmless(words)
             ? NULL
             : arena_format(arena,
                            "the shell command %.*s cannot be run here, and the script would "
                            "mean something else without it",
                            (int)strcspn(command->text, " \t"), command->text);
}

static ScriptStatement repeated(Arena *arena, const ScriptStatement *open, Position at) {
  return (ScriptStatement){tree_clone(arena, open->tree), open->text, at};
}

// The shell remembers the file of a connection that it closes, and opens it again when that
// connection is next used. This spells that out, as an .open after each such .connection.
static void add_reopenings(Arena *arena, Script *script) {
  const Script written = *script;
  const ScriptStatement *opens[MOST_CONNECTIONS] = {0};
  bool is_closed[MOST_CONNECTIONS] = {0};
  int in_use = 0;
  script->statements = NULL;
  script->n_statements = 0;
  FOR_EACH(statement, written.statements, written.n_statements) {
    const Statement *tree = statement->tree;
    PUSH(arena, script, statements, *statement);
    if (tree->verb == VERB__OPEN) {
      opens[in_use] = statement;
    } else if (tree->verb == VERB__CLOSE_CONNECTION) {
      is_closed[tree->setting] = tree->setting != in_use;
    } else if (tree->verb == VERB__USE_CONNECTION) {
      in_use = tree->setting;
      if (is_closed[in_use] && opens[in_use])
        PUSH(arena, script, statements, repeated(arena, opens[in_use], statement->start));
      is_closed[in_use] = false;
    }
  }
}

// .dump writes a virtual table straight into the schema table, where SQLite sees it only once the
// database is opened again. RESET does that for a script that goes on, and is otherwise OFF.
static void reload_schema_after_dump(Script *script) {
  bool wrote_schema = false;
  for (size_t i = 0; i < script->n_statements; i++) {
    ScriptStatement *statement = &script->statements[i];
    const Statement *tree = statement->tree;
    wrote_schema |=
        tree->verb == VERB__INSERT && strstr(statement->text, "'CREATE VIRTUAL TABLE") &&
        (same_name(tree->name, "sqlite_schema") || same_name(tree->name, "sqlite_master"));
    if (wrote_schema && same_name(tree->raw, "PRAGMA writable_schema=OFF"))
      statement->text = statement->tree->raw = "PRAGMA writable_schema=RESET";
  }
}

static Note obey_commands(Arena *arena, Script *script) {
  FOR_EACH(command, script->dot_commands, script->n_dot_commands) {
    const char *why = why_refused(arena, command);
    if (why)
      return (Note){command->at, why};
  }
  add_reopenings(arena, script);
  reload_schema_after_dump(script);
  return list_parameters(arena, script);
}

const ScriptRules SQLITE_SCRIPT_RULES = {
    .engine_name = "SQLite",
    .database_magic = "SQLite format 3",
    .setting_statement = pragma_statement,
    .setting_noun = "pragma",
    .setting_example = "automatic_index",
    .obey_commands = obey_commands,
    .read_output_checks = read_output_checks,
    .is_own_test = looks_like_tcl_test,
    .read_own_test = read_tcl_test,
};
