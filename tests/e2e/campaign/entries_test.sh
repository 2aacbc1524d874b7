#!/bin/bash
# What an entry shows of an endless statement, of a change beside an old bug, and of a user's file.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh
use_quick_engines

# In this engine a forward skip-scan never moves on, and upper() makes an X of each digit.
mkdir mutant
cp "$(release_source 3.54.1)"/sqlite3*.h mutant
sed 's/(bRev?OP_SeekLT:OP_SeekGT)/(bRev?OP_SeekLT:OP_SeekGE)/
  s/z1\[i\] = (char)sqlite3Toupper(z2\[i\]);/& if( sqlite3Isdigit(z2[i]) ) z1[i] = 88;/' \
  "$(release_source 3.54.1)/sqlite3.c" >mutant/sqlite3.c
change=(--sqlite "$scratch/mutant" --base 3.54.1)

fuzz() { "$PLANFUZZ" run --sanitizer none --cold --jobs 1 --seed 1 --out out "$@"; }

test_an_endless_statement_is_a_timeout() {
  cat >skip.sql <<'END'
CREATE TABLE bystander(a);
CREATE TABLE t(a INT, b INT);
CREATE INDEX i ON t(a, b);
WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n WHERE x < 60) INSERT INTO t SELECT x % 2, x FROM n;
ANALYZE;
SELECT count(*) FROM t WHERE b = 7;
END
  expect_status 1 fuzz "${change[@]}" --from skip.sql --time 0
  expect_json out/findings/*/finding.json '.kind == "timeout" and (.sql | test("bystander") | not)
    and (.title | startswith("Endless statement")) and (.cure | test("SkipScan"))'
  # Without a base, it is the model that finishes at once.
  expect_status 1 "$PLANFUZZ" check --sqlite "$scratch/mutant" skip.sql
  expect_output '^skip.sql:6:1: timeout:'
}

test_an_entry_shows_the_change_and_not_the_old_bug() {
  write_open_bug
  sed -i 's/^SELECT b /SELECT b, upper(b) /' open.sql
  expect_status 1 "$PLANFUZZ" check "${change[@]}" open.sql
  expect_output '\(reference, '
  expect_status 1 fuzz "${change[@]}" --from open.sql --time 0
  expect_json out/findings/*/finding.json '(.sql | test("upper")) and (.sql | test("INDEX") | not)'
  expect_status 0 "$PLANFUZZ" check --sqlite 3.54.1 out/findings/*/repro.sql
}

test_a_file_is_held_to_its_directives_and_records() {
  local file set_up="CREATE TABLE t(b TEXT); INSERT INTO t VALUES ('x');"
  printf '%s\n' "$set_up" "-- expect: 'y'" 'SELECT b FROM t;' >a.sql
  printf '%s\n' 'query T' "SELECT 'x'" '----' 'y' >b.slt
  printf '%s\n' "do_execsql_test 1 { $set_up SELECT b FROM t; } {y}" >c.test
  for file in a.sql b.slt c.test; do
    rm -rf out
    expect_status 1 fuzz --sqlite 3.54.1 --from "$file" --time 0
    expect_json out/findings/*/finding.json ".kind == \"expectation\" and (.file | endswith(\"/$file\"))"
    expect_status 1 "$PLANFUZZ" check --sqlite 3.54.1 out/findings/*/repro.sql
  done
  expect_status 3 fuzz --sqlite 3.54.1 --runs 1 --oracle error
  expect_output 'it needs .*/c.test'
  sed -i 's/{y}/{x}/' c.test
  expect_status 0 fuzz --sqlite 3.54.1 --from c.test --time 0
  expect_json out/summary.json '.findings == 0 and .gone == 1'

  sed -i 's/expect:/expct:/' a.sql
  expect_status 3 fuzz --sqlite 3.54.1 --from a.sql --time 0
  expect_last_line 'a.sql: at line 2'
  echo 'SELECT * FROM missing;' >bad.sql
  rm -r out
  expect_status 2 fuzz --sqlite 3.54.1 --from bad.sql --runs 1
  [[ -z $(ls out/corpus) ]] || die "a bad script has joined the corpus"
}

test_a_database_that_only_the_engine_finds_corrupt_is_a_finding() {
  sqlite3 app.db "CREATE TABLE p(id INTEGER PRIMARY KEY, n TEXT); INSERT INTO p VALUES (1, 'a1');
    CREATE INDEX by_name ON p(upper(n));"
  echo 'SELECT n FROM p WHERE id = 1;' >query.sql
  expect_status 1 "$PLANFUZZ" check "${change[@]}" --db app.db query.sql
  expect_output '^app.db: corruption: .*missing from index by_name'
  expect_status 1 fuzz "${change[@]}" --db app.db --time 0
  expect_json out/findings/*/finding.json '.kind == "corruption"'
  expect_status 2 "$PLANFUZZ" check --sqlite 3.54.1 --base "$scratch/mutant" --db app.db query.sql
}

run_tests
