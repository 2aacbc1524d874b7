#!/bin/bash
# An extension's author loads it, and what the grammar does not know is checked all the same.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh
use_quick_engines

mkdir sound faulty
clang -shared -fPIC -x c "$root/tests/e2e/users/tens.c.in" -o sound/tens.so
clang -shared -fPIC -DFAULTY -x c "$root/tests/e2e/users/tens.c.in" -o faulty/tens.so
sound=$PWD/sound/tens.so faulty=$PWD/faulty/tens.so

check() { "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.54.1.so" "$@"; }
fuzz() { "$PLANFUZZ" run --sqlite 3.54.1 --sanitizer none --jobs 1 --seed 1 --out out "$@"; }

test_a_table_that_takes_ge_for_gt_fails_norec() {
  echo 'CREATE VIRTUAL TABLE v USING tens(any, thing = 1); SELECT n FROM v WHERE n > 20;' >made.sql
  echo 'SELECT n FROM tens WHERE n > 20;' >eponymous.sql
  for file in made.sql eponymous.sql; do
    expect_status 0 check --load "$sound" "$file"
    expect_status 1 check --load "$faulty" --oracle norec "$file"
    expect_status 2 check "$file"
  done
  expect_status 1 "$PLANFUZZ" reduce made.sql --sqlite 3.54.1 --load "$faulty" --out out
  expect_output '^-- It was found with this extension loaded: .*faulty/tens.so'
  expect_entries_fail out --sqlite 3.54.1 --load "$faulty"
  expect_json out/findings/*/finding.json '.suspects | length > 0'
}

test_a_load_line_is_accepted_if_the_flag_gave_its_library() {
  printf '%s\n' '.load ./dist/tens' 'SELECT n FROM tens WHERE n > 20;' >loads.sql
  expect_status 0 check --load "$sound" loads.sql
  expect_status 0 fuzz --load "$sound" --from loads.sql --time 0
  expect_status 2 check loads.sql
  expect_output '--load.*--keep-going'
  sed -i '1s/tens/hundreds/' loads.sql
  expect_status 2 check --load "$sound" loads.sql
}

test_the_fuzzer_finds_it_from_a_script_that_passes() {
  echo 'CREATE VIRTUAL TABLE v USING tens; SELECT n FROM v WHERE n = 20;' >made.sql
  echo 'SELECT n FROM tens WHERE n = 20;' >eponymous.sql
  for file in made.sql eponymous.sql; do
    rm -rf out
    expect_status 0 check --load "$faulty" "$file"
    expect_status 1 fuzz --load "$faulty" --from "$file" --runs 600 --cold
    grep -lq tens <(jq -r .sql out/findings/*/finding.json) || die "no entry uses the table"
  done
  # Without the extension the entry cannot be tried again, and is not taken for gone.
  jq -r 'select(.sql | test("\\btens\\b") | not) | "out/findings/" + .id' out/findings/*/finding.json |
    xargs rm -rf out/untriaged
  expect_status 3 fuzz --runs 0 --cold
  expect_output 'could not be checked again'
}

test_unlisted_functions_and_collations_get_every_oracle() {
  cat >own.sql <<'END'
CREATE TABLE word(w TEXT COLLATE by_length, n INT CHECK (half(n) < 99));
CREATE INDEX by_half ON word(half(n), w);
INSERT INTO word VALUES ('ash', 2), ('elm', 3), ('yew', 4), ('birch', 5);
-- expect: 2
SELECT count(*) FROM word WHERE w = 'oak' AND half(n) = 1;
SELECT DISTINCT w FROM word WHERE n > 1 ORDER BY 1;
SELECT min(w), half(n) FROM word WHERE w COLLATE by_length >= 'abc' GROUP BY 2;
-- expect: 1
SELECT next_ticket();
-- expect: 2
SELECT next_ticket();
END
  expect_status 0 check --load "$sound" own.sql
  expect_output '^own.sql:3: INSERT: agree: dml 2'
  expect_output '^own.sql:5: .*agree: norec .*tlp .*plan .*twin .*steps .*rewrite'
  expect_output '^own.sql:9: .*unchecked: it calls a function that may have side effects'
}

test_each_engine_has_the_extension_to_itself() {
  echo 'SELECT half(n) FROM tens WHERE n > 20;' >both.sql
  expect_status 0 check --load "$sound" --base "$PLANFUZZ_TEST_ENGINES/3.41.1.so" both.sql
  expect_output 'reference 1'
}

test_the_fuzzer_calls_functions_that_the_grammar_lacks() {
  PLANFUZZ_TRACE=trace expect_status 0 fuzz --load "$sound" --runs 1000 --oracle error
  grep -aq 'half(' trace || die "it never called the extension's function"
  grep -aq 'json_array_insert(' trace || die "it never called a function that is new in the engine"
  ! grep -aq 'next_ticket\|load_extension' trace || die "it called a function with side effects"
}

test_a_script_loads_nothing_and_a_bad_extension_is_named() {
  echo "-- expect-error: not authorized
SELECT load_extension('$sound');" >self.sql
  expect_status 0 check --load "$sound" self.sql
  echo ".load $sound" >command.sql
  expect_status 2 check command.sql
  expect_status 2 check --load self.sql self.sql
  expect_output 'cannot load .*self.sql into SQLite 3.54.1: .*self.sql: '
  expect_status 2 check --load missing.so self.sql
  expect_output 'missing.so: No such file'
}

test_one_unknown_construct_does_not_silence_a_table() {
  cat >options.sql <<'END'
CREATE VIRTUAL TABLE words USING fts5(w, tokenize = 'porter');
CREATE VIRTUAL TABLE old USING fts4(w);
INSERT INTO words VALUES ('ashes');
INSERT INTO old SELECT 'elm ' || value FROM generate_series(1, 5, 2);
-- expect: 'ashes', 'elm 3'
SELECT words.w, old.w FROM words, old WHERE words MATCH 'ash' AND old.w > 'elm 1' AND old.w < 'elm 5';
CREATE TABLE t(b TEXT);
CREATE TRIGGER tidy AFTER DELETE ON main.t BEGIN SELECT 1; END;
INSERT INTO t VALUES (0);
CREATE INDEX i ON t(1) WHERE b = CAST(0 AS REAL);
SELECT main.t.b FROM t WHERE b = CAST(0 AS REAL);
END
  expect_status 1 check options.sql
  expect_output '^options.sql:6: SELECT: as expected; agree: norec'
  expect_output '^options.sql:11:1: wrong-result'
}

test_a_query_outside_the_tree_gets_the_checks_of_its_text() {
  write_bug
  sed -i 's/^SELECT h FROM rung WHERE/SELECT h AS "" FROM rung WHERE/' bug.sql
  expect_status 0 check bug.sql
  expect_output '^bug.sql:6: agree: plan'
  expect_status 1 "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.28.0.so" --oracle reference \
    --reference "$PLANFUZZ_TEST_ENGINES/3.54.1.so" bug.sql
  cat >open.sql <<'END'
CREATE TABLE t(a);
INSERT INTO t VALUES (1), (2);
SELECT a AS "" FROM t LIMIT 1;
END
  expect_status 0 check open.sql
  expect_output 'inconclusive: plan 1 \(probe-failed\)'
}

run_tests
