// What an engine adds to a session: its followers, and the answers that they have for the harness.
//
// A driver need not have these at all, and may leave any member NULL.
#ifndef PLANFUZZ_HARNESS_SUBJECT_HOOKS_H
#define PLANFUZZ_HARNESS_SUBJECT_HOOKS_H

#include "harness/subject/follower.h"
#include "harness/subject/model.h"
#include "harness/subject/trust.h"

// What only an engine can tell of the script so far, or of the statement under test.
typedef enum {
  // ---- Without a hook, these hold. ----

  // A check can write to the database and then take that back.
  MAY_UNDO_WRITES,
  // The statement, which has run, may have met another connection's lock.
  MAY_BE_BUSY,
  // The session can ask about a table without taking a lock (would_take_lock).
  MAY_READ_SCHEMA,

  // ---- Without a hook, these do not. ----

  MUST_BE_BUSY,
  // The connection has a file that others could open, so that even a query may leave a lock.
  MAY_LOCK_FILE,
  MAY_BE_CORRUPT,
  HAS_FORGED_STATISTICS,
  // The statement, which is outside the tree, only sets or describes something.
  EVALUATES_NO_ROWS,
  // It is no query or write, and two builds with the same data must give the same rows for it.
  REPORT_IS_FIXED,
  QUESTION_COUNT,
} Question;

// What more can be compared with a second build. Without these, only plain tables, queries and
// writes are, and a table that rightly comes to differ is left out from then on.
typedef struct {
  // Of a table that the tree does not describe: whether it holds just the rows written to it.
  bool (*holds_own_rows)(const Subject *subject, const Object *table);
  // Whether the table takes its rows from the one of that name.
  bool (*takes_rows_from)(Arena *arena, const Object *table, const char *name);

  // Two builds must agree on these when they run the same text on the same data, though an oracle
  // that rewrites the query or adds a table could not rely on them. The first is about all that a
  // query reads of a table that describes the database.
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

  bool (*answers[QUESTION_COUNT])(const Subject *subject);
  bool (*would_take_lock)(const Subject *subject, const char *sql);

  // For trust.h.
  const DamagedTables *(*damaged_tables)(const Subject *subject);
  // Whether the script itself may have brought on this unexpected error.
  bool (*damage_explains_error)(const Subject *subject, const Side *failed);

  // Whether a table of this name exists though no statement creates it.
  bool (*is_built_in_table)(const char *name);

  // What the script has set a named parameter to, or NULL.
  const Value *(*bound_value)(const Subject *subject, const char *name);

  ReferenceHooks reference;

  // For an engine with a judge, around probes. The first gives database_judge the rows that the
  // statement reads, and returns whether it could.
  bool (*lend_rows_to_judge)(const Subject *subject, const Bound *bound);
  void (*take_rows_from_judge)(const Subject *subject);
} SessionHooks;

// Never NULL.
const SessionHooks *hooks_of(const Subject *subject);
bool engine_says(const Subject *subject, Question question);

// Whether a check that sent this would lock a database that the script's transaction has not yet
// used. That could keep another connection out, hide what it commits, or make DETACH fail.
bool would_take_lock(const Subject *subject, const char *sql);
// What such a check is told instead.
#define HELD_BACK ((Answer){STATUS_BUSY, "a check may not take this lock"})

#endif
