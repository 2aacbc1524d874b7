#!/bin/bash
# No value of a user's database or dump outlasts a run, but in a finding that says so.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh
use_quick_engines
plant_faults

marks='HUSHED|4855534845|98765|54321'
fuzz() { "$PLANFUZZ" run --sanitizer none --cold --jobs 1 --seed 1 --out out "$@"; }

make_database() {
  sqlite3 app.db <<'END'
CREATE TABLE account(id INTEGER PRIMARY KEY, email TEXT UNIQUE CHECK (email LIKE '%@%'),
  hash BLOB, pin INT CHECK (pin > 1000), owed REAL);
INSERT INTO account SELECT value, 'HUSHED' || value || '@HUSHED.org', CAST('HUSHED' || value AS BLOB),
  9876500 + value, 54321.25 + value FROM generate_series(1, 300);
END
  cat >log.sql <<'END'
SELECT pin FROM account WHERE email = 'HUSHED200@HUSHED.org';
SELECT count(*) FROM account WHERE email = ? AND owed > ?;
UPDATE account SET email = 'HUSHED@new.org' WHERE pin = 9876507;
END
  mkdir temporary
  export TMPDIR=$PWD/temporary
}

# expect_no_values GREP-OPTION...: in text, or in the integers of a saved case.
expect_no_values() {
  local file
  ! grep -rlaE "$marks" out "$@" || die "those files hold values"
  for file in out/corpus/*; do "$PLANFUZZ" show "$file" 2>/dev/null || true; done >shown
  ! grep -aE "$marks" shown || die "the corpus holds values"
  [[ -z $(ls temporary) ]] || die "a private folder is left"
}

test_a_database_and_its_log_are_fuzzed_with_stand_ins() {
  make_database
  expect_status 0 fuzz --sqlite "$scratch/planted" --base 3.54.1 --db app.db --from log.sql --runs 60
  expect_no_values
  grep -q "INTO account VALUES (1, 'AAAAAA1@AAAAAA.aaa'" shown || die "the corpus lacks the stand-ins"
  expect_json out/summary.json '.change == null'
}

test_so_is_a_dump() {
  make_database
  sqlite3 app.db .dump | cat - log.sql >dump.sql
  expect_status 0 fuzz --sqlite 3.54.1 --from dump.sql --runs 30 --oracle error
  expect_no_values
}

test_a_bug_that_needs_the_schema_is_found_and_comes_first() {
  make_database
  PLANTED_FAULT=account expect_status 1 fuzz --sqlite "$scratch/planted" --base 3.54.1 --db app.db \
    --runs 40
  expect_no_values
  jq -s . out/findings/*/finding.json >entries
  expect_json entries 'any(.users_tables and (.sql | test("CREATE TABLE account")))'
}

test_a_finding_gets_stand_ins_unless_it_needs_the_values() {
  make_database
  sqlite3 app.db "CREATE TABLE t(a); INSERT INTO t VALUES ('HUSHED'), (424242);"
  echo "SELECT * FROM t LEFT JOIN account ON email = 'HUSHED1@HUSHED.org';" >join.sql
  PLANTED_FAULT=left-join expect_status 1 fuzz --sqlite "$scratch/planted" --db app.db \
    --from join.sql --time 0
  expect_no_values
  rm -r out
  printf '%s\n' "SELECT a FROM t WHERE a = 'HUSHED 424242';" "-- expect: 'other'" \
    'SELECT email FROM account WHERE id = 1;' >real.sql
  for _ in first second; do
    PLANTED_FAULT=hushed expect_status 1 fuzz --sqlite "$scratch/planted" --db app.db \
      --from real.sql --time 0
    expect_output 'This finding holds values of your data'
    expect_no_values --exclude-dir=findings
    jq -s . out/findings/*/finding.json >entries
    expect_json entries 'length == 2 and all(.private)'
  done
}

test_the_private_copy_goes_with_the_process() {
  make_database
  local name command=("$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.54.1.so" --db app.db)
  is_empty() { [[ -z $(ls temporary) ]]; }
  mkfifo stalled.sql
  for name in INT TERM HUP KILL; do
    env --default-signal "${command[@]}" stalled.sql >/dev/null &
    exec 3>stalled.sql
    [[ -s $(echo temporary/*/*/database) ]] || die "there is no copy"
    kill -"$name" $!
    wait $! || true
    exec 3>&-
    [[ $name != KILL ]] || wait_until is_empty
    is_empty || die "the copy outlives SIG$name"
  done
  { env --default-signal "${command[@]}" log.sql || true; } | true
  is_empty || die "the copy outlives a closed pipe"
}

run_tests
