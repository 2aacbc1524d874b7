#include "harness/script/lost_text.h"

#include "grammar/syntax/shell_words.h"
#include "harness/driver/engine.h"

#include <stdlib.h>
#include <string.h>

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

// An editor shows what follows a lone CR as a new line, and SQLite does not.
static bool hides_a_line(const char *line) {
  const char *rest = strchr(line, '\r');
  return rest && rest[strspn(rest, "\r \t")];
}

static const char MIXED_LINE_ENDS[] =
    "this line ends in CR where others end in LF, so it swallows those that follow; "
    "save the file with one kind of line end";

static Note find_in_comments(const Comment *comments, size_t count) {
  FOR_EACH(comment, comments, count) {
    if (comment->is_left_open)
      return (Note){comment->at, "this comment is never closed, and hides the rest of the file"};
    if (!comment->is_block && hides_a_line(comment->text))
      return (Note){comment->at, MIXED_LINE_ENDS};
  }
  return (Note){0};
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
  if (hides_a_line(command->text))
    return MIXED_LINE_ENDS;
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

Note find_lost_text(Arena *arena, const Script *script) {
  FOR_EACH(command, script->dot_commands, script->n_dot_commands) {
    const char *why = why_refused(arena, command);
    if (why)
      return (Note){command->at, why};
  }
  Note lost = {0};
  for (size_t i = 0; !lost.text && i < script->n_statements; i++)
    lost = find_in_comments(script->statements[i].comments, script->statements[i].n_comments);
  return lost.text ? lost : find_in_comments(script->last_comments, script->n_last_comments);
}
