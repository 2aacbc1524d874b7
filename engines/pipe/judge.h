// The judge of a database behind the pipe: a real SQLite in this process, with the same schema,
// settings and transactions, but no rows. It answers whatever a verdict rests on, since a faulty
// engine would excuse its own bugs. It is opened, and catches up, only when it is asked.
#ifndef PLANFUZZ_ENGINES_PIPE_JUDGE_H
#define PLANFUZZ_ENGINES_PIPE_JUDGE_H

#include "harness/subject/subject.h"

// Start with the first two set.
typedef struct {
  Engine *engine;
  Budget budget;
  Database *database;
  // What it has yet to run.
  Strings pending;
  Arena arena;
  // As it will be after that.
  bool is_in_transaction;
} Judge;

// For a statement that the engine has run, which has left it in a transaction or not.
void judge_follow(Judge *judge, const char *sql, bool is_in_transaction);
// For any other, which may have ended the transaction.
void judge_pass_over(Judge *judge, bool is_in_transaction);
Database *judge_database(Judge *judge);
void judge_close(Judge *judge);

// For SessionHooks.
bool lend_rows_to_judge(const Subject *subject, const Bound *bound);
void take_rows_from_judge(const Subject *subject);

#endif
