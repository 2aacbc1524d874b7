#!/bin/bash
# A variant that needs what the engine lacks is left out, and the user is told.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh

test_an_engine_without_switches_is_checked_by_the_other_variants() {
  local newest=$PLANFUZZ_TEST_ENGINES/3.54.1.so
  # A library that passes for a build with SQLITE_UNTESTABLE, and leaves all else to a real one.
  clang -shared -fPIC -o untestable.so -Wl,--no-as-needed "$newest" -x c - <<'END'
#include <string.h>
int sqlite3_compileoption_used(const char *name) { return strcmp(name, "UNTESTABLE") == 0; }
END
  echo 'CREATE TABLE t(a, b); CREATE INDEX i ON t(a); INSERT INTO t VALUES (1, 2), (3, 4);
    SELECT b FROM t WHERE a = 1;' >script.sql
  expect_status 0 "$PLANFUZZ" check --sqlite ./untestable.so script.sql
  expect_output 'leaving out plan .no-switches, one-switch.: this engine has no optimisation switches'
  expect_status 0 "$PLANFUZZ" check --sqlite ./untestable.so --oracle norec script.sql
  if grep 'leaving out' "$scratch/output"; then die 'something was left out'; fi
  expect_status 0 "$PLANFUZZ" check --sqlite "$newest" script.sql
  if grep 'leaving out' "$scratch/output"; then die 'something was left out'; fi
}

run_tests
