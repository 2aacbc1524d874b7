#include "engines/pipe/conformance.h"

#include "engines/pipe/tryout.h"

#include <inttypes.h>
#include <stdio.h>

// Each rule gets a new database, and returns what is wrong, or NULL.
typedef const char *Rule(Tryout *tryout);

static const char *last_line(const char *lines) {
  return strrchr(lines, '\n') ? strrchr(lines, '\n') + 1 : lines;
}

static const char *expect_rows(Tryout *tryout, const char *lines, const char *rows) {
  Answer answer = tryout_run(tryout, lines);
  const char *given = answer_as_text(tryout->arena, &answer);
  return strcmp(given, rows) == 0 ? NULL
                                  : arena_format(tryout->arena, "%s gives %s, and not %s",
                                                 last_line(lines), given, rows);
}

// ---- Values ----

static const char *keeps_rows(Tryout *tryout) {
  return expect_rows(tryout,
                     "CREATE TABLE t(a, b)\nINSERT INTO t VALUES (1, 'x'), (2, NULL)\n"
                     "SELECT a, b FROM t",
                     "1, 'x'; 2, NULL");
}

static const struct {
  const char *sql;
  Value value;
} VALUES[] = {
    {"NULL", {VALUE_NULL}},
    {"9223372036854775807", {VALUE_INTEGER, .integer = INT64_MAX}},
    {"-9223372036854775807 - 1", {VALUE_INTEGER, .integer = INT64_MIN}},
    {"1.0", {VALUE_REAL, .real = 1}},
    {"1.0 / 3", {VALUE_REAL, .real = 1.0 / 3}},
    {"-1e999", {VALUE_REAL, .real = -__builtin_inf()}},
    {"''", {VALUE_TEXT, .bytes = "", .length = 0}},
    {"'\xc3\xa9\xf0\x9f\x98\x80'", {VALUE_TEXT, .bytes = "\xc3\xa9\xf0\x9f\x98\x80", .length = 6}},
    {"CAST(x'610062' AS TEXT)", {VALUE_TEXT, .bytes = "a\0b", .length = 3}},
    {"x''", {VALUE_BLOB, .bytes = "", .length = 0}},
    {"x'00ff'", {VALUE_BLOB, .bytes = "\0\xff", .length = 2}},
};

static const char *passes_values(Tryout *tryout, bool binds) {
  Arena *arena = tryout->arena;
  FOR_EACH(sample, VALUES, COUNT_OF(VALUES)) {
    Rows right = {1, 1, (Value *)&sample->value};
    const char *sql = arena_format(arena, "SELECT %s", binds ? "?1" : sample->sql);
    Answer answer = tryout_send(tryout, (RunRequest){0, sql, binds ? right : (Rows){0}});
    if (!answer.is_unsupported && !rows_same_sequence(&answer.rows, &right))
      return arena_format(arena, "%s gives %s, and not %s", sql, answer_as_text(arena, &answer),
                          rows_format_row(arena, &right, 0));
  }
  return NULL;
}

static const char *sends_values(Tryout *tryout) {
  return passes_values(tryout, false);
}

static const char *binds_values(Tryout *tryout) {
  return passes_values(tryout, true);
}

static const char *binds_by_number(Tryout *tryout) {
  Value values[] = {
      {VALUE_INTEGER, .integer = 1}, {VALUE_INTEGER, .integer = 2}, {VALUE_INTEGER, .integer = 3}};
  Answer answer = tryout_send(tryout, (RunRequest){0, "SELECT ?2, ?1", {3, 1, values}});
  const char *given = answer_as_text(tryout->arena, &answer);
  return strcmp(given, "2, 1") == 0
             ? NULL
             : arena_format(tryout->arena, "with 1, 2 and 3, SELECT ?2, ?1 gives %s", given);
}

static const char *takes_long_lines(Tryout *tryout) {
  enum { LENGTH = 90000 };
  const char *text = arena_format(tryout->arena, "%0*d", LENGTH, 0);
  Rows rows = tryout_run(tryout, arena_format(tryout->arena, "SELECT '%s'", text)).rows;
  Value right = value_of_text(text);
  return rows_same_sequence(&rows, &(Rows){1, 1, &right})
             ? NULL
             : "a SELECT of a string of 90,000 bytes does not give that string";
}

static const char *counts_columns(Tryout *tryout) {
  return tryout_run(tryout, "SELECT 1, 2 WHERE 0").rows.width == 2
             ? NULL
             : "SELECT 1, 2 WHERE 0 does not end with 'done 2'";
}

// ---- State ----

static const char *reports_state(Tryout *tryout) {
  static const struct {
    const char *sql;
    ConnectionState state;
  } steps[] = {
      {"CREATE TABLE t(a UNIQUE)\nBEGIN", {true, 0, 0, 0}},
      {"INSERT INTO t(rowid, a) VALUES (6, 1), (7, 2)", {true, 2, 2, 7}},
      {"SELECT a FROM t", {true, 2, 2, 7}},
      {"DELETE FROM t WHERE a = 1", {true, 1, 3, 7}},
      {"this is an error", {true, 1, 3, 7}},
      {"COMMIT", {false, 1, 3, 7}},
  };
  const char *format = "%d %" PRId64 " %" PRId64 " %" PRId64;
  FOR_EACH(step, steps, COUNT_OF(steps)) {
    tryout_run(tryout, step->sql);
    const ConnectionState *states[] = {&tryout->state, &step->state};
    const char *texts[COUNT_OF(states)];
    for (size_t i = 0; i < COUNT_OF(states); i++)
      texts[i] = arena_format(tryout->arena, format, states[i]->in_transaction, states[i]->changes,
                              states[i]->total_changes, states[i]->last_rowid);
    if (strcmp(texts[0], texts[1]) != 0)
      return arena_format(tryout->arena, "after %s, STATE starts with %s, and not %s",
                          last_line(step->sql), texts[0], texts[1]);
  }
  return NULL;
}

static const char *keeps_databases_apart(Tryout *tryout) {
  tryout_run(tryout, "CREATE TABLE t(a)\nBEGIN\nINSERT INTO t VALUES (1)");
  Tryout other = tryout_open(tryout->arena, tryout->client);
  const char *wrong = expect_rows(&other, "CREATE TABLE t(b)\nSELECT b FROM t", "no rows");
  tryout_close(&other);
  tryout->fault = other.fault.title ? other.fault : tryout->fault;
  return wrong ? arena_format(tryout->arena, "in a second database, %s", wrong)
               : expect_rows(tryout, "SELECT a FROM t", "1");
}

// ---- Errors and limits ----

static const char *sorts_errors(Tryout *tryout) {
  static const struct {
    const char *sql;
    const char *class_name;
    Answer answer;
  } errors[] = {
      {"SELECT FROM", "syntax", {STATUS_SYNTAX_ERROR}},
      {"SELECT a FROM missing", "rejected", {STATUS_REJECTED}},
      {"CREATE TABLE t(a NOT NULL)\nINSERT INTO t VALUES (NULL)",
       "constraint",
       {STATUS_FAILED, .breaks_constraint = true}},
      {"INSERT INTO t(rowid, a) VALUES ('x', 1)",
       "mismatch",
       {STATUS_FAILED, .breaks_constraint = true, .error_kind = ERROR_MISMATCH}},
      {"SELECT abs(-9223372036854775807 - 1)", "failed", {STATUS_FAILED}},
  };
  FOR_EACH(error, errors, COUNT_OF(errors)) {
    Answer answer = tryout_run(tryout, error->sql);
    const Answer *right = &error->answer;
    if (answer.status != right->status || answer.is_unsupported ||
        answer.breaks_constraint != right->breaks_constraint ||
        (answer.error_kind == ERROR_MISMATCH) != (right->error_kind == ERROR_MISMATCH))
      return arena_format(tryout->arena, "%s gives %s, which should be an error of the class '%s'",
                          last_line(error->sql), answer_as_text(tryout->arena, &answer),
                          error->class_name);
  }
  return NULL;
}

static const char *names_constraints(Tryout *tryout) {
  static const struct {
    const char *row;
    ErrorKind kind;
    const char *name;
  } breaches[] = {{"1, 1", ERROR_UNIQUE, "UNIQUE"},
                  {"2, NULL", ERROR_NOT_NULL, "NOT NULL"},
                  {"2, 0", ERROR_CHECK, "CHECK"}};
  Answer created = tryout_run(tryout, "CREATE TABLE t(a UNIQUE, b NOT NULL CHECK (b))\n"
                                      "INSERT INTO t VALUES (1, 1)");
  FOR_EACH(breach, breaches, created.is_unsupported ? 0 : COUNT_OF(breaches)) {
    Answer answer =
        tryout_run(tryout, arena_format(tryout->arena, "INSERT INTO t VALUES (%s)", breach->row));
    if (answer.error_kind != breach->kind)
      return arena_format(tryout->arena,
                          "a breach of %s gives %s, whose message should start with \"%s "
                          "constraint failed\"",
                          breach->name, answer_as_text(tryout->arena, &answer), breach->name);
  }
  return NULL;
}

static const char *interrupts(Tryout *tryout) {
  Answer answer = tryout_interrupt(tryout);
  if (answer.status != STATUS_OVER_BUDGET || answer.is_past_sql_limit)
    return "a join of 10^12 rows does not end at once in an error of the class 'budget'";
  return expect_rows(tryout, "SELECT count(*) FROM digits", "10");
}

static const char *limits_answers(Tryout *tryout) {
  RunRequest few_values = {0, "VALUES (1, 2), (3, 4), (5, 6), (7, 8)", .budget = FUZZING_BUDGET};
  RunRequest few_bytes = {0, "SELECT zeroblob(1000)", .budget = FUZZING_BUDGET};
  few_values.budget.result_values = 2;
  few_bytes.budget.memory_bytes = 800;
  if (tryout_send(tryout, few_values).status != STATUS_OVER_BUDGET)
    return "with VALUES at 2, a query of 8 values does not end in the class 'budget'";
  return tryout_send(tryout, few_bytes).status == STATUS_OVER_BUDGET
             ? NULL
             : "with BYTES at 100, a blob of 1,000 does not end in the class 'budget'";
}

// ---- All of them ----

static const struct {
  const char *name;
  Rule *check;
} RULES[] = {
    {"It runs statements, and sends their rows", keeps_rows},
    {"It sends each type of value exactly", sends_values},
    {"It binds each type of value exactly", binds_values},
    {"It binds by number, and ignores what is left over", binds_by_number},
    {"It takes and sends long lines", takes_long_lines},
    {"It counts the columns of an answer without rows", counts_columns},
    {"It reports the connection's state", reports_state},
    {"It keeps databases apart", keeps_databases_apart},
    {"It sorts errors into their classes", sorts_errors},
    {"It words a broken constraint as SQLite does", names_constraints},
    {"It interrupts a statement at its limit", interrupts},
    {"It stops an answer at its limits", limits_answers},
};

static const char *breach_of(Arena *arena, Client *client, Rule *rule) {
  Tryout tryout = tryout_open(arena, client);
  const char *wrong = rule(&tryout);
  tryout_close(&tryout);
  if (!tryout.fault.title)
    return wrong;
  return arena_format(arena, "%s%s%s", wrong ? wrong : "", wrong ? "\n" : "", tryout.fault.report);
}

size_t print_conformance(Client *client) {
  Arena arena = {0};
  size_t broken = 0;
  FOR_EACH(rule, RULES, COUNT_OF(RULES)) {
    const char *wrong = breach_of(&arena, client, rule->check);
    broken += wrong != NULL;
    printf("%s  %s\n", wrong ? "WRONG" : "ok   ", rule->name);
    Strings lines = split_lines(&arena, arena_format(&arena, "%s", wrong ? wrong : ""));
    FOR_EACH(line, lines.items, lines.n_items) {
      printf("         %s\n", *line);
    }
  }
  arena_free(&arena);
  return broken;
}

const char *why_unusable(Arena *arena, Client *client) {
  return breach_of(arena, client, keeps_rows);
}
