#include "engines/sqlite/recipe/change_rules.h"

#include "engines/sqlite/driver/sqlite_api.h"

#include <ctype.h>

// Lemon writes `case 8: /* cmd ::= COMMIT|END trans_opt */` before each action, and the like before
// each symbol's destructor.
static const char *grammar_rule(Arena *arena, const SourceLine *line) {
  const char *text = line->text + strspn(line->text, " ");
  if (strncmp(text, "case ", strlen("case ")) != 0 ||
      !isdigit((unsigned char)text[strlen("case ")]) ||
      (!strstr(text, " ::=") && strcmp(line->file, "parse.c") != 0))
    return NULL;
  const char *start = strstr(text, ": /* "), *end = start ? strstr(start, " */") : NULL;
  start += end ? strlen(": /* ") : 0;
  return end > start ? arena_text(arena, start, (size_t)(end - start)) : NULL;
}

// The members of the parser's union are named after symbols' numbers, as in `minor.yy144`.
static void mask_numbering(char *code) {
  for (char *member = code; (member = strstr(member, "yy"));) {
    member += strlen("yy");
    size_t digits = 0;
    while (isdigit((unsigned char)member[digits]))
      digits++;
    if (digits)
      memmove(member, member + digits, strlen(member + digits) + 1);
  }
}

#define NAME_OF(function) "sqlite3_" #function,
#define OPERAND "[A-Za-z0-9_.>*-]+"

const ChangeRules SQLITE_CHANGE_RULES = {
    .grammar_rule = grammar_rule,
    .mask_numbering = mask_numbering,
    // Generated numbers and tables, stamps, and the interface for extensions.
    .ignored = "^((parse|opcodes|keywordhash|sqlite3ext)\\.h|opcodes\\.c|(fts5)?(yy|YY).*|"
               "SQLITE_(VERSION.*|SOURCE_ID|SCM_.*)|sqlite3_version|sqlite3Apis)$",
    .public_mark = "SQLITE_API ",
    .entry_points = (const char *const[]){SQLITE_FUNCTIONS(NAME_OF) NULL},
    // The driver brings its own VFS and allocator, and always asks for the same few settings.
    // No oracle reads what EXPLAIN prints.
    .out_of_reach =
        (const char *const[]){"os_unix.c", "mem1.c", "sqlite3Apis", "sqlite3_config",
                              "sqlite3_db_config", "sqlite3_file_control", "sqlite3_test_control",
                              "sqlite3WhereExplainOneScan", "sqlite3WhereExplainBloomFilter",
                              "sqlite3WhereAddExplainText", "sqlite3VdbeExplain", "sqlite3VdbeList",
                              "sqlite3VdbeDisplayP4", NULL},
    .failure_statement =
        "^((return |" OPERAND " ?= ?)\\(?(SQLITE|FTS5?)_"
        "(NOMEM|CORRUPT|IOERR|MISUSE|ERROR|TOOBIG|FULL|CANTOPEN|INTERNAL)|"
        ".*yypminor->|goto (no_mem|too_big|abort_due_to_error|[a-z_]*(oom|nomem|corrupt))|"
        "(return )?[A-Za-z0-9_]*(ErrorMsg|ErrorWithMsg|VdbeError|result_error[a-z_]*|Oom(Fault)?)"
        "\\()",
    .failure_test =
        "if ?\\( ?(NEVER\\(|(rc|rc ?!= ?SQLITE_OK|" OPERAND "(mallocFailed|nErr)) ?\\))[^\n]*$|"
        "([Aa]lloc|Dup|[Pp]rintf)[^\n]*\nif ?\\( ?(!" OPERAND "|" OPERAND "==0) ?\\)",
};
