#!/bin/bash
# Several connections share a file, and no check changes who waits for whom or who sees what.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh

check() { "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.54.1.so" "$@"; }

# set_up MODE: leaves connection 0 in use, and 1 open.
set_up() {
  printf '%s\n' '.open data.db' "PRAGMA journal_mode = $1;" 'CREATE TABLE t(a);' \
    'INSERT INTO t VALUES (1);' '.connection 1' '.open data.db' '.connection 0'
}

expect_model_agrees_on_each_query() {
  expect_status 0 check --json "$1"
  expect_json "$scratch/output" '[.files[0].runs[0].statements[] | select(.verb == "SELECT")
    | any(.checks[]; .oracle == "model" and .verdict == "agree")] | length > 0 and all'
}

test_a_reader_keeps_its_snapshot_in_wal_mode() {
  { set_up wal && cat; } >snapshot.sql <<'END'
BEGIN;
-- expect: 1
SELECT a FROM t;
.connection 1
UPDATE t SET a = 2;
ALTER TABLE t ADD COLUMN b;
.connection 0
-- expect: 1
SELECT * FROM t;
-- expect-error: database is locked
DELETE FROM t;
COMMIT;
-- expect: 2, NULL
SELECT * FROM t;
END
  expect_model_agrees_on_each_query snapshot.sql
}

test_a_commit_that_logs_nothing_leaves_a_snapshot_fit_to_write() {
  { set_up wal && cat; } >unchanged.sql <<'END'
BEGIN;
SELECT a FROM t;
.connection 1
UPDATE t SET a = 1;
.open other.db
PRAGMA journal_mode = wal;
CREATE TABLE u(b);
.connection 0
INSERT INTO t VALUES (2);
COMMIT;
-- expect: (1), (2)
SELECT a FROM t;
END
  expect_model_agrees_on_each_query unchanged.sql
}

test_nobody_sees_what_is_not_committed() {
  { set_up delete && cat; } >uncommitted.sql <<'END'
BEGIN;
INSERT INTO t VALUES (2);
.connection 1
BEGIN;
-- expect: 1
SELECT a FROM t;
-- expect-error: database is locked
INSERT INTO t VALUES (3);
.connection 0
-- expect-error: database is locked
COMMIT;
.connection close 1
COMMIT;
.connection 2
.open data.db
-- expect: (1), (2)
SELECT a FROM t;
END
  expect_model_agrees_on_each_query uncommitted.sql
}

test_a_check_takes_no_lock_that_the_script_would_not() {
  cat >locks.sql <<'END'
.open data.db
CREATE TABLE t(a);
CREATE TEMP TABLE own(b);
BEGIN DEFERRED TRANSACTION;
SAVEPOINT s;
ROLLBACK TO s;
.connection 1
.open data.db
INSERT INTO t VALUES (1);
.connection 0
-- expect: 1, 0
SELECT a, (SELECT count(*) FROM own) FROM t;
.connection 1
BEGIN;
INSERT INTO t VALUES (2);
END
  expect_model_agrees_on_each_query locks.sql
}

test_a_lock_that_a_script_asks_for_is_no_bug() {
  { set_up delete && cat; } >exclusive.sql <<'END'
BEGIN EXCLUSIVE;
.connection 1
-- expect-error: database is locked
SELECT a FROM t;
.connection 0
PRAGMA locking_mode = EXCLUSIVE;
COMMIT;
SELECT a FROM t;
.connection 1
-- expect-error: database is locked
SELECT a FROM t;
END
  expect_status 0 check exclusive.sql
}

# The R-tree wrongly keeps its lock, but the INSERT that meets it breaks a rule.
test_no_report_says_that_a_locked_statement_should_break_a_rule() {
  cat >doomed.sql <<'END'
.open data.db
CREATE TABLE t(a CHECK (a > 0));
CREATE VIRTUAL TABLE r USING rtree(id, low, high);
INSERT INTO r VALUES (1, 0, 0);
-- expect-error: constraint failed
UPDATE r SET id = 1, low = 1;
.connection 1
.open data.db
-- expect-error: constraint failed
INSERT OR FAIL INTO t VALUES (1), (0);
END
  expect_status 0 check doomed.sql
}

test_a_connection_that_the_shell_lacks_is_refused() {
  printf '%s\n' '.connection 5' 'SELECT 1;' >many.sql
  expect_status 2 check many.sql
  expect_output '^many.sql:1:1: .*\.connection'
}

run_tests
