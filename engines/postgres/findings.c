// A finding as a script for psql, and as a test for src/test/regress.
#include "engines/postgres/postgres.h"
#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"
#include "harness/triage/explain.h"
#include "harness/triage/repro_script.h"

const char *postgres_repro_script(Arena *arena, const Finding *finding) {
  return repro_script_for(arena, &(ShellWords){"\\pset null NULL\n", "\\timing on\n", "\\echo"},
                          finding);
}

// Such a test is SQL whose output is compared with a file. It leaves nothing for the next one.
static Text begin_test(Arena *arena, const TestFacts *facts) {
  Text test = {.arena = arena};
  text_format(&test, "--\n-- %s\n--\nBEGIN;\n\\set ON_ERROR_ROLLBACK on\n", facts->headline);
  return test;
}

static const char *end_test(Text *test) {
  text_add(test, "ROLLBACK;\n\\unset ON_ERROR_ROLLBACK\n");
  return text_string(test);
}

static bool needs_more_than_rows(const Mismatch *mismatch) {
  bool has_write = false;
  FOR_EACH(line, mismatch->lines, mismatch->n_lines) {
    has_write |= line->kind == REPRO_WRITE;
  }
  return has_write || mismatch->ordered || mismatch->traits.compares_engines ||
         mismatch->first.status != STATUS_OK || mismatch->second.status != STATUS_OK;
}

// Rows are stored before they are compared, since the two queries may need different settings. As
// text, 1.0 is not 1.00.
static void write_stored_query(Text *test, const ReproLine *line) {
  const char *name = line->kind == REPRO_FIRST_QUERY ? "first_answer" : "second_answer";
  if (strncmp(line->sql, "EXECUTE", strlen("EXECUTE")) == 0)
    text_format(test,
                "CREATE TEMP TABLE executed AS %s;\nCREATE TEMP TABLE %s AS SELECT q::text FROM "
                "executed q;\n",
                line->sql, name);
  else
    write_script_statement(test, arena_format(test->arena,
                                              "CREATE TEMP TABLE %s AS SELECT q::text FROM (%s) q",
                                              name, line->sql));
}

static void write_line(Text *test, const ReproLine *line, bool stores) {
  bool is_query = is_query_line(line);
  if (line->kind == REPRO_SWITCHES)
    text_format(test, "%s\n", line->sql);
  else if (is_query && stores)
    write_stored_query(test, line);
  else if (strcmp(line->sql, "BEGIN") == 0 || strcmp(line->sql, "ROLLBACK") == 0)
    text_add(test, *line->sql == 'B' ? "SAVEPOINT trial;\n" : "ROLLBACK TO trial;\n");
  else
    write_script_statement(test, line->sql);
}

const char *postgres_regression_for_mismatch(Arena *arena, const Engine *engine,
                                             const TestFacts *facts, const Finding *finding) {
  const Mismatch *mismatch = &finding->mismatch;
  bool stores = !needs_more_than_rows(mismatch);
  Text test = begin_test(arena, facts);
  write_set_up(&test, finding);
  text_format(&test, "-- %s\n", rule_of(finding));
  FOR_EACH(line, mismatch->lines, lines_that_matter(mismatch)) {
    if (line->kind != REPRO_SECOND_QUERY || !mismatch->traits.compares_engines)
      write_line(&test, line, stores);
  }
  if (stores)
    text_add(&test, "-- This must give no rows.\n"
                    "(TABLE first_answer EXCEPT ALL TABLE second_answer)\n"
                    "UNION ALL (TABLE second_answer EXCEPT ALL TABLE first_answer);\n");
  return end_test(&test);
}

const char *postgres_regression_for_crash(Arena *arena, const Engine *engine,
                                          const TestFacts *facts, const char *sql) {
  Text test = begin_test(arena, facts);
  text_add(&test, sql);
  return end_test(&test);
}
