// What the main() of a finding's repro.c can call.
#ifndef PLANFUZZ_ENGINES_SQLITE_REPRO_RUNTIME_H
#define PLANFUZZ_ENGINES_SQLITE_REPRO_RUNTIME_H

#include "harness/driver/fault.h"

#include <sqlite3.h>
#include <stdbool.h>
#include <stddef.h>

// Rows, or an error, as text.
typedef struct {
  char **items;
  size_t count;
  bool has_failed;
} Lines;

void add_extension(const char *path);
// Calls the function on an empty disk.
void start(void (*set_up)(void));
void open_database(const char *name);
void use_connection(int number);
void close_connection(int number);
void set_parameter(int number, const char *literal);
void lower_limit(int which, int value);
void turn_off_optimizations(unsigned mask);
void run(const char *sql);
Lines ask(const char *sql);
void run_and_keep(const char *sql);
void stop_at_first_row(const char *sql);
Lines resume_kept(void);
// These print what is wrong, and return the exit status.
int expect_success(const char *sql);
int expect_failure(const char *sql);
int compare(Lines first, Lines second, bool in_order);
int fail_each_call(FaultKind kind, void (*set_up)(void), const char *sql);

#endif
