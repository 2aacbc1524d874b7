// What an engine adds to a session: its followers, and the answers that they have for the harness.
//
// A driver need not have these at all, and may leave any member NULL. Where a header is named, it
// has the questions of the same names, and says what holds without an answer.
#ifndef PLANFUZZ_HARNESS_SUBJECT_HOOKS_H
#define PLANFUZZ_HARNESS_SUBJECT_HOOKS_H

#include "harness/subject/follower.h"
#include "harness/subject/model.h"
#include "harness/subject/trust.h"

// What more can be compared with a second build. Without these, only plain tables, queries and
// writes are, and a table that rightly comes to differ is left out from then on.
typedef struct {
  // Of a table that the tree does not describe: whether it holds just the rows written to it.
  bool (*holds_own_rows)(const Subject *subject, const Object *table);
  // Whether the table takes its rows from the one of that name.
  bool (*takes_rows_from)(Arena *arena, const Object *table, const char *name);
  // Whether the statement, which is outside the tree, only sets or describes something.
  bool (*evaluates_no_rows)(const Subject *subject);

  // What two builds must agree on when they run the same text on the same data, though an oracle
  // that rewrites the query or adds a table could not rely on it. The rows of a statement that is
  // no query or write; all that a query reads of a table that describes the database; a value.
  bool (*report_is_fixed)(const Subject *subject);
  bool (*range_is_fixed)(const Bound *bound, const Range *range);
  bool (*value_is_fixed)(Arena *arena, const Bound *bound, const Typed *node);

  // Tries to make the reference's table hold `own` where it has `other`, without firing a trigger
  // or a key. Both have the table's columns, and then any rowid. Returns false if it cannot try.
  bool (*copy_rows)(const Subject *subject, const Object *table, const Rows *own,
                    const Rows *other);
  // The same for what the engine has noted so as to number the table's new rows.
  void (*copy_sequence)(const Subject *subject, const Object *table);
} ReferenceHooks;

typedef struct SessionHooks {
  // Ends with NULL.
  const Follower *const *followers;

  const ModelHooks *model;

  // trust.h
  const DamagedTables *(*damaged_tables)(const Subject *subject);
  bool (*may_be_corrupt)(const Subject *subject);
  bool (*damage_explains_error)(const Subject *subject, const Side *failed);
  bool (*has_forged_statistics)(const Subject *subject);
  bool (*can_undo)(const Subject *subject);

  // locks.h
  bool (*may_lock_file)(const Subject *subject);
  bool (*may_be_busy)(const Subject *subject);
  bool (*must_be_busy)(const Subject *subject);
  bool (*would_take_lock)(const Subject *subject, const char *sql);
  bool (*may_read_schema)(const Subject *subject);

  // Whether a table of this name exists though no statement creates it.
  bool (*is_built_in_table)(const char *name);

  // What the script has set a named parameter to, or NULL.
  const Value *(*bound_value)(const Subject *subject, const char *name);

  ReferenceHooks reference;
} SessionHooks;

// Never NULL.
const SessionHooks *hooks_of(const Subject *subject);

#endif
