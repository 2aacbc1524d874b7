// SQLite's keywords. The words that name a kind of join count as reserved.
#include "grammar/dialects/sqlite/dialect_parts.h"

#include <stdlib.h>
#include <string.h>

// Both lists are sorted, for bsearch.
static const char *const RESERVED[] = {
    "ADD",     "ALL",        "ALTER",       "AND",      "AS",         "AUTOINCREMENT", "BETWEEN",
    "CASE",    "CHECK",      "COLLATE",     "COMMIT",   "CONSTRAINT", "CREATE",        "CROSS",
    "DEFAULT", "DEFERRABLE", "DELETE",      "DISTINCT", "DROP",       "ELSE",          "ESCAPE",
    "EXCEPT",  "EXISTS",     "FOREIGN",     "FROM",     "FULL",       "GROUP",         "HAVING",
    "IN",      "INDEX",      "INDEXED",     "INNER",    "INSERT",     "INTERSECT",     "INTO",
    "IS",      "ISNULL",     "JOIN",        "LEFT",     "LIMIT",      "NATURAL",       "NOT",
    "NOTHING", "NOTNULL",    "NULL",        "ON",       "OR",         "ORDER",         "OUTER",
    "PRIMARY", "REFERENCES", "RETURNING",   "RIGHT",    "SELECT",     "SET",           "TABLE",
    "THEN",    "TO",         "TRANSACTION", "UNION",    "UNIQUE",     "UPDATE",        "USING",
    "VALUES",  "WHEN",       "WHERE",
};

static const char *const FALLBACK[] = {
    "ABORT",    "ACTION",    "AFTER",     "ALWAYS",       "ANALYZE",      "ASC",
    "ATTACH",   "BEFORE",    "BEGIN",     "BY",           "CASCADE",      "CAST",
    "COLUMN",   "CONFLICT",  "CURRENT",   "CURRENT_DATE", "CURRENT_TIME", "CURRENT_TIMESTAMP",
    "DATABASE", "DEFERRED",  "DESC",      "DETACH",       "DO",           "EACH",
    "END",      "EXCLUDE",   "EXCLUSIVE", "EXPLAIN",      "FAIL",         "FILTER",
    "FIRST",    "FOLLOWING", "FOR",       "GENERATED",    "GLOB",         "GROUPS",
    "IF",       "IGNORE",    "IMMEDIATE", "INITIALLY",    "INSTEAD",      "KEY",
    "LAST",     "LIKE",      "MATCH",     "MATERIALIZED", "NO",           "NULLS",
    "OF",       "OFFSET",    "OTHERS",    "OVER",         "PARTITION",    "PLAN",
    "PRAGMA",   "PRECEDING", "QUERY",     "RAISE",        "RANGE",        "RECURSIVE",
    "REGEXP",   "REINDEX",   "RELEASE",   "RENAME",       "REPLACE",      "RESTRICT",
    "ROLLBACK", "ROW",       "ROWS",      "SAVEPOINT",    "TEMP",         "TEMPORARY",
    "TIES",     "TRIGGER",   "UNBOUNDED", "VACUUM",       "VIEW",         "VIRTUAL",
    "WINDOW",   "WITH",      "WITHOUT",
};

static int compare_word(const void *word, const void *entry) {
  return strcmp(word, *(const char *const *)entry);
}

Keyword sqlite_keyword_kind(const char *text, size_t length) {
  char word[sizeof "CURRENT_TIMESTAMP"] = {0};
  if (length < strlen("AS") || length >= sizeof word)
    return NOT_KEYWORD;
  for (size_t i = 0; i < length; i++) {
    if (text[i] < 'A')
      return NOT_KEYWORD;
    word[i] = (char)(text[i] >= 'a' && text[i] <= 'z' ? text[i] - ('a' - 'A') : text[i]);
  }
  if (bsearch(word, RESERVED, COUNT_OF(RESERVED), sizeof *RESERVED, compare_word))
    return RESERVED_KEYWORD;
  if (bsearch(word, FALLBACK, COUNT_OF(FALLBACK), sizeof *FALLBACK, compare_word))
    return FALLBACK_KEYWORD;
  return NOT_KEYWORD;
}
