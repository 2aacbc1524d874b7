#include "engines/sqlite/driver/database_parts.h"
#include "engines/sqlite/driver/files.h"
#include "engines/sqlite/driver/sandbox.h"
#include "engines/sqlite/functions/functions.h"
#include "grammar/dialects/sqlite/disk_options.h"
#include "grammar/tree/collations.h"
#include "harness/driver/side_work.h"

#include <err.h>
#include <stdlib.h>

enum { STEPS_PER_TICK = 500 };

static int is_over_budget(void *context) {
  SqliteDatabase *database = context;
  database->steps += STEPS_PER_TICK;
  bool is_over = database->steps > database->most_steps;
  if (!is_over)
    engine_tick();
  return is_over;
}

void database_enter(const SqliteDatabase *database) {
  sqlite_enter(database->engine, database->heap);
  disk_select(database->disk);
}

// As in the shell, a name may be a URI, and one that cannot be opened leaves a database in memory.
// Without a file it is a new connection, which leaves the disk's properties as they are.
static int connect_to(SqliteDatabase *database, const char *file) {
  enum { FLAGS = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI };
  const SqliteApi *api = database->api;
  note_side_work(true);
  api->close_v2(database->connection);
  disk_restore_power(database->disk);
  if (file)
    disk_configure(database->disk, file);
  int code = api->open_v2(file ? file : ":memory:", &database->connection, FLAGS, NULL);
  if (code != SQLITE_OK) {
    api->close_v2(database->connection);
    api->open_v2(":memory:", &database->connection, FLAGS, NULL);
  }
  api->progress_handler(database->connection, STEPS_PER_TICK, is_over_budget, database);
  api->limit(database->connection, SQLITE_LIMIT_LENGTH, (int)database->budget.value_bytes);
  api->limit(database->connection, SQLITE_LIMIT_TRIGGER_DEPTH, database->budget.trigger_depth);
  series_define(database->engine, database->connection);
  extensions_load(database->engine, database->connection);
  database->counters = (Counters){api, database->connection};
  sqlite_set_switches(&database->head, database->switches);
  note_side_work(false);
  return code;
}

static SqliteDatabase *open_empty(SqliteEngine *engine, Budget budget) {
  SqliteDatabase *database = calloc(1, sizeof *database);
  if (!database)
    exit_out_of_memory();
  *database = (SqliteDatabase){{&engine->head}, engine, .api = &engine->api, .budget = budget};
  // An extension may keep what it allocates for longer than a database lasts.
  database->heap = heap_open(budget.memory_bytes, heap_may_pool() && !has_extensions());
  database->disk = disk_open(budget.memory_bytes);
  disk_watch(database->disk, note_storage_events, &database->events);
  database_enter(database);
  // The generator seeds itself again, from the fixed source.
  database->api->randomness(0, NULL);
  connect_to(database, NULL);
  sqlite_leave();
  return database;
}

void sqlite_close(Database *head) {
  SqliteDatabase *database = (SqliteDatabase *)head;
  database_enter(database);
  note_side_work(true);
  database->api->finalize(database->kept);
  database->api->close_v2(database->connection);
  FOR_EACH(idle, database->idle, MOST_CONNECTIONS) {
    database->api->close_v2(idle->connection);
  }
  note_side_work(false);
  if (database->has_saved_randomness)
    database->api->test_control(SQLITE_TESTCTRL_PRNG_RESTORE);
  disk_close(database->disk);
  heap_close(database->heap);
  sqlite_leave();
  free(database);
}

static void load_file(SqliteDatabase *database, const char *path) {
  const SqliteApi *api = database->api;
  database_enter(database);
  sqlite3 *file = NULL;
  int code = sandbox_open_real_file(database->engine, path, &file);
  sqlite3 *failing = code == SQLITE_OK ? database->connection : file;
  sqlite3_backup *backup =
      code == SQLITE_OK ? api->backup_init(database->connection, "main", file, "main") : NULL;
  if (backup)
    api->backup_step(backup, -1);
  bool is_whole = backup && api->backup_finish(backup) == SQLITE_OK;
  if (!is_whole) {
    sqlite_leave();
    errx(EXIT_UNUSABLE_INPUT, "SQLite %s cannot read the database: %s", api->libversion(),
         api->errmsg(failing));
  }
  api->close_v2(file);
  sqlite_leave();
}

Database *sqlite_open(Engine *engine, Budget budget, const char *path) {
  SqliteDatabase *database = open_empty((SqliteEngine *)engine, budget);
  if (path)
    load_file(database, path);
  return &database->head;
}

Database *database_open_for_faults(Engine *engine, Budget budget) {
  SqliteEngine *sqlite = (SqliteEngine *)engine;
  sqlite->api.test_control(SQLITE_TESTCTRL_PRNG_SAVE);
  SqliteDatabase *database = open_empty(sqlite, budget);
  database->has_saved_randomness = true;
  disk_note_syncs(database->disk);
  return &database->head;
}

// ---- The shell's commands ----

static void use_connection(SqliteDatabase *database, int number) {
  database->idle[database->number] = database->counters;
  database->counters = database->idle[number];
  database->idle[number] = (Counters){0};
  database->number = number;
  database->connection = database->counters.connection;
  if (!database->connection)
    connect_to(database, NULL);
}

Answer database_obey(SqliteDatabase *database, const Statement *shell_command) {
  Arena scratch = {0};
  Answer answer = {.message = ""};
  Verb verb = shell_command->verb;
  int number = shell_command->setting;
  database_enter(database);
  if (verb == VERB__USE_CONNECTION) {
    use_connection(database, number);
  } else if (verb == VERB__OPEN) {
    if (connect_to(database, name_to_open(&scratch, shell_command)) != SQLITE_OK)
      answer = (Answer){STATUS_REFUSED, "unable to open the file"};
  } else if (number == database->number) {
    answer = (Answer){STATUS_FAILED, "cannot close the active database connection"};
  } else {
    database->api->close_v2(database->idle[number].connection);
    database->idle[number] = (Counters){0};
  }
  sqlite_leave();
  arena_free(&scratch);
  return answer;
}

// ---- Settings and questions ----

void sqlite_set_switches(Database *head, SwitchSet off) {
  SqliteDatabase *database = (SqliteDatabase *)head;
  database->switches = off;
  database->api->test_control(SQLITE_TESTCTRL_OPTIMIZATIONS, database->connection, (unsigned)off);
}

void sqlite_allow_probes(Database *head) {
  SqliteDatabase *database = (SqliteDatabase *)head;
  database_enter(database);
  define_probe_functions(database->engine, database->connection);
  sqlite_leave();
}

// The followers serve an engine behind a driver too, whose judge answers for it.
static SqliteDatabase *in_sqlite(const Database *database) {
  return (SqliteDatabase *)database_judge((Database *)database);
}

Collation sqlite_column_collation(Database *head, const char *schema, const char *table,
                                  const char *column) {
  SqliteDatabase *database = in_sqlite(head);
  const char *name = NULL;
  database_enter(database);
  database->api->table_column_metadata(database->connection, schema, table, column, NULL, &name,
                                       NULL, NULL, NULL);
  sqlite_leave();
  return name ? collation_named(name) : COLLATION__BINARY;
}

bool sqlite_in_transaction(const Database *head) {
  const SqliteDatabase *database = (const SqliteDatabase *)head;
  return !database->api->get_autocommit(database->connection);
}

Changes sqlite_changes(const Database *head) {
  const SqliteDatabase *database = (const SqliteDatabase *)head;
  return (Changes){database->api->changes(database->connection),
                   database->api->total_changes(database->connection)};
}

static sqlite3_file *file_of(const Database *head, const char *schema) {
  const SqliteDatabase *database = in_sqlite(head);
  sqlite3_file *file = NULL;
  database->api->file_control(database->connection, schema, SQLITE_FCNTL_FILE_POINTER, &file);
  return file;
}

Hold database_hold(const Database *database) {
  int lock = disk_lock_of(file_of(database, "main"));
  return lock > SQLITE_LOCK_SHARED ? HOLDS_WRITE_LOCK : lock ? HOLDS_SNAPSHOT : HOLDS_NOTHING;
}

const char *database_file_name(const Database *database) {
  const SqliteDatabase *sqlite = in_sqlite(database);
  const char *name = sqlite->api->db_filename(sqlite->connection, "main");
  return name ? name : "";
}

const char *canonical_path(Arena *arena, const char *path) {
  size_t size = strlen(path) + sizeof "/";
  char *canonical = arena_alloc(arena, size);
  return disk_full_path(NULL, path, (int)size, canonical) == SQLITE_OK ? canonical : NULL;
}

bool database_has_file_bytes(const Database *database, const char *schema) {
  sqlite3_file *file = file_of(database, schema);
  sqlite3_int64 size = 0;
  if (file && file->pMethods)
    file->pMethods->xFileSize(file, &size);
  return size > 0;
}

bool database_is_in_wal_mode(const Database *database) {
  return disk_is_in_wal_mode(file_of(database, "main"));
}

StorageEvents sqlite_storage_events(const Database *head) {
  return ((const SqliteDatabase *)head)->events;
}
