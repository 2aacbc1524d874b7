#!/bin/bash
# The commands on an engine behind a driver: SQLite itself, and libraries with planted bugs.
# shellcheck source=tests/e2e/pipe/lib.sh
source tests/e2e/pipe/lib.sh

# Only a script that opens a file, or needs what planfuzz adds to SQLite, may be refused.
test_sqlite_passes_what_it_passes_in_process() {
  expect_status 2 "$PLANFUZZ" check --driver 3.54.1 --json "$root"/tests/sql/{sound,legal}
  sed -n '/^{/,/^}/p' "$scratch/output" >report.json
  expect_json report.json '.engine_kind == "pipe" and .passed > 100'
  # One script has only statements that fail, in-process too.
  expect_json report.json '.no_verdict == 1'
  expect_json report.json 'all(.files[]; .result != "failed")'
  expect_json report.json '[.. | select(.kind? == "bad-input") | .message] | all(test("gets no files"))'
}

test_sqlite_fails_what_it_fails_in_process() {
  write_bug
  expect_status 1 "$PLANFUZZ" check --engine pipe:3.28.0 bug.sql
}

test_the_bugs_of_the_reference_are_not_the_engines() {
  write_bug
  expect_status 0 "$PLANFUZZ" check --driver 3.54.1 --reference sqlite:3.28.0 bug.sql
  expect_status 1 "$PLANFUZZ" check --driver 3.28.0 --reference sqlite:3.54.1 --oracle reference bug.sql
}

test_checks_leave_no_trace_in_the_counters_and_the_clock_may_run() {
  cat >counters.sql <<'SQL'
CREATE TABLE t(a, seen DEFAULT CURRENT_TIMESTAMP);
CREATE INDEX i ON t(a);
INSERT INTO t(rowid, a) VALUES (40, 1), (30, 2), (20, 3);
DELETE FROM t WHERE a = 3;
SELECT a, count(*) FROM t WHERE a > 0 GROUP BY a;
-- expect: 1, 4, 20
SELECT changes(), total_changes(), last_insert_rowid();
SELECT a, julianday('now'), date(), CURRENT_TIME FROM t WHERE a > 0;
SQL
  expect_status 0 "$PLANFUZZ" check --driver 3.54.1 counters.sql
}

test_no_real_file_is_opened() {
  local sql
  for sql in "ATTACH 'made.db' AS m;" "ATTACH 'made' || '.db' AS m;" "VACUUM INTO 'made.db';" \
    ".open made.db"; do
    printf 'CREATE TABLE t(a);\n%s\n' "$sql" >file.sql
    expect_status 2 "$PLANFUZZ" check --driver 3.54.1 file.sql
    expect_output 'file.sql:2:1: .*gets no files'
    [[ ! -e made.db ]] || die "this has made a file: $sql"
  done
}

test_a_library_with_only_the_core_gets_the_driver_and_its_bug_is_found() {
  core_library left-join
  expect_status 1 fuzz --sqlite left-join.so --runs 30 --fail-fast
  expect_output 'tested through a driver'
  expect_output 'generated afresh'
  expect_json out/summary.json '.engine_kind == "pipe" and .edges_total == 0'
  local entries=(out/findings/*/finding.json)
  expect_json "${entries[0]}" '.engine_kind == "pipe" and .setup_statements <= 3 and
    (.sql | test("LEFT JOIN"))'
  expect_entries_fail out --sqlite left-join.so
  expect_status 1 fuzz --sqlite left-join.so --time 0
  core_library sound
  expect_status 0 fuzz --sqlite sound.so --runs 1
  expect_json "${entries[0]}" .gone
  expect_status 0 "$PLANFUZZ" report out
  grep -q 'engine sound 3.54.1' out/report.html || die "the report does not name the engine"
}

# The table is too large for the model, so the arbiter probes whether the LIMIT leaves a choice.
test_a_bug_does_not_excuse_itself() {
  core_library limit
  cat >limit.sql <<'SQL'
CREATE TABLE t(a);
INSERT INTO t WITH c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c WHERE x < 1500) SELECT x FROM c;
SELECT t.a FROM t, t AS u WHERE t.a = u.a AND t.a < 3 LIMIT 5;
SQL
  expect_status 1 "$PLANFUZZ" check --driver limit.so --oracle reference limit.sql
}

test_a_panic_is_reduced_and_survived() {
  core_library common-panic
  expect_status 1 fuzz --driver common-panic.so --runs 6 --oracle error
  local entries=(out/findings/*/finding.json)
  ((${#entries[@]} == 1)) || die "one panic has ${#entries[@]} entries"
  expect_json "${entries[0]}" '.kind == "crash" and .hits > 1 and .setup_statements <= 1 and
    (.title | startswith("panic at core/plan.rs:12: ")) and (.explanation | test("panicked"))'
  expect_json out/summary.json '.cases == 6'
  expect_entries_fail out --driver common-panic.so
}

test_reduce_takes_a_crash() {
  write_trigger
  core_library nonsense
  expect_status 1 "$PLANFUZZ" reduce --driver nonsense.so trigger.sql --out out
  expect_json out/findings/*/finding.json '.kind == "crash" and .setup_statements <= 1 and
    (.sql | test("424242") and (test("INSERT|ORDER|bystander") | not))'
}

test_a_panic_that_has_only_moved_is_inherited() {
  core_library common-panic
  core_library moved-panic
  core_library sound
  echo 'SELECT 1 GROUP BY 1; SELECT 2;' >group.sql
  expect_status 0 "$PLANFUZZ" check --driver moved-panic.so --base common-panic.so group.sql
  expect_status 1 "$PLANFUZZ" check --driver moved-panic.so --base pipe:sound.so group.sql
}

test_a_missing_feature_is_a_finding_only_if_the_base_had_it() {
  core_library unsupported
  core_library sound
  expect_status 0 fuzz --driver unsupported.so --runs 15 --oracle norec,reference
  expect_json out/summary.json '.lacked_features | index("join LEFT")'
  expect_json out/summary.json '.statements_ok > 0.9 * .statements'
  grep -q '<li>join LEFT' out/report.html || die "the report does not list it"
  rm -r out
  expect_status 1 fuzz --driver unsupported.so --base sound.so --runs 15 --fail-fast
  expect_output 'LEFT JOIN is not yet supported'
}

test_a_script_can_name_its_engines() {
  printf -- '-- engine: pipe\nSELECT 1;\n' >piped.sql
  printf -- '-- Engine: InnoDB\nSELECT 1;\n' >prose.sql
  expect_status 0 "$PLANFUZZ" check --engine sqlite:3.54.1 piped.sql prose.sql
  expect_output '^SKIP piped.sql: it is only for --engine pipe'
  expect_output '^PASS prose.sql'
  expect_status 0 "$PLANFUZZ" check --driver 3.54.1 piped.sql
  expect_output '^PASS piped.sql'
}

test_what_cannot_work_says_so() {
  write_trigger
  local arguments message
  while IFS='|' read -r arguments message; do
    # shellcheck disable=SC2086 # They are several words.
    expect_status 2 "$PLANFUZZ" $arguments
    expect_output "$message"
  done <<'CASES'
check trigger.sql --engine oracle|KIND is one of sqlite, pipe
check trigger.sql --engine pipe|name the driver's command
check trigger.sql --sqlite 3.54.1 --driver x|not both
check trigger.sql --driver x --base sqlite:3.54.1|of the same kind
check trigger.sql --driver x --db trigger.sql|--db cannot work through a driver
check trigger.sql --driver x --load trigger.sql|--load cannot work through a driver
run --driver x --sanitizer address|cannot work through a driver
target --driver 3.54.1 --out target|cannot work through a driver
bisect trigger.sql --engine pipe:x|only over the pinned releases
driver|name a driver
CASES
}

run_tests
