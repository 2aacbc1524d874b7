#!/bin/bash
# A maintainer brings Tcl tests, and commits a finding's regression.test.
# shellcheck disable=SC2317,SC2016 # run_tests calls the functions, and Tcl has its own dollars.
source tests/e2e/lib.sh
use_quick_engines

check() { "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.54.1.so" "$@"; }

write_tcl_test() {
  cat >shelf.test <<'END'
# A test.
set testdir [file dirname $argv0]
source $testdir/tester.tcl
ifcapable !fts5 { finish_test; return }

do_execsql_test 1.0 {
  CREATE TABLE t(a UNIQUE, b);
  INSERT INTO t VALUES (1, 'two words'), (2.5, NULL);
} {}
do_execsql_test 1.1 { SELECT * FROM t ORDER BY a } {1 {two words} 2.5 {}}
do_catchsql_test 1.2 { INSERT INTO t VALUES (1, 1); DELETE FROM t } {1 {UNIQUE constraint failed: t.a}}
do_test 1.3 {
  execsql { SELECT count(*) FROM t -- to the brace }
} 2
foreach n {7 8} { execsql { INSERT INTO t VALUES ($n, 0) } }
do_execsql_test 1.4 { SELECT count(*) FROM t } 4

reset_db
db null -
do_execsql_test 2.0 {
  CREATE TABLE t(c); INSERT INTO t VALUES (NULL);
  SELECT c FROM t
} -
do_execsql_test 2.1 { SELECT only_in_testfixture(c) FROM t } 1
finish_test
END
}

test_the_blocks_of_a_tcl_test_are_checked() {
  write_tcl_test
  expect_status 0 check shelf.test
  expect_output '^shelf.test:10: SELECT: as expected; agree: '
  expect_output '^shelf.test:13: SELECT: as expected'
  # Tcl is not run, so after the loop the test's own result no longer applies.
  expect_output '^shelf.test:16: SELECT: agree: '
  expect_output '^shelf.test:22: SELECT: as expected'
  sed 's/$/\r/; 1s/^/\xef\xbb\xbf/' shelf.test >windows.test
  expect_status 0 check .
  expect_last_line '^2 passed'
  # A setting of the engine's that only testfixture can make outlives reset_db.
  sed '1s/.*/set sqlite_current_time 1/; s/^} -$/} other/' shelf.test >tuned.tcl
  expect_status 0 check tuned.tcl
  for edit in 's/{1 {two words}/{1.0 {two words}/' 's/^} 2$/} 3/' 's/^} -$/} {{}}/'; do
    sed "$edit" shelf.test >wrong.test
    expect_status 1 check wrong.test
    expect_output ': expectation: the values are not as the test lists them'
  done
}

test_a_bug_in_a_tcl_test_is_found_and_titled() {
  write_open_bug
  printf 'set testdir .\nexecsql {CREATE TABLE t(z)}\nreset_db\nexecsql {\n%s\n}\n' "$(<open.sql)" >bug.test
  expect_status 1 "$PLANFUZZ" reduce bug.test --sqlite 3.54.1 --out out
  expect_output "^Wrong value with a partial index and a column's affinity. Turning off .* cures it.$"
}

# reduce_into FOLDER OPTION...: each of some bugs of old releases, where the engine has it.
reduce_into() {
  local script
  for script in "${scripts[@]}"; do
    # A tree holds no comments, so a bug that needs one cannot be reduced.
    [[ $script != *-comment-* ]] || continue
    if [[ $("$PLANFUZZ" check "$script" "${@:2}" 2>&1) == *': wrong-result: '* ]]; then
      expect_status 1 "$PLANFUZZ" reduce "$script" --sanitizer none --out "$@"
    fi
  done
}

test_regression_tests_tell_the_truth_under_testfixture() {
  "$root/scripts/debian_source.sh" sqlite3 checkout >/dev/null 2>&1
  local engines=$PLANFUZZ_TEST_ENGINES scripts=() script debian
  debian=$("$home/engine.sh" '' plain:library)
  for script in "$root"/tests/sql/wrong/*.sql; do
    if check "$script" --sqlite "$debian" >/dev/null 2>&1; then scripts+=("$script"); fi
  done
  reduce_into fixed --sqlite "$engines/3.28.0.so"
  reduce_into fixed-with-base --sqlite "$engines/3.28.0.so" --base "$debian"
  expect_status 0 "$root/scripts/testfixture.sh" checkout fixed*/findings/*/regression.test
  grep -qE '^\} \{[^}]*\}$' fixed-with-base/findings/*/regression.test || die "no literal rows"

  scripts=("$root"/tests/sql/wrong/*.sql "$root"/known/[a-f]*.sql)
  reduce_into open --sqlite "$debian"
  reduce_into open-with-base --sqlite "$debian" --base "$engines/3.54.1.so"
  expect_status 1 "$root/scripts/testfixture.sh" checkout open*/findings/*/regression.test
  ! grep -E ': passes$|while executing' "$scratch/output" || die "a test does not show its bug"
}

run_tests
