// The table that an engine's folder fills in, so that the harness can test that engine.
//
// The core is required: describe the engine, open a database, run a statement, close. Everything
// else belongs to a capability (capabilities.h), and is used only if `describe` claims that.
//
// The harness calls the table through engine.h and database.h, which give a harmless answer where a
// capability is missing. tests/unit/fake_driver.c is a driver with only the core.
#ifndef PLANFUZZ_HARNESS_DRIVER_DRIVER_H
#define PLANFUZZ_HARNESS_DRIVER_DRIVER_H

#include "harness/driver/database.h"

// These are in harness/oracles/, harness/source/ and harness/subject/.
struct Flips;
struct Oracle;
struct Send;
struct SessionHooks;
struct State;
struct Subject;

// All of it lasts as long as the engine.
typedef struct {
  // Such as "3.41.1".
  const char *version;
  int release;
  // Identifies the source that it was built from, or is "".
  const char *source_id;
  Dialect dialect;
  Capabilities capabilities;
  // Ends with a NULL name.
  const EngineSwitch *switches;
  // The names only stand for the masks, so they cannot be matched with another build's.
  bool switches_are_unnamed;
  // Only of an engine behind a driver's process: the engine whose behaviour it promises, and that
  // one's library.
  Engine *judge;
  const char *judge_library;
  // It lacks only those of the judge's features that the engine was found to lack.
  Dialect lacks_of_its_own;
  // A statement that is only slow cannot be told from a hang.
  bool cannot_be_interrupted;
  // It runs in another process, whose crashes come through engine_crashed.
  bool is_remote;
} EngineFacts;

// A driver keeps its own data in structs that begin with these two.
struct Engine {
  const Driver *driver;
  EngineFacts facts;
  Runner runner;
  // Filled in by oracles_of (harness/oracles/oracle.h).
  const struct Oracle *oracles;
};

struct Database {
  Engine *engine;
};

// A setting of a connection that is either on or off.
typedef enum {
  SETTING_AUTOMATIC_INDEXES,
  SETTING_REVERSE_SCANS,
  SETTING_FOREIGN_KEYS,
  SETTING_COUNT,
} Setting;

typedef struct {
  // Gives one integer, which is 0 if the setting is off. NULL if this build lacks the setting.
  const char *query;
  const char *turn_off;
  const char *turn_on;
} SettingSql;

// The harness runs these inside a savepoint, which it then rolls back.
typedef struct {
  // A savepoint can only stand inside one.
  bool needs_transaction;
  // Optional: goes first, so that the rollback takes back all that `gather` writes.
  const char *prepare;
  // Gathers true statistics.
  const char *gather;
  // After that, makes every table look large, and every index selective in all but its first
  // column.
  const char *forge;
  // Optional: makes the planner read `table` again. It also runs after the rollback, if the script
  // itself has made that table.
  const char *reload;
  const char *table;
} StatisticsSql;

struct Driver {
  // ---- The core ----

  // Called once, by engine_start.
  EngineFacts (*describe)(Engine *engine);
  // The next three are as in database.h. `run` sorts each error into a Status, and gives
  // STATUS_OVER_BUDGET for a statement that it has cut short. Its `options` are never NULL. It must
  // honour their `parameters`, and may ignore the rest.
  Database *(*open)(Engine *engine, Budget budget, const char *path);
  Answer (*run)(Database *database, Arena *arena, const char *sql, const RunOptions *options);
  void (*close)(Database *database);

  // ---- Capabilities. Those without a comment are as in database.h and engine.h. ----

  const char *(*plan)(Database *database, Arena *arena, const char *sql, Rows parameters);
  uint64_t (*program_difference)(Database *first, Database *second, Arena *arena, const char *sql);
  // Whether the two texts compile to the same program. It asks with run_aside.
  bool (*compile_alike)(const struct Subject *subject, const char *first, const char *second);
  // Optional, and no capability: whether they parse to the same tree. It asks in the same way.
  bool (*parse_alike)(const struct Subject *subject, const char *first, const char *second);
  void (*set_switches)(Database *database, SwitchSet off);
  // The text with which a script turns these off, and the others on.
  const char *(*switches_command)(Arena *arena, SwitchSet off);
  SettingSql settings[SETTING_COUNT];
  StatisticsSql statistics;
  // The message that goes with STATUS_BUSY.
  const char *busy_message;
  bool (*in_transaction)(const Database *database);
  Changes (*changes)(const Database *database);
  void (*allow_probes)(Database *database);
  StorageEvents (*storage_events)(const Database *database);
  EngineEdges (*edges)(const Engine *engine);
  // They ask with state_ask (harness/subject/state.h), and add to the session's catalog. That has
  // nothing of the schema yet.
  bool (*learn_relation)(struct State *state, const char *name);
  void (*learn_schema)(struct State *state, const char *schema);

  // ---- What only this engine has. Each may be NULL. ----

  // As in database.h.
  Database *(*judge)(Database *database);
  // As flips_run, for a flip build in another process. A fork of this process must then be able to
  // go on with an open database, and leave it as it was for the parent.
  Answer (*run_flipped)(const struct Send *send, struct Flips *flips);
  // Ends with NULL. One with the ID of a common oracle adds its variants to that oracle's.
  const struct Oracle *const *oracles;
  // Whether a variant of a common oracle is sound on this engine.
  bool (*admits)(Variant variant);
  // What becomes of an oracle's shares (oracle.h), in percent, where its cost is not the usual one.
  unsigned (*share_percent)(OracleId oracle);
  // Its followers, its model, and what they can tell the harness (harness/subject/hooks.h).
  const struct SessionHooks *session_hooks;
};

// Makes a loaded engine ready for use.
void engine_start(Engine *engine, const Driver *driver);

// A driver puts these two around its calls into the engine, so that a crash or a hang there is
// blamed on the engine (Activity).
void engine_enter(const Engine *engine);
void engine_leave(void);
// It calls this as a statement spends its budget of steps...
void engine_tick(void);
// ...and this if a database is closed with memory still in use.
void engine_note_leftover(void);

// A driver whose engine has died in another process calls this before engine_leave, where an engine
// in this one would have raised a signal. `report` is for people, and starts with the title.
_Noreturn void engine_crashed(const char *title, const char *report);
// The listener must leave by a jump or by exiting. Without one, the process aborts.
typedef void CrashListener(const char *title, const char *report);
void engines_tell_of_crashes(CrashListener *listener);

#endif
