#include "engines/pipe/judge.h"

#include "engines/sqlite/followers/hooks.h"
#include "harness/subject/derive.h"
#include "harness/subject/state.h"

void judge_follow(Judge *judge, const char *sql, bool is_in_transaction) {
  PUSH(&judge->arena, &judge->pending, items, arena_text(&judge->arena, sql, strlen(sql)));
  judge->is_in_transaction = is_in_transaction;
}

void judge_pass_over(Judge *judge, bool is_in_transaction) {
  if (judge->is_in_transaction && !is_in_transaction)
    judge_follow(judge, "ROLLBACK", false);
}

// Without its optimisations, it has fewer bugs of its own.
static Database *open_judge(Engine *engine, Budget budget) {
  Database *database = database_open(engine, budget, NULL);
  database_set_switches(database, engine_all_switches(engine) &
                                      ~engine_switches_with(engine, SWITCH_ORDERS_WINDOW_INPUT));
  return database;
}

Database *judge_database(Judge *judge) {
  if (!judge->database)
    judge->database = open_judge(judge->engine, judge->budget);
  if (!judge->pending.n_items)
    return judge->database;
  FOR_EACH(sql, judge->pending.items, judge->pending.n_items) {
    database_run(judge->database, &judge->arena, *sql, NULL);
  }
  judge->pending = (Strings){0};
  arena_reset(&judge->arena);
  return judge->database;
}

void judge_close(Judge *judge) {
  if (judge->database)
    database_close(judge->database);
  arena_free(&judge->arena);
}

// ---- Rows, for probes ----

// The judge computes generated columns for itself, so only the number of rows has to agree.
static bool lend_table(const Subject *subject, Database *judge, const Object *table) {
  Arena *arena = subject->arena;
  const char *sql = contents_sql(subject, table, true);
  Answer own = run_aside_in_full(subject, sql);
  Answer held = database_run(judge, arena, sql, NULL);
  if (own.status != STATUS_OK || held.status != STATUS_OK || own.rows.width != held.rows.width)
    return false;
  State state = *subject->progress->state;
  state.reference = judge;
  Subject with_judge_as_reference = *subject;
  with_judge_as_reference.progress = &(Progress){&state, arena};
  return copy_rows_to_reference(&with_judge_as_reference, table, &own.rows, &held.rows) &&
         database_run(judge, arena, sql, NULL).rows.count == own.rows.count;
}

bool lend_rows_to_judge(const Subject *subject, const Bound *bound) {
  Database *judge = database_judge(subject->progress->state->database);
  database_run(judge, subject->arena, "SAVEPOINT planfuzz_rows", NULL);
  FOR_EACH(range, bound->ranges, bound->n_ranges) {
    const Object *table = (*range)->table;
    if (table && table->kind != OBJECT_FUNCTION &&
        !(stores_rows(table) && lend_table(subject, judge, table)))
      return false;
  }
  return true;
}

void take_rows_from_judge(const Subject *subject) {
  Database *judge = database_judge(subject->progress->state->database);
  database_run(judge, subject->arena, "ROLLBACK TO planfuzz_rows", NULL);
  database_run(judge, subject->arena, "RELEASE planfuzz_rows", NULL);
}
