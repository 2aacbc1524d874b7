// Usage: parse_rate LIBRARY FILE.test...
//
// Measures how much of the SQL in SQLite's Tcl tests goes into the tree and prints back to SQL
// with the same result. Two databases keep step: one runs each statement as written, and the
// other as printed. Each miss is listed on standard error.
#include "grammar/syntax/lex.h"
#include "grammar/syntax/parse.h"
#include "grammar/syntax/print.h"
#include "harness/session/session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TEST_BUDGET ((Budget){20000000, 500 << 20, 10000000, 2000000})

typedef struct {
  size_t accepted;
  size_t in_tree;
  size_t same_result;
} Tally;

typedef struct {
  Arena arena;
  SessionOptions options;
  Session *as_written;
  Session *as_printed;
  const char *path;
  Tally tally;
} Bench;

static bool starts_with_one_of(const char *sql, const char *const *words) {
  Token first = lex_significant_token(sql);
  while (*words && !token_is(&first, *words))
    words++;
  return *words != NULL;
}

static bool is_measured(const char *sql) {
  return starts_with_one_of(sql,
                            (const char *const[]){"SELECT", "VALUES", "WITH", "INSERT", "REPLACE",
                                                  "UPDATE", "DELETE", "CREATE", NULL});
}

static bool is_sql(const char *text) {
  return is_measured(text) ||
         starts_with_one_of(text,
                            (const char *const[]){"DROP", "ALTER", "PRAGMA", "ANALYZE", "BEGIN",
                                                  "COMMIT", "ROLLBACK", "REINDEX", NULL});
}

static bool same_answer(Arena *arena, const Answer *a, const Answer *b) {
  if (a->status != b->status || a->rows.count != b->rows.count)
    return false;
  for (size_t i = 0; i < a->rows.count; i++) {
    if (strcmp(rows_format_row(arena, &a->rows, i), rows_format_row(arena, &b->rows, i)) != 0)
      return false;
  }
  return true;
}

static void measure_statement(Bench *bench, const ScriptStatement *statement) {
  const Answer *written = &session_run(bench->as_written, statement->tree, statement->text)->answer;
  const Answer *printed = &session_run(bench->as_printed, statement->tree, NULL)->answer;
  bool compiled = written->status != STATUS_SYNTAX_ERROR && written->status != STATUS_REJECTED;
  if (!compiled || !is_measured(statement->text))
    return;
  Arena scratch = {0};
  const char *miss = statement->why_raw;
  if (!miss && !same_answer(&scratch, written, printed))
    miss = "the printed statement gives another result";
  arena_free(&scratch);
  bench->tally.accepted++;
  bench->tally.in_tree += !statement->why_raw;
  bench->tally.same_result += !miss;
  if (miss)
    fprintf(stderr, "%s: %s: %.*s\n", bench->path, miss, (int)strcspn(statement->text, "\n"),
            statement->text);
}

static void open_databases(Bench *bench) {
  bench->as_written = session_open(&bench->options);
  bench->as_printed = session_open(&bench->options);
}

static void close_databases(Bench *bench) {
  session_close(bench->as_printed);
  session_close(bench->as_written);
  arena_reset(&bench->arena);
}

// The brace that closes the one at `opening`, or the end of the text.
static const char *closing_brace(const char *opening) {
  const char *at = opening + 1;
  for (int depth = 1; *at; at++) {
    depth += (*at == '{') - (*at == '}');
    if (depth == 0)
      break;
  }
  return at;
}

static bool starts_afresh(const char *line) {
  static const char *const commands[] = {"reset_db", "drop_all_tables", "forcedelete test.db\n",
                                         "sqlite3 db :memory:"};
  line += strspn(line, " ");
  for (size_t i = 0; i < COUNT_OF(commands); i++) {
    if (strncmp(line, commands[i], strlen(commands[i])) == 0)
      return true;
  }
  return false;
}

// Tcl is not run. Every text in braces that starts like SQL is taken, once, in the file's order.
static void measure_file(Bench *bench, const char *text) {
  open_databases(bench);
  for (const char *at = text; *at; at += *at != '\0') {
    if (*at == '\n' && starts_afresh(at + 1)) {
      close_databases(bench);
      open_databases(bench);
    } else if (*at == '{' && is_sql(at + 1)) {
      const char *end = closing_brace(at);
      const Script *script = parse_script(&bench->arena, at + 1, (size_t)(end - at - 1));
      for (size_t i = 0; i < script->n_statements; i++)
        measure_statement(bench, &script->statements[i]);
      at = end;
    }
  }
  close_databases(bench);
}

int main(int argc, char **argv) {
  const char *error = "usage: parse_rate LIBRARY FILE.test...";
  Engine *engine = argc > 2 ? engine_load(argv[1], &error) : NULL;
  if (!engine) {
    fprintf(stderr, "%s\n", error);
    return 2;
  }
  Bench bench = {.options = {.engine = engine, .budget = TEST_BUDGET}};
  for (int i = 2; i < argc; i++) {
    FILE *file = fopen(argv[i], "r");
    char *text = NULL;
    size_t capacity = 0;
    if (!file || getdelim(&text, &capacity, '\0', file) < 0) {
      perror(argv[i]);
      exit(2);
    }
    fclose(file);
    bench.path = argv[i];
    measure_file(&bench, text);
    free(text);
  }
  printf("%zu %zu %zu\n", bench.tally.accepted, bench.tally.in_tree, bench.tally.same_result);
  return 0;
}
