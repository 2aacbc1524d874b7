// From answers to a verdict. Each check ends in one of these calls.
#ifndef PLANFUZZ_HARNESS_ORACLES_JUDGE_H
#define PLANFUZZ_HARNESS_ORACLES_JUDGE_H

#include "harness/subject/subject.h"

// Compares the answers, looks for a legal reason if they differ, and records the verdict. The
// order of rows counts where both queries have an ORDER BY. `rule` is a sentence for the report.
void judge(const Subject *subject, const Side *first, const Side *second, const char *rule);
// The usual check: ask_first, ask_second, judge.
void compare_queries(const Subject *subject, const Select *first, const Select *second,
                     const char *rule);
// The same for what a write has left in `table` on two engines, read as `SELECT *` and then any
// rowid. With no table, the sides are the rows of its RETURNING.
void judge_tables_after_write(const Subject *subject, const Side *first, const Side *second,
                              const Object *table, const char *rule);

// Any but a mismatch.
void record_ruling(const Subject *subject, Ruling ruling);
void record_inconclusive(const Subject *subject, Reason reason);
// Inconclusive, for SQL that did not succeed.
void record_failure(const Subject *subject, Status status);
void record_agreement(const Subject *subject);
// For a query whose answer may be empty where the statement's is not.
void record_agreement_on(const Subject *subject, const Rows *rows);
void record_inherited(const Subject *subject);
// Unless the script brought it on itself.
void record_unexpected_error(const Subject *subject, const Side *failed);
// The side should have given these rows or, if it has a choice, others that differ only in that.
void record_wrong_rows(const Subject *subject, const Side *side, Rows right, bool has_choice,
                       const char *rule);
// The statement should have failed for that reason or, if it is NULL, succeeded.
void record_wrong_status(const Subject *subject, const char *failure);
// Unless it is inherited from the base. `second` is NULL where the first is an error.
void record_mismatch(const Subject *subject, const Side *first, const Side *second,
                     const char *rule);

#endif
