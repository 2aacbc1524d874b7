#!/bin/bash
# An application's developer brings a database, queries with parameters, and an upgrade.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh
use_quick_engines

engines=$PLANFUZZ_TEST_ENGINES
check() { "$PLANFUZZ" check --sqlite "$engines/3.54.1.so" "$@"; }

# The last row is only in the WAL.
make_database() {
  sqlite3 live.db >/dev/null <<'END'
PRAGMA journal_mode = WAL;
CREATE TABLE task(id INTEGER PRIMARY KEY, name TEXT, state INT, cost REAL, tag BLOB);
CREATE INDEX by_state ON task(state);
CREATE VIRTUAL TABLE notes USING fts5(body);
INSERT INTO notes VALUES ('buy jam');
INSERT INTO task SELECT value, 'task ' || value, 7 + value % 3, 0.1, x'00ff' FROM generate_series(1, 999);
CREATE TABLE t(b TEXT);
INSERT INTO t VALUES (0);
CREATE INDEX i ON t(1) WHERE b = CAST(0 AS REAL);
PRAGMA wal_checkpoint(TRUNCATE);
INSERT INTO task VALUES (1000, 'last', 42, 2.5, x'01');
.shell mkdir app && cp live.db app/app.db && cp live.db-wal app/app.db-wal
END
}

test_each_script_starts_from_a_copy_with_its_wal() {
  make_database
  cat >a.sql <<'END'
-- expect: 'last'
SELECT name FROM task WHERE state = 42;
DELETE FROM task WHERE state = 42;
-- expect: 'buy jam'
SELECT body FROM notes WHERE notes MATCH 'jam';
END
  cp a.sql b.sql
  sha256sum app/* >before
  mkdir temporary
  TMPDIR=$PWD/temporary expect_status 0 check --db app/app.db a.sql b.sql
  expect_output '^b.sql:2: SELECT: as expected; agree: norec .*twin'
  expect_output '^b.sql:3: DELETE: agree: dml'
  sha256sum app/* | cmp - before
  rmdir temporary
}

test_what_is_no_sound_database_is_refused() {
  echo 'SELECT 1 WHERE 1;' >query.sql
  expect_status 2 check --db missing.db query.sql
  expect_output 'cannot read missing.db'
  seq 1000 >text.db
  expect_status 2 check --db text.db query.sql
  expect_output 'not a database'
  sqlite3 bad.db 'CREATE TABLE t(a CHECK (a)); PRAGMA ignore_check_constraints = 1; INSERT INTO t VALUES (0)'
  expect_status 2 check --db bad.db query.sql
  expect_output 'finds fault with the database .*CHECK constraint'
}

test_a_finding_on_a_database_stands_by_itself() {
  make_database
  echo 'SELECT b FROM t WHERE b = CAST(0 AS REAL);' >query.sql
  expect_status 1 "$PLANFUZZ" reduce query.sql --db app/app.db --sqlite 3.54.1 --out out
  expect_json out/findings/*/finding.json '.setup_statements == 3'
  expect_entries_fail out --sqlite 3.54.1
}

test_the_fuzzer_uses_a_database_and_a_large_script() {
  make_database
  sqlite3 live.db '.dump task' >dump.sql
  local fuzz=("$PLANFUZZ" run --sqlite 3.54.1 --sanitizer none --jobs 1 --seed 1 --runs 100 --cold --oracle error
    --known "$root/known/fts5-undone-create-breaks-commit.sql" --known "$root/known/fts5-undone-create-breaks-commit")
  PLANFUZZ_TRACE=of-database expect_status 0 "${fuzz[@]}" --db app/app.db --out one
  PLANFUZZ_TRACE=of-script expect_status 0 "${fuzz[@]}" --from dump.sql --out two
  for trace in of-database of-script; do
    tr '\0' '\n' <"$trace" >lines
    grep -aqE "^SELECT .*FROM task.*'[a-z]{4} [1-6]'" lines || die "$trace: no query has the table's values"
    ! grep -aqE "'[a-z]{4} [1-9]00'" lines || die "$trace: it took more than a sample"
  done
}

test_a_log_may_call_what_the_program_registers() {
  cat >log.sql <<'END'
CREATE TABLE sale(day TEXT);
SELECT * FROM sale WHERE month_of(day) = 3;
SELECT count(*) FROM sale;
END
  local fuzz=("$PLANFUZZ" run --sqlite 3.54.1 --sanitizer none --jobs 1 --seed 1 --runs 5 --from log.sql)
  expect_status 2 "${fuzz[@]}"
  expect_output 'no such function: month_of .*--load.*--keep-going'
  expect_status 0 "${fuzz[@]}" --keep-going
  expect_output 'log.sql:2: left out: no such function'
  echo 'CREATE TABLE shelf(title TEXT COLLATE folded);' >collation.sql
  expect_status 2 check collation.sql
  expect_output 'no such collation sequence: folded .*--load.*--keep-going'
  # Only the shell has this collation.
  sqlite3 shelf.db 'CREATE TABLE shelf(title TEXT COLLATE uint)'
  expect_status 0 "${fuzz[@]}" --keep-going --db shelf.db
  expect_output 'shelf of the database is not fuzzed: no such collation sequence: uint .*--load'
}

test_empty_tables_draw_a_notice_and_the_fuzzer_fills_them() {
  cat >empty.sql <<'END'
CREATE TABLE film(id INTEGER PRIMARY KEY, year INT);
CREATE TABLE role(film INT, name TEXT);
SELECT min(name) FROM film JOIN role ON role.film = film.id WHERE year > 1990;
END
  expect_status 0 check empty.sql
  expect_output "no check saw a row.*planfuzz run --from"
  sed '2a INSERT INTO film VALUES (1, 2000); INSERT INTO role VALUES (1, 2);' empty.sql >full.sql
  expect_status 0 check full.sql
  ! grep -q 'no check saw' "$scratch/output" || die "a file with rows has the notice"
  PLANFUZZ_TRACE=trace expect_status 0 "$PLANFUZZ" run --sqlite 3.54.1 --sanitizer none --jobs 1 \
    --seed 1 --runs 30 --cold --oracle error --from empty.sql
  (($(grep -azcE '^INSERT OR \w+ INTO film' trace) > 5)) || die "its tables stay empty"
}

test_a_failure_of_planfuzz_on_one_file_loses_no_other() {
  echo 'CREATE TABLE t(a); INSERT INTO t VALUES (1); SELECT a FROM t;' >good.sql
  mkfifo stalled.sql
  # The first cannot be read, and the process that waits for the second is made to crash.
  "$PLANFUZZ" check --sqlite "$engines/3.54.1.so" --json /proc/self/mem stalled.sql good.sql >report.json &
  local status=0
  exec 3>stalled.sql
  kill -SEGV "$(<"/proc/$!/task/$!/children")"
  wait $! || status=$?
  ((status == 2)) || die "status $status"
  expect_json report.json '[.files[].result] == ["bad-input", "no-verdict", "passed"]
    and (.files[1].message | test("planfuzz itself failed"))'
}

test_parameters_are_set_or_drawn() {
  make_database
  cat >queries.sql <<'END'
.parameter set :cost 2.5
.parameter set @tag x'01'
.param set $name "'last'"
.parameter set ?4 last
-- expect: 1000
SELECT id FROM task WHERE cost = :cost AND tag = @tag AND name = $name AND name = ?;
.parameter unset :cost
.parameter clear
-- expect: 1
SELECT id FROM task WHERE state = :state AND ? = upper(name) AND cost = :cost LIMIT :most OFFSET ?9;
-- expect: 999
SELECT count(*) FROM task WHERE id > ?1;
INSERT INTO task(id, name) VALUES (?, ?);
UPDATE task SET state = ? WHERE (id, tag) = (?, ?);
END
  expect_status 0 check --db app/app.db queries.sql
  expect_output ":6: .*agree: norec .*with :cost = 2.5, @tag = x'01', .name = 'last', \?4 = 'last'$"
  expect_output ":10: .*with :state = 8 \(drawn\), \?2 = 'TASK 1' \(drawn\), :cost = 0.1 \(drawn\)"
  expect_output ':13: INSERT: agree: dml 2, model 1; with \?1 = 1001'
  expect_output ':14: UPDATE: agree: dml 2, model 1'
  echo ".parameter set :a two words" >bad.sql
  expect_status 2 check bad.sql
  expect_output "^bad.sql:1:1: expected '.parameter set NAME VALUE'"
}

test_a_finding_keeps_its_parameters() {
  write_bug
  sed -i "s/mark IS NULL/mark IS :mark AND h > ?/; 1i .parameter set :mark NULL" bug.sql
  expect_status 1 "$PLANFUZZ" reduce bug.sql --sqlite 3.28.0 --out out
  expect_entries_fail out --sqlite 3.28.0
}

test_a_double_quoted_string_draws_a_notice() {
  cat >legacy.sql <<'END'
CREATE TABLE t(a);
INSERT INTO t VALUES ("tea"), ("");
-- expect: 'tea'
SELECT "a" FROM t WHERE a = "tea";
END
  expect_status 0 check legacy.sql
  expect_output '^legacy.sql:4: SELECT: as expected; agree: norec'
  expect_output '^legacy.sql:4:1: notice: no column is called "tea"'
}

test_an_upgrade_lists_what_sql_allows_to_change() {
  make_database
  echo 'SELECT sum(cost) FROM task WHERE id < 11; SELECT count(*) FROM task;' >queries.sql
  expect_status 0 check --db app/app.db --base "$engines/3.41.1.so" queries.sql
  expect_output '^queries.sql:1:1: changed: the answer differs, as SQL may allow \(inexact-sum\)'
  expect_output '^ +0.99999999999999989$'
  expect_output '^ +1.0$'
  expect_last_line '1 changed, 0 slower'
}

# It is compared a slice at a time. The two releases add these reals differently, as they may, and
# only the newer knows the modifier.
test_a_write_is_compared_in_every_part_of_a_large_table() {
  sqlite3 large.db "CREATE TABLE t(id INTEGER PRIMARY KEY, x); CREATE TABLE tenth(r);
    INSERT INTO t SELECT value, 'floor' FROM generate_series(1, 110000);
    INSERT INTO tenth SELECT 0.1 FROM generate_series(1, 10)"
  local id upgrade=(--db large.db --base "$engines/3.41.1.so" --oracle reference)
  for id in 1 50001 110000; do
    echo "UPDATE t SET x = date('2024-01-31', x) WHERE id = $id;" >"$id.sql"
  done
  expect_status 1 check "${upgrade[@]}" 1.sql 50001.sql 110000.sql
  expect_last_line '^0 passed, 3 failed'
  echo 'UPDATE t SET x = (SELECT sum(r) FROM tenth) WHERE id = 60000; SELECT x FROM t WHERE id = 60000;' >sum.sql
  expect_status 0 check "${upgrade[@]}" sum.sql
  expect_output 'WHERE rowid BETWEEN 50001 AND 100000'
  expect_output 'SELECT: agree: reference'
}

# Makes the engine "slow", which never builds an automatic index.
write_slow_engine() {
  mkdir slow
  { echo '#define SQLITE_DEFAULT_AUTOMATIC_INDEX 0' && cat "$(release_source 3.54.1)/sqlite3.c"; } >slow/sqlite3.c
  cat >join.sql <<'END'
CREATE TABLE t(a, b);
WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 200) INSERT INTO t SELECT n, n FROM up;
SELECT count(*) FROM t, t AS u WHERE t.a = u.b AND t.b > 0;
END
}

test_a_slowdown_fails_only_past_the_ratio() {
  write_slow_engine
  local both=(--sqlite slow --base 3.54.1)
  expect_status 0 "$PLANFUZZ" check "${both[@]}" join.sql
  expect_output '^join.sql:3:1: slower: [0-9]{6} steps, where the base takes [0-9]{4}$'
  expect_output 'AUTOMATIC COVERING INDEX'
  expect_status 0 "$PLANFUZZ" check "${both[@]}" --max-slowdown 1000 join.sql
  expect_status 1 "$PLANFUZZ" check "${both[@]}" --max-slowdown 5 join.sql
  expect_output '^join.sql:3:1: slowdown:'
  expect_status 2 check --max-slowdown 5 join.sql

  # The edit is of a default, which only opening a connection reads, so no line of it can be checked.
  local fuzz=("$PLANFUZZ" run "${both[@]}" --sanitizer none --jobs 1 --seed 1 --runs 20 --from join.sql
    --min-checked 0)
  expect_status 0 "${fuzz[@]}" --out out
  expect_output '^Slower than on the base'
  expect_json out/summary.json '.slowdowns > 0 and .findings == 0'
  for entry in out/slowdowns/*; do
    expect_status 1 "$PLANFUZZ" check "${both[@]}" --max-slowdown 3 "$entry/repro.sql"
  done
  expect_status 1 "${fuzz[@]}" --out strict --max-slowdown 5
  expect_entries_fail strict "${both[@]}" --max-slowdown 5
}

test_checks_of_whole_tables_are_rationed() {
  {
    echo 'CREATE TABLE t(id INTEGER PRIMARY KEY, n); INSERT INTO t SELECT value, 0 FROM generate_series(1, 2000);'
    seq -f 'UPDATE t SET n = n + 1 WHERE id = %.0f;' 400
  } >updates.sql
  check --json updates.sql >report.json
  expect_json report.json '.files[0].runs[0].statements | map(.checks != [])
    | (.[1:21] | all) and (.[300:] | any) and (map(select(.)) | length) < 100'
}

run_tests
