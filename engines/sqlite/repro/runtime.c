// A repro.c is short-lived, so this frees little of what it allocates.
#include "engines/sqlite/repro/runtime.h"

#include "engines/sqlite/disk/disk_parts.h"

#include <stdio.h>

enum { CONNECTIONS = 5, PARAMETERS = 100, EXTENSIONS = 16 };

static Disk *own_disk;
static sqlite3 *connections[CONNECTIONS];
static sqlite3 **db = connections;
static const char *database_name;
static const char *extensions[EXTENSIONS];
static const char *literals[PARAMETERS];
static sqlite3_stmt *kept;
static bool kept_has_row;
static sqlite3_mem_methods allocator;
static uint64_t allocations;
static uint64_t failing_allocation;

// ---- Connections ----

static void *allocate(int size) {
  return ++allocations == failing_allocation ? NULL : allocator.xMalloc(size);
}

static void *reallocate(void *memory, int size) {
  return ++allocations == failing_allocation ? NULL : allocator.xRealloc(memory, size);
}

static void install(void) {
  static sqlite3_vfs vfs;
  sqlite3_config(SQLITE_CONFIG_GETMALLOC, &allocator);
  sqlite3_mem_methods failing = allocator;
  failing.xMalloc = allocate;
  failing.xRealloc = reallocate;
  sqlite3_config(SQLITE_CONFIG_MALLOC, &failing);
  sqlite3_config(SQLITE_CONFIG_URI, 1);
  vfs = *sqlite3_vfs_find(NULL);
  vfs.zName = "memory-disk";
  disk_equip(&vfs);
  // No URI may name one that reaches real files.
  while (sqlite3_vfs_find(NULL))
    sqlite3_vfs_unregister(sqlite3_vfs_find(NULL));
  sqlite3_vfs_register(&vfs, 1);
}

void add_extension(const char *path) {
  for (size_t i = 0; path && i < EXTENSIONS; i++) {
    if (!extensions[i]) {
      extensions[i] = path;
      return;
    }
  }
}

static void connect_to(const char *name) {
  sqlite3_open(database_name = name, db);
  sqlite3_enable_load_extension(*db, extensions[0] != NULL);
  for (size_t i = 0; i < EXTENSIONS && extensions[i]; i++)
    sqlite3_load_extension(*db, extensions[i], NULL, NULL);
}

void open_database(const char *name) {
  sqlite3_close(*db);
  disk_restore_power(own_disk);
  disk_configure(own_disk, name);
  connect_to(name);
}

void use_connection(int number) {
  db = &connections[number];
  if (!*db)
    connect_to(":memory:");
}

void close_connection(int number) {
  sqlite3_close(connections[number]);
  connections[number] = NULL;
}

void start(void (*set_up)(void)) {
  for (int i = 0; i < CONNECTIONS; i++)
    close_connection(i);
  if (own_disk)
    disk_close(own_disk);
  else
    install();
  disk_select(own_disk = disk_open(SIZE_MAX / 2));
  disk_note_syncs(own_disk);
  use_connection(0);
  set_up();
}

// ---- Statements ----

void set_parameter(int number, const char *literal) {
  if (number < PARAMETERS)
    literals[number] = literal;
}

void lower_limit(int which, int value) {
  sqlite3_limit(*db, which, value);
}

void turn_off_optimizations(unsigned mask) {
  sqlite3_test_control(SQLITE_TESTCTRL_OPTIMIZATIONS, *db, mask);
}

static sqlite3_stmt *prepare(const char *sql) {
  sqlite3_stmt *statement = NULL;
  sqlite3_prepare_v2(*db, sql, -1, &statement, NULL);
  return statement;
}

static int first_step(sqlite3_stmt *statement) {
  for (int i = 1; i <= sqlite3_bind_parameter_count(statement) && i < PARAMETERS; i++) {
    sqlite3_stmt *value = prepare(sqlite3_mprintf("SELECT %s", literals[i] ? literals[i] : "NULL"));
    sqlite3_step(value);
    sqlite3_bind_value(statement, i, sqlite3_column_value(value, 0));
    sqlite3_finalize(value);
  }
  return statement ? sqlite3_step(statement) : SQLITE_ERROR;
}

static void add_line(Lines *lines, const char *line) {
  lines->items = disk_memory(realloc(lines->items, (lines->count + 1) * sizeof(char *)));
  lines->items[lines->count++] = disk_memory(strdup(line));
}

static void print_value(FILE *out, sqlite3_stmt *statement, int column) {
  int type = sqlite3_column_type(statement, column);
  if (type == SQLITE_NULL) {
    fputs("NULL", out);
  } else if (type == SQLITE_INTEGER) {
    fprintf(out, "%lld", sqlite3_column_int64(statement, column));
  } else if (type == SQLITE_FLOAT) {
    fprintf(out, "%#.17g", sqlite3_column_double(statement, column));
  } else {
    const unsigned char *bytes = type == SQLITE_TEXT ? sqlite3_column_text(statement, column)
                                                     : sqlite3_column_blob(statement, column);
    fputs(type == SQLITE_TEXT ? "'" : "x'", out);
    for (int i = 0; bytes && i < sqlite3_column_bytes(statement, column); i++)
      fprintf(out, type == SQLITE_BLOB ? "%02x" : bytes[i] ? "%c" : "\\%d", bytes[i]);
    fputs("'", out);
  }
}

static void finish(sqlite3_stmt *statement, int code, const char *label, Lines *lines) {
  for (; code == SQLITE_ROW; code = sqlite3_step(statement)) {
    char *line = NULL;
    size_t size = 0;
    FILE *out = disk_memory(open_memstream(&line, &size));
    fputs(label, out);
    for (int i = 0; i < sqlite3_column_count(statement); i++) {
      fputs(i ? ", " : "", out);
      print_value(out, statement, i);
    }
    fclose(out);
    add_line(lines, line);
    free(line);
  }
  lines->has_failed = code != SQLITE_DONE;
  if (lines->has_failed)
    add_line(lines, sqlite3_errmsg(*db));
  sqlite3_finalize(statement);
}

static void add_answer(Lines *lines, const char *label, const char *sql) {
  sqlite3_stmt *statement = prepare(sql);
  finish(statement, first_step(statement), label, lines);
}

Lines ask(const char *sql) {
  Lines lines = {0};
  add_answer(&lines, "", sql);
  return lines;
}

void run(const char *sql) {
  ask(sql);
}

void stop_at_first_row(const char *sql) {
  kept = prepare(sql);
  kept_has_row = first_step(kept) == SQLITE_ROW;
}

void run_and_keep(const char *sql) {
  for (stop_at_first_row(sql); kept_has_row;)
    kept_has_row = sqlite3_step(kept) == SQLITE_ROW;
  sqlite3_reset(kept);
}

Lines resume_kept(void) {
  Lines lines = {0};
  finish(kept, kept_has_row ? SQLITE_ROW : first_step(kept), "", &lines);
  return lines;
}

// ---- Verdicts ----

static int by_text(const void *left, const void *right) {
  return strcmp(*(char *const *)left, *(char *const *)right);
}

static bool are_same(Lines a, Lines b, bool in_order) {
  if (a.count != b.count)
    return false;
  if (!in_order && a.count) {
    qsort(a.items, a.count, sizeof *a.items, by_text);
    qsort(b.items, b.count, sizeof *b.items, by_text);
  }
  for (size_t i = 0; i < a.count; i++) {
    if (strcmp(a.items[i], b.items[i]) != 0)
      return false;
  }
  return true;
}

static void print_lines(const char *heading, Lines lines) {
  puts(heading);
  for (size_t i = 0; i < lines.count; i++)
    printf("  %.200s\n", lines.items[i]);
}

int expect_success(const char *sql) {
  Lines answer = ask(sql);
  print_lines(answer.has_failed ? "The statement failed:" : "The statement succeeded:", answer);
  return answer.has_failed;
}

int expect_failure(const char *sql) {
  return !expect_success(sql);
}

int compare(Lines first, Lines second, bool in_order) {
  print_lines("First answer:", first);
  print_lines("Second answer:", second);
  bool has_met_limit = second.has_failed && !kept;
  return !has_met_limit && !are_same(first, second, in_order);
}

// ---- Faults ----

typedef struct {
  Lines answer;
  uint64_t calls;
  Lines at_once;
  Lines after_reopening;
} Aftermath;

static Lines read_contents(void) {
  Lines lines = {0};
  add_answer(&lines, "schema: ", "SELECT sql FROM main.sqlite_master");
  sqlite3_stmt *tables = prepare(
      "SELECT name || ': ', printf('SELECT * FROM main.\"%w\"', name) FROM main.sqlite_master AS t "
      "WHERE type = 'table' AND name NOT GLOB 'sqlite_stat*' AND NOT EXISTS (SELECT 1 FROM "
      "main.sqlite_master WHERE type = 'table' AND rootpage = 0 AND instr(t.name, name || '_') = "
      "1)");
  while (tables && sqlite3_step(tables) == SQLITE_ROW)
    add_answer(&lines, (const char *)sqlite3_column_text(tables, 0),
               (const char *)sqlite3_column_text(tables, 1));
  sqlite3_finalize(tables);
  add_answer(&lines, "integrity: ", "PRAGMA main.integrity_check");
  return lines;
}

static Aftermath replay_with_fault(void (*set_up)(void), const char *sql, Fault fault) {
  bool is_of_memory = fault.kind == FAULT_NO_MEMORY;
  start(set_up);
  allocations = 0;
  failing_allocation = is_of_memory ? fault.call : 0;
  disk_begin_fault(own_disk, fault);
  Aftermath aftermath = {ask(sql)};
  uint64_t disk_calls = disk_end_fault(own_disk);
  aftermath.calls = is_of_memory ? allocations : disk_calls;
  failing_allocation = 0;
  if (fault.kind != FAULT_POWER_LOSS || !fault.call)
    aftermath.at_once = read_contents();
  open_database(database_name);
  aftermath.after_reopening = read_contents();
  return aftermath;
}

// An error may come after the commit, and may roll the whole transaction back.
static bool is_allowed(const Aftermath *seen, const Aftermath *none, const Aftermath *whole) {
  bool has_failed = seen->answer.has_failed;
  return (are_same(seen->after_reopening, whole->after_reopening, false) ||
          (has_failed && are_same(seen->after_reopening, none->after_reopening, false))) &&
         (!seen->at_once.count || are_same(seen->at_once, whole->at_once, false) ||
          (has_failed && (are_same(seen->at_once, none->at_once, false) ||
                          are_same(seen->at_once, none->after_reopening, false))));
}

int fail_each_call(FaultKind kind, void (*set_up)(void), const char *sql) {
  Aftermath none = replay_with_fault(set_up, "SELECT 1", (Fault){kind});
  Aftermath whole = replay_with_fault(set_up, sql, (Fault){kind});
  bool is_query = strncmp(sql, "PRAGMA", strlen("PRAGMA")) != 0;
  for (uint64_t call = 1; call <= whole.calls + 1; call++) {
    Aftermath seen = replay_with_fault(set_up, sql, (Fault){kind, call});
    if (is_allowed(&seen, &none, &whole) &&
        (seen.answer.has_failed || !is_query || are_same(seen.answer, whole.answer, false)))
      continue;
    printf("The fault came at call %llu of %llu.\n", (unsigned long long)call,
           (unsigned long long)whole.calls);
    print_lines(seen.answer.has_failed ? "The statement failed:" : "The statement succeeded:",
                seen.answer);
    print_lines("Its connection then read:", seen.at_once);
    print_lines("The file, opened again, holds:", seen.after_reopening);
    print_lines("Without the fault, the statement gives:", whole.answer);
    print_lines("and the file holds:", whole.after_reopening);
    return 1;
  }
  return 0;
}
