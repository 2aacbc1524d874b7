#include "harness/session/files/fault_replay.h"

#include "grammar/syntax/print.h"
#include "harness/session/files/files.h"

enum { MOST_STATEMENTS = 60, MOST_STEPS = 30000 };

// ---- The history ----

void add_to_history(const Subject *subject) {
  State *state = subject->progress->state;
  History *history = &state->history;
  const Statement *statement = subject->statement;
  const Answer *answer = subject_answer(subject);
  history->is_lost |= has_other_connections(state) || state->has_attached;
  if (history->is_lost || (!history->n_statements && statement->verb != VERB__OPEN) ||
      did_not_compile(answer->status) ||
      (statement->verb == VERB__SELECT && !query_has_side_effects(subject)))
    return;
  history->steps += answer->steps;
  history->is_lost = statement->n_parameters || history->steps > MOST_STEPS ||
                     history->n_statements == MOST_STATEMENTS;
  PUSH(state->arena, history, statements, arena_format(state->arena, "%s", subject->sql));
}

size_t history_length(const Subject *subject) {
  const State *state = subject->progress->state;
  bool is_possible = !state->history.is_lost && state->catalog.file && !state->has_attached &&
                     undo_is_safe(&state->damage) && !state->damage.tables.n_items &&
                     !subject->statement->n_parameters &&
                     subject_answer(subject)->steps <= MOST_STEPS;
  return is_possible ? state->history.n_statements : 0;
}

bool is_history_durable(const Subject *subject) {
  return !subject->progress->state->damage.has_given_up_durability;
}

// ---- Contents ----

static void add_line(Arena *arena, Rows *lines, const char *label, const char *text) {
  const char *line = arena_format(arena, "%s: %s", label, text);
  lines->values = arena_grow(arena, lines->values, lines->count, sizeof(Value));
  lines->values[lines->count++] = (Value){VALUE_TEXT, .bytes = line, .length = strlen(line)};
}

static void add_lines(Database *database, Arena *arena, Rows *lines, const char *label,
                      const char *sql) {
  Answer answer = database_run(database, arena, sql, NULL);
  if (answer.status != STATUS_OK)
    add_line(arena, lines, label, answer.message);
  for (size_t i = 0; i < answer.rows.count; i++)
    add_line(arena, lines, label, rows_format_row(arena, &answer.rows, i));
}

static Rows read_contents(Database *database, Arena *arena) {
  static const char tables[] =
      "SELECT name FROM main.sqlite_master AS t WHERE type = 'table' AND name NOT GLOB "
      "'sqlite_stat*' AND NOT EXISTS (SELECT 1 FROM main.sqlite_master WHERE type = 'table' AND "
      "rootpage = 0 AND instr(t.name, name || '_') = 1)";
  Rows lines = {.width = 1};
  add_lines(database, arena, &lines, "schema", "SELECT sql FROM main.sqlite_master");
  Rows names = database_run(database, arena, tables, NULL).rows;
  FOR_EACH(name, names.values, names.count) {
    if (name->type == VALUE_TEXT)
      add_lines(database, arena, &lines, name->bytes,
                arena_format(arena, "SELECT * FROM main.%s", print_name(arena, name->bytes)));
  }
  add_lines(database, arena, &lines, "integrity", "PRAGMA main.integrity_check");
  return lines;
}

Aftermath replay_with_fault(const Subject *subject, Arena *arena, Engine *engine,
                            bool runs_statement, Fault fault) {
  const State *state = subject->progress->state;
  Database *database = database_open_for_faults(engine, subject->options->budget);
  FOR_EACH(sql, state->history.statements, state->history.n_statements) {
    database_run(database, arena, *sql, NULL);
  }
  Aftermath aftermath = {{.message = ""}};
  if (runs_statement)
    aftermath.answer = database_run(database, arena, subject->sql, &(RunOptions){.fault = fault});
  if (fault.kind != FAULT_POWER_LOSS || !fault.call)
    aftermath.at_once = read_contents(database, arena);
  Statement *reopen = statement_of(arena, VERB__OPEN, "");
  reopen->new_name = (char *)state->catalog.file;
  database_run(database, arena, print_statement(arena, reopen), NULL);
  aftermath.after_reopening = read_contents(database, arena);
  database_close(database);
  return aftermath;
}
