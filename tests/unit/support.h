// What the unit tests of the grammar and the harness share. They run from the checkout's root.
#ifndef PLANFUZZ_TESTS_UNIT_SUPPORT_H
#define PLANFUZZ_TESTS_UNIT_SUPPORT_H

#include "harness/triage/finding.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define OLDEST "3.28.0"
#define NEWEST "3.54.1"

extern Arena test_arena;
// A cmocka teardown.
int free_test_arena(void **state);

Engine *release(const char *version);
// Every oracle, every variant.
SessionOptions thorough_options(const char *version);
// The first seed of a property test: 1, or the value of PLANFUZZ_TEST_SEED.
uint64_t first_seed(void);

// Fails the test if the tree cannot hold a statement.
Case *case_of(const char *sql);
Case *case_of_file(const char *path);
// Runs the statements without checks. The outcome is the last one's.
const Outcome *run_sql(Session *session, const char *sql);

#endif
