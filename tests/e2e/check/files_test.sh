#!/bin/bash
# Scripts open and attach files on a disk in memory, and what they stored must come back.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh

check() { "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.54.1.so" "$@"; }

test_a_file_keeps_what_was_committed() {
  local mode
  for mode in delete truncate persist memory wal; do
    cat >"$mode.sql" <<END
.open "my data.db"
PRAGMA journal_mode = $mode;
CREATE TABLE t(a);
INSERT INTO t VALUES (1);
BEGIN;
INSERT INTO t VALUES (2);
.open other.db
-- expect-error: no such table
SELECT a FROM t;
ATTACH 'my data.db' AS first;
INSERT INTO first.t VALUES (3);
.open 'my data.db'
-- expect: (1), (3)
SELECT a FROM t;
END
    expect_status 0 check "$mode.sql"
  done
  [[ -z $(find . -name '*.db*') ]] || die "a script wrote a real file"
}

test_a_real_file_is_not_taken_for_an_empty_one() {
  sqlite3 real.db 'CREATE TABLE t(a)'
  cp real.db before
  printf '%s\n' '.open real.db' 'CREATE TABLE IF NOT EXISTS t(a);' 'SELECT a FROM t;' >open.sql
  expect_status 2 check open.sql
  expect_output '^open.sql:1:1: .*a file of that name exists.*--db'
  cmp real.db before
}

test_a_file_that_is_attached_twice_locks_itself() {
  cat >twice.sql <<'END'
ATTACH 'one.db' AS a;
CREATE TABLE a.t(x);
ATTACH 'one.db' AS b;
BEGIN;
INSERT INTO a.t VALUES (1);
-- expect: 0
SELECT count(*) FROM b.t;
-- expect-error: database is locked
INSERT INTO b.t VALUES (2);
END
  expect_status 0 check twice.sql
}

test_each_schema_has_its_own_names() {
  cat >shadow.sql <<'END'
ATTACH '' AS aux;
CREATE TABLE aux.t(a);
INSERT INTO t VALUES ('aux');
CREATE TABLE t(b);
INSERT INTO t VALUES ('main');
CREATE TEMP TABLE t(c);
INSERT INTO t VALUES ('temp');
-- expect: 'temp', 'main', 'aux'
SELECT x.c, y.b, z.a FROM t AS x, main.t AS y, aux.t AS z;
END
  check --oracle model --json shadow.sql >report.json
  expect_json report.json '[.files[0].runs[0].statements[] | select(.verb | IN("INSERT", "SELECT"))
    | .checks == [{oracle: "model", verdict: "agree", count: 1}]] == [true, true, true, true]'
}

# One engine has all of them but the one in savepoints, which the checks of any write would meet.
test_faults_in_what_is_stored_are_seen() {
  local script engine nested=$root/tests/mutants/state/release-discards-outer-savepoints-pages.sql
  engine=$(release_source 3.54.1)
  "$root/tests/apply_mutant.sh" "$nested" "$engine" nested
  expect_status 1 "$PLANFUZZ" check --sqlite nested "$nested"
  for script in "$root"/tests/mutants/state/[!r]*.sql; do
    "$root/tests/apply_mutant.sh" "$script" "$engine" "mutant-${script##*/}"
    engine=mutant-${script##*/}
  done
  expect_status 0 check "$root/tests/mutants/state"
  for script in "$root"/tests/mutants/state/[!r]*.sql; do
    expect_status 1 "$PLANFUZZ" check --sqlite "$engine" "$script"
  done
}

test_the_rules_of_internal_tables_end_where_a_script_forges_one() {
  cat >forged.sql <<'END'
CREATE TABLE old(a);
PRAGMA writable_schema = ON;
CREATE TABLE sqlite_sequence(name);
PRAGMA writable_schema = OFF;
INSERT INTO sqlite_sequence VALUES ('old');
ALTER TABLE old RENAME TO new;
-- expect: 'new'
SELECT name FROM sqlite_sequence;
-- expect-error: non-text filename
VACUUM INTO NULL;
END
  expect_status 0 check forged.sql
}

run_tests
