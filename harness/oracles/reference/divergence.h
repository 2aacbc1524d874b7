// Keeps the reference's data the same as the engine's, where SQL lets a statement go two ways.
//
// After such a write, the engine's rows are copied to the reference. A table that cannot be made
// the same, or whose definition has come to differ, is left out: no statement that uses it is
// compared. Only transactions or settings that differ end the comparison.
#ifndef PLANFUZZ_HARNESS_ORACLES_REFERENCE_DIVERGENCE_H
#define PLANFUZZ_HARNESS_ORACLES_REFERENCE_DIVERGENCE_H

#include "grammar/base/string_list.h"
#include "harness/subject/follower.h"

typedef struct {
  Strings left_out;
  // A write that had a choice has changed these, and the throttle did not allow reading them.
  Strings unsettled;
  // Some write without a choice has not been compared.
  bool has_uncompared_writes;
  // The two may then count the violations of deferred keys differently.
  bool has_copied_rows;
  // Some statement of the session has been shown to compile differently by the engine's own doing.
  bool programs_have_differed;
  // What the oracle has found after the latest statement.
  enum { TABLES_UNCOMPARED, TABLES_ARE_SAME, TABLES_DIFFER } tables;
  bool has_followed_statement;
} Divergence;

// Its state is a Divergence.
extern const Follower REFERENCE_FOLLOWER;

Divergence *divergence_of(const Subject *subject);
// Whether the statement's tree leaves a correct engine one way to write its rows.
bool is_plain_write(const Subject *subject);
// Whether the statement is outside the tree, and may read or write rows. It must have run.
bool is_raw_and_uses_rows(const Subject *subject);
// Whether the statement is of a kind that changes rows. It must have run.
bool may_change_tables(const Subject *subject);
// Whether its rows can be read, and should be the same on both builds.
bool is_comparable_table(const Subject *subject, const Object *table);
// Whether the statement uses a table that may rightly differ.
bool uses_diverged_table(const Subject *subject);
// Says what a comparison of all tables has found after the statement.
void note_tables_compared(const Subject *subject, bool are_same);
// Makes the unsettled tables the same. If one was not, the reference runs the statement again the
// next time that it is asked, so that must be a query or not have run.
void settle_tables(const Subject *subject);
// Brings the reference up to date with the statement now, and not only after its checks.
void follow_on_reference(const Subject *subject);

// Whether the two are known to compile the statement to the same program.
bool compiles_as_reference(const Subject *subject);
// As session_program_difference, for the statement that has just run.
uint64_t difference_of_programs(State *state, Arena *arena, const char *sql);

// A query for the table's columns, and then its rowid if that can be named. On a large table of a
// user's database, it has only a range of rowids, outside which the two builds hold the same.
const char *differing_rows_sql(const Subject *subject, const Object *table);

#endif
