#include "engines/sqlite/oracles/fault_replay.h"

#include "engines/sqlite/driver/files.h"
#include "engines/sqlite/followers/damage.h"
#include "engines/sqlite/followers/files.h"
#include "grammar/syntax/print.h"
#include "harness/subject/state.h"

enum { MOST_STATEMENTS = 60, MOST_STEPS = 30000 };

// ---- What a replay runs first ----

// What it takes to bring a fresh database to where the script is, from its first .open.
typedef struct {
  const char **statements;
  size_t n_statements;
  uint64_t steps;
  bool is_lost;
} ReplayLog;

static ReplayLog *log_of(const Subject *subject) {
  return follower_state(subject->progress->state, &REPLAY_FOLLOWER);
}

static void add_to_log(const Subject *subject) {
  Arena *arena = subject->progress->state->arena;
  ReplayLog *log = log_of(subject);
  const Statement *statement = subject->statement;
  const Answer *answer = subject_answer(subject);
  log->is_lost |= has_other_connections(subject) || files_of(subject)->has_attached;
  if (log->is_lost || (!log->n_statements && statement->verb != VERB__OPEN) ||
      did_not_compile(answer->status) ||
      (statement->verb == VERB__SELECT && !query_has_side_effects(subject)))
    return;
  log->steps += answer->steps;
  log->is_lost =
      statement->n_parameters || log->steps > MOST_STEPS || log->n_statements == MOST_STATEMENTS;
  PUSH(arena, log, statements, arena_format(arena, "%s", subject->sql));
}

const Follower REPLAY_FOLLOWER = {sizeof(ReplayLog), {[AFTER_CHECKS] = add_to_log}};

size_t replay_length(const Subject *subject) {
  const ReplayLog *log = log_of(subject);
  const Damage *damage = damage_of(subject);
  bool is_possible = !log->is_lost && subject->catalog->file && !files_of(subject)->has_attached &&
                     undo_is_safe(damage) && !damage->tables.names.n_items &&
                     !subject->statement->n_parameters &&
                     subject_answer(subject)->steps <= MOST_STEPS;
  return is_possible ? log->n_statements : 0;
}

// ---- Contents ----

static void add_line(Arena *arena, Rows *lines, const char *label, const char *text) {
  lines->values = arena_grow(arena, lines->values, lines->count, sizeof(Value));
  lines->values[lines->count++] = value_of_text(arena_format(arena, "%s: %s", label, text));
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
  const ReplayLog *log = log_of(subject);
  Database *database = database_open_for_faults(engine, subject->options->budget);
  FOR_EACH(sql, log->statements, log->n_statements) {
    database_run(database, arena, *sql, NULL);
  }
  Aftermath aftermath = {{.message = ""}};
  if (runs_statement)
    aftermath.answer = database_run(database, arena, subject->sql, &(RunOptions){.fault = fault});
  if (fault.kind != FAULT_POWER_LOSS || !fault.call)
    aftermath.at_once = read_contents(database, arena);
  Statement *reopen = statement_of(arena, VERB__OPEN, "");
  reopen->new_name = (char *)subject->catalog->file;
  database_run(database, arena, print_statement(arena, reopen), NULL);
  aftermath.after_reopening = read_contents(database, arena);
  database_close(database);
  return aftermath;
}
