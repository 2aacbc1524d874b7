// A database of an engine, and the running of SQL text on it within a budget. These calls go to the
// engine's driver (driver.h). One that needs a capability which the engine lacks does nothing, and
// returns NULL, false or zero.
#ifndef PLANFUZZ_HARNESS_DRIVER_DATABASE_H
#define PLANFUZZ_HARNESS_DRIVER_DATABASE_H

#include "grammar/base/string_list.h"
#include "harness/driver/answer.h"
#include "harness/driver/engine.h"
#include "harness/driver/fault.h"

typedef struct Database Database;

// What a statement turned out to do, as the engine reports it. That includes the SQL which its
// functions and virtual tables have run.
typedef struct {
  // The tables and views that it creates, alters or drops, or gives an index or a trigger.
  Strings touched;
  // Any name may now mean another relation.
  bool touches_all;
  // Those that it is compiled to read or write, and those of them that it writes.
  Strings used;
  Strings written;
  // The setting or report that it is about, or NULL; and each setting that it gives a value.
  const char *setting;
  Strings settings_changed;
  // Or detaches.
  bool attaches;
  // It calls a function that may give another value each time, or have effects of its own.
  bool calls_volatile_function;
} Effects;

// A database can keep one prepared statement while it runs others.
typedef enum {
  KEEP_NOTHING,
  // Run it to its end, reset it and keep it.
  KEEP_AFTER_RUN,
  // Step to its first row and keep it there. The answer has no rows.
  KEEP_AT_FIRST_ROW,
  // Finish the one that was kept, from that row or, with new bindings, from the start. If none
  // was, since it did not compile, prepare it.
  RESUME_KEPT,
  // Run the one that was kept with new bindings, and keep it again.
  REPEAT_KEPT,
} Keeping;

typedef enum { LIMIT_NONE, LIMIT_OF_COLUMNS, LIMIT_OF_LENGTH } LimitKind;

typedef struct {
  // For ?1, ?2 and so on.
  const Value *parameters;
  size_t n_parameters;
  Keeping keeping;
  // One of the engine's limits, which is this low for the one statement.
  LimitKind lowered;
  int limit;
  // After a loss of power, only .open can follow.
  Fault fault;
  // Watch the statement.
  Effects *effects;
  // Foreign keys are off for it, and so are all triggers but temporary ones.
  bool fires_nothing;
  // Do not run it. With `effects`, not even a setting changes then.
  bool only_compiles;
  // If not 0, a smaller budget of steps for this statement.
  uint64_t most_steps;
  // It is the script's own statement, and not a check's. Only these count for what such a
  // statement gets from last_insert_rowid(), changes() and total_changes().
  bool is_own;
  bool is_write;
} RunOptions;

// It starts with a copy of a file's contents, if `path` is not NULL. The engine may write to the
// file as it recovers a journal. Ends the process with a message if it cannot be read.
Database *database_open(Engine *engine, Budget budget, const char *path);
void database_close(Database *database);

// Runs the first statement of `sql`, or the shell's .open or .connection. `options` may be NULL.
Answer database_run(Database *database, Arena *arena, const char *sql, const RunOptions *options);

// The database to ask whatever a verdict rests on. That is the same one, unless the engine has a
// judge (EngineFacts). Then it is one of the judge's, with the same schema and settings but no
// rows.
Database *database_judge(Database *database);

// The plan of a query as indented lines, or NULL if it does not compile. It does not run.
const char *database_plan(Database *database, Arena *arena, const char *sql, Rows parameters);

// 0 if the two compile the statement to the same program, or one cannot. Otherwise a hash of the
// kind of difference.
uint64_t database_program_difference(Database *first, Database *second, Arena *arena,
                                     const char *sql);

// Turns these optimisations off, and the others on.
void database_set_switches(Database *database, SwitchSet off);

// Defines SQL functions that only the harness's probes call.
//
//   planfuzz_fingerprint(x, ...)  A hash of the types and exact bytes. quote() and hex() would
//                                 lose the sign of zero, and quote() the text after a NUL.
//   planfuzz_magnitude(x)         The size of what sum() would add, as an integer if it would add
//                                 an integer. EXACT_SUM_LIMIT if that is no multiple of 2^-10.
//   planfuzz_malformed(x)         Whether x, as text, is invalid Unicode or holds a NUL.
void database_allow_probes(Database *database);
// Multiples of 2^-10 add exactly, in any order, while their magnitudes total less than this.
#define EXACT_SUM_LIMIT (INT64_C(1) << 43)

bool database_in_transaction(const Database *database);

// What has reached the disk so far. A database in memory sends it nothing but sorts.
typedef struct {
  bool has_split_page;
  bool has_overflow;
  bool has_spilled_sort;
  // In the write-ahead log of any file.
  uint64_t commits_logged;
} StorageEvents;
StorageEvents database_storage_events(const Database *database);

// The rows that the latest write has changed, and those that all writes have.
typedef struct {
  int latest;
  int total;
} Changes;
Changes database_changes(const Database *database);

#endif
