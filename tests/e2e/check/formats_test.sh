#!/bin/bash
# check takes files as other tools write them, and engines that need a library.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh

check() { "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.54.1.so" "$@"; }

write_records() {
  cat >shelf.test <<END
# A comment, and then a setting.
hash-threshold 4

statement ok
CREATE TABLE shelf(n INTEGER UNIQUE, label TEXT, weight REAL) -- to the end of the line

statement ok
INSERT INTO shelf VALUES (10, '', 0.5), (9, 'é', NULL),
  (4294967297, 'tea', 2)

statement error
INSERT INTO shelf(n) VALUES (9)

statement error
SELECT no_such_column FROM shelf

query ITR rowsort
SELECT n, label, weight FROM shelf
----
1
tea
2.000
10
(empty)
0.500
9
@@
NULL

query TI valuesort a-label
SELECT weight, weight FROM shelf WHERE n = 10
----
0
0.5

query I nosort
SELECT n FROM shelf WHERE n < 99 ORDER BY n
----
2 values hashing to $(printf '9\n10\n' | md5sum | cut -d' ' -f1)

query I
SELECT n FROM shelf WHERE n < 0
----

onlyif mysql # not for SQLite
query I nosort
SELECT 1 DIV 1
----
1

skipif sqlite
halt

onlyif sqlite
statement ok
DELETE FROM shelf

halt

statement ok
NOT SQL
END
}

test_records_are_held_to_their_results() {
  write_records
  check shelf.test --json >result.json
  expect_json result.json '.files[0].runs[0].statements |
    map(.line) == [5, 8, 12, 15, 18, 31, 37, 42, 56] and all(.as_expected) and (.[4].checks != [])'
  local edit
  for edit in 's/^2\.000/2.001/' 's/ITR rowsort/ITR nosort/' 's/ORDER BY n/& DESC/' 's/n < 0/n = 9/' \
    's/VALUES (9)/VALUES (8)/' 's/(10, /(9, /' 's/^query TI /query T /'; do
    sed "$edit" shelf.test >edited.test
    expect_status 1 check edited.test
    expect_output ': expectation: '
  done
}

test_records_may_be_saved_in_any_usual_way() {
  write_records
  mkdir all
  { printf '\xef\xbb\xbf' && sed 's/$/\r/' shelf.test; } >all/windows.test
  iconv -t UTF-16 shelf.test >all/wide.slt
  head -n28 shelf.test | head -c-1 >all/unended.test
  sed -n '1,16p; 36,40s/$/  /p' shelf.test >all/padded.test
  echo 'do_test a-1 {} {}' >all/tcl.test
  expect_status 0 check all
  expect_last_line '^4 passed, 0 failed'
}

test_a_query_that_fails_as_it_runs_has_no_values() {
  printf 'query I\nSELECT abs(-9223372036854775808)\n----\n' >overflow.test
  expect_status 0 check overflow.test
  echo 1 >>overflow.test
  expect_status 1 check overflow.test
}

test_a_malformed_record_is_refused_at_its_line() {
  local head
  for head in 'statement maybe' 'query X' 'query I anysort' 'loop i 0 10'; do
    printf 'statement ok\nSELECT 1\n\n%s\nSELECT 1\n' "$head" >bad.test
    expect_status 2 check bad.test
    expect_output '^bad.test:4:1: '
  done
}

test_another_format_in_a_string_is_sql() {
  printf "SELECT '\ndo_test in a string';\n" >c.sql
  expect_status 0 check c.sql
}

test_a_log_goes_on_past_what_was_rejected() {
  write_open_bug
  printf 'DELETE FROM nowhere;\nSELEC 1;\n' >rejected.sql
  cat rejected.sql open.sql >log.sql
  expect_status 2 check log.sql
  expect_status 1 check log.sql --keep-going
  expect_output 'log.sql:1: .*failed: no such table'
  expect_output 'log.sql:6:1: wrong-result'
  expect_status 3 check rejected.sql --keep-going
  printf -- '-- expect: 1\nSELECT nothing_there;\n' >expected.sql
  expect_status 2 check expected.sql --keep-going
}

test_a_dash_is_standard_input() {
  write_open_bug
  expect_status 1 check - <open.sql
  expect_output '^-:4:1: wrong-result'
  expect_status 0 check - < <(echo 'SELECT 1;')
  expect_status 3 check - </dev/null
}

test_an_engine_is_linked_with_the_libraries_that_it_needs() {
  mkdir fork
  cat "$(release_source 3.54.1)/sqlite3.c" - >fork/sqlite3.c <<'END'
const char *jansson_version_str(void);
const char *version_of_library(void) { return jansson_version_str(); }
END
  echo 'SELECT 1;' >one.sql
  expect_status 2 "$PLANFUZZ" check --sqlite fork one.sql
  expect_output 'does not link; .*PLANFUZZ_ENGINE_LIBS'
  PLANFUZZ_ENGINE_LIBS=-ljansson expect_status 0 "$PLANFUZZ" check --sqlite fork one.sql
  expect_status 2 "$PLANFUZZ" check --sqlite fork one.sql
}

run_tests
