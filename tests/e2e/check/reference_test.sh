#!/bin/bash
# All that a statement does is compared with the base, and two legal ways do not end that.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh
use_quick_engines

newest=$PLANFUZZ_TEST_ENGINES/3.54.1.so
mutants=$root/tests/mutants/errors
engine=$(release_source 3.54.1)
for script in "$mutants"/*.sql; do
  "$root/tests/apply_mutant.sh" "$script" "$engine" "mutant-${script##*/}"
  engine=mutant-${script##*/}
done
# It also scans backwards, which is harmless.
sed -i 's/^ *| SQLITE_CacheSpill$/& | SQLITE_ReverseOrder/' "$engine/sqlite3.c"
mutant=$("$home/engine.sh" "$engine" plain:library)

# compares STATUS ENGINE BASE LINE...
compares() {
  printf '%s\n' "${@:4}" >script.sql
  expect_status "$1" "$PLANFUZZ" check --oracle reference --sqlite "$2" --base "$3" script.sql
}

# These two write 0.1 + 0.2 differently as text, and draw other random numbers.
upgrades() { compares "$1" "$newest" "$PLANFUZZ_TEST_ENGINES/3.41.1.so" "${@:2}"; }
changes() { compares "$1" "$mutant" "$newest" "${@:2}"; }

three='CREATE TABLE t(a INT); INSERT INTO t VALUES (1), (2), (3);'

test_a_new_error_is_a_finding() {
  local sql
  for sql in 'SELECT sum(a) FROM t;' 'UPDATE t SET a = (SELECT sum(a) FROM t);'; do
    changes 1 "$three" "$sql"
    expect_output 'the base runs still succeeds'
  done
}

test_a_lack_of_memory_that_nothing_refused_is_a_finding() {
  local script=$mutants/automatic-index-of-negative-size.sql
  expect_status 1 "$PLANFUZZ" check --sqlite "$mutant" "$script"
  expect_output 'out of memory'
  expect_status 0 "$PLANFUZZ" check --sqlite "$newest" "$script"
}

# The newer release leaves the subquery until last.
test_an_error_that_some_order_raises_is_none() {
  upgrades 0 'CREATE TABLE t(a); INSERT INTO t VALUES (-9223372036854775807 - 1); SELECT a FROM t;' \
    "SELECT a FROM t WHERE (SELECT 1) OR abs(a);"
  expect_output 'failed: integer overflow; inconclusive: reference'
}

test_a_statement_that_never_ends_is_a_timeout() {
  local set_up
  set_up=$(grep -v '^SELECT' "$mutants/skip-scan-never-ends.sql")
  printf '%s\n' "$set_up" 'DELETE FROM t WHERE b = 7;' >write.sql
  expect_status 1 "$PLANFUZZ" check --oracle error --sqlite "$mutant" \
    "$mutants/skip-scan-never-ends.sql"
  expect_output 'timeout: .*the model finishes at once'
  expect_status 1 "$PLANFUZZ" check --oracle reference --sqlite "$mutant" --base "$newest" write.sql
  expect_output 'timeout: .*the reference build finishes at once'
}

test_returning_pragmas_and_functions_are_compared() {
  upgrades 1 'CREATE TABLE p(w REAL);' 'INSERT INTO p VALUES (0.1 + 0.2) RETURNING CAST(w AS TEXT);'
  upgrades 0 'CREATE TABLE p(w REAL);' 'INSERT INTO p VALUES (1) RETURNING random();' 'SELECT w FROM p;'
  upgrades 3 'PRAGMA function_list;'
  upgrades 3 "$three" 'SELECT name FROM pragma_function_list;'
  changes 1 "$(cat "$mutants/table-info-misses-not-null.sql")"
  changes 1 'CREATE TABLE t(a NOT NULL);' "SELECT * FROM pragma_table_info('t');"
}

test_matchinfo_is_compared() {
  printf '%s\n' "CREATE VIRTUAL TABLE wide USING fts4($(seq -s, -f 'c%g' 0 32));" \
    "INSERT INTO wide(c31) VALUES ('owl');" \
    "SELECT hex(matchinfo(wide, 'b')) FROM wide WHERE wide MATCH 'owl';" >script.sql
  expect_status 1 "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.52.0.so" \
    --reference "$newest" script.sql
}

test_a_write_that_goes_two_ways_does_not_end_the_comparison() {
  local set_up write='INSERT INTO s(k, w) VALUES (hex(randomblob(8)), 0.1 + 0.2);'
  while read -r set_up; do
    upgrades 0 "$set_up" "$write" 'SELECT k, w FROM s;'
    expect_output 'script.sql:3: SELECT: agree: reference'
    upgrades 1 "$set_up" "$write" 'SELECT CAST(w AS TEXT) FROM s;'
  done <<'END'
CREATE TABLE s(k PRIMARY KEY, w REAL);
CREATE TABLE s(k PRIMARY KEY, g AS (lower(k)), w) WITHOUT ROWID; BEGIN;
CREATE TABLE s(id INTEGER PRIMARY KEY AUTOINCREMENT, k, w); CREATE TABLE log(k); CREATE TRIGGER g AFTER INSERT ON s BEGIN INSERT INTO log VALUES (new.k); END;
PRAGMA foreign_keys = 1; CREATE TABLE s(k, w, n UNIQUE); CREATE TABLE c(n REFERENCES s(n) ON DELETE CASCADE);
CREATE VIRTUAL TABLE s USING fts5(k, w);
END
}

test_rowids_after_the_largest_are_random() {
  local full='CREATE TABLE t(id INTEGER PRIMARY KEY, w); INSERT INTO t VALUES (9223372036854775807, 1);'
  upgrades 0 "$full" 'INSERT INTO t(w) VALUES (2) RETURNING id;' 'SELECT id FROM t;'
  upgrades 1 "$full" 'INSERT INTO t(w) VALUES (CAST(0.1 + 0.2 AS TEXT));'
}

test_a_trigger_may_stop_a_write_on_one_build_only() {
  changes 0 'CREATE TABLE t(a); INSERT INTO t VALUES (1), (3); SELECT a FROM t;' \
    "CREATE TRIGGER g BEFORE INSERT ON t WHEN (SELECT a FROM t) < 2 BEGIN SELECT RAISE(ABORT, 'no'); END;" \
    'INSERT INTO t VALUES (5);' 'SELECT a FROM t;'
  expect_output 'script.sql:3: .*inconclusive: reference'
  expect_output 'script.sql:4: SELECT: agree: reference'
}

test_what_only_one_build_can_define_is_left_out() {
  local old=$PLANFUZZ_TEST_ENGINES/3.36.0.so
  local lines=('CREATE TABLE s(n INT) STRICT; CREATE TABLE p(w); INSERT INTO s VALUES (1);'
    'INSERT INTO p SELECT n FROM s; SELECT w FROM p;')
  compares 0 "$newest" "$old" "${lines[@]}"
  expect_output 'script.sql:2: SELECT: agree: reference'
  compares 1 "$newest" "$old" "${lines[@]}" 'SELECT CAST(0.1 + 0.2 AS TEXT);'
}

test_a_rationed_write_is_compared_at_the_end() {
  local lines=("CREATE TABLE e(id INTEGER PRIMARY KEY, kind TEXT);
    INSERT INTO e SELECT value, 'k' FROM generate_series(1, 5000); SELECT count(*) FROM e;")
  mapfile -t -O1 lines < <(seq -f "UPDATE e SET kind = 'z' WHERE id = %g;" 60)
  upgrades 0 "${lines[@]}" 'UPDATE e SET kind = random() WHERE id = 1;' 'SELECT kind FROM e WHERE id = 1;'
  expect_output 'rationed'
  upgrades 1 "${lines[@]}" 'UPDATE e SET kind = CAST(0.1 + 0.2 AS TEXT) WHERE id = 1;' 'SELECT 1;'
  expect_output '\(reference, tables\)'
}

# To learn of an unknown table must not take a lock that keeps the other connection from committing.
test_an_engine_does_not_differ_from_itself() {
  expect_status 0 "$PLANFUZZ" check --sqlite "$newest" --base "$newest" \
    "$root/tests/formats/query-of-unknown-table.pb"
  ! grep -q locked "$scratch/output" || die "planfuzz has taken a lock of its own"
}

test_a_check_leaves_no_lock_on_an_attached_database() {
  printf '%s\n' "CREATE TABLE t(a NOT NULL); ATTACH 'b.db' AS other; CREATE TABLE other.u(b); BEGIN;" \
    'INSERT INTO t VALUES (1);' '-- expect: no rows' 'DETACH other;' 'SELECT a FROM t;' >script.sql
  expect_status 0 "$PLANFUZZ" check --sqlite "$newest" script.sql
}

run_tests
