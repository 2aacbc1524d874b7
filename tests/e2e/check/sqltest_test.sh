#!/bin/bash
# `check` holds the tests of a .sqltest file to what they expect.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh

check() { "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.54.1.so" "$@"; }

sample=$root/tests/scripts/every-form.sqltest

# write_test FILE SQL EXPECTATION
write_test() { printf '@database :memory:\ntest one {\n%s\n}\nexpect %s\n' "$2" "$3" >"$1"; }

test_every_form_passes_however_it_is_saved() {
  mkdir 'my tests'
  cp "$sample" 'my tests/plain.sqltest'
  { printf '\357\273\277' && sed 's/$/\r/' "$sample" | head -c-2; } >'my tests/windows.sqltest'
  iconv -t UTF-16 "$sample" >'my tests/wide.sqltest'
  expect_status 0 check 'my tests'
  expect_last_line '^3 passed, 0 failed, 0 skipped'
  expect_output 'plain.sqltest:[0-9]+:6: not-for-this-engine is skipped: it has no such function'
}

test_each_expectation_is_held() {
  local edit
  for edit in 's/Rex|20.5/Rex|20.6/' 's/^    Tom|$/    Tom|NULL/' '/^    first$/d' 's/^    Tom$/    Tim/' \
    's/^  padded $/padded/' 's/\\d{2}/\\d{3}/' 's/constraint *failed/is fine/' \
    "s/VALUES ('Rex', 1)/VALUES ('Max', 1)/" 's/1.0e+20/1e20/' 's/repeat:3/repeat:4/' \
    's/^@skip-if sqlite/@skip-if mvcc/' "s/('Tom', NULL)/('Rex', NULL)/"; do
    sed "$edit" "$sample" >edited.sqltest
    ! cmp -s "$sample" edited.sqltest || die "$edit changes nothing"
    expect_status 1 check edited.sqltest --oracle error
    expect_output ': expectation: the (test|set-up) [a-z-]+ expects'
  done
}

test_the_file_goes_on_after_a_test_that_does_not_compile() {
  write_test a.sqltest 'SELECT nothing_there;' '{ 1 }'
  printf 'test two { SELECT 2; } expect { 3 }\n' >>a.sqltest
  expect_status 1 check a.sqltest
  expect_output '^a.sqltest:3:1: expectation: the test one expects it to succeed'
  expect_output '^a.sqltest:6:12: expectation: the test two expects other rows'
}

test_a_set_up_must_succeed_each_time() {
  cat >a.sqltest <<'END'
@database :memory:
setup table { CREATE TABLE t(a); }
@setup table
test once { SELECT count(*) FROM t; } expect { 0 }
@setup table
@setup table
test twice { SELECT count(*) FROM t; } expect { 0 }
END
  expect_status 1 check a.sqltest
  expect_output 'the set-up table expects it to succeed'
}

test_the_oracles_see_tests_and_matrices() {
  write_open_bug
  write_test a.sqltest "$(cat open.sql)" 'pattern { . }'
  expect_status 1 check a.sqltest
  expect_output '^a.sqltest:6:1: wrong-result'
  cat >matrix.sqltest <<END
@database :memory:
setup rows { $(head -n3 open.sql) }
@setup rows
@var type { TEXT | REAL }
matrix casts { SELECT b FROM t WHERE b = CAST(0 AS \$type); }
END
  expect_status 1 check matrix.sqltest
  expect_output 'AS REAL'
}

test_a_base_shares_only_what_it_prints_too() {
  write_test a.sqltest 'SELECT 1; SELECT 2;' '{ 3 }'
  expect_status 0 check a.sqltest --base "$PLANFUZZ_TEST_ENGINES/3.52.0.so"
  expect_last_line '1 inherited'
  write_test a.sqltest 'SELECT sqlite_version(); SELECT 2;' $'{\n3.52.0\n2\n}'
  expect_status 1 check a.sqltest --base "$PLANFUZZ_TEST_ENGINES/3.52.0.so" --oracle error
}

test_a_database_that_is_not_given_leaves_no_verdict() {
  printf '@database shop.db readonly\ntest one { SELECT count(*) FROM t; } expect { 1 }\n' >a.sqltest
  expect_status 3 check a.sqltest
  expect_output 'its tests read the database shop.db; give that to --db'
  sqlite3 shop.db 'CREATE TABLE t AS SELECT 1 AS a'
  expect_status 0 check a.sqltest --db shop.db
}

test_what_is_malformed_or_too_large_is_refused_at_its_line() {
  local text
  for text in 'test a { SELECT 1; } test' 'test a { SELECT "{"; } expect { 1 }' '@setp a' \
    '@setup a test a { SELECT 1; } expect { 1 }' 'test a { SELECT 1; } expect 1' '@skip "never closed' \
    'test a { SELECT {{x}}; } expect { 1 }' 'test a { {{repeat:99999999999:x}} } expect { 1 }' \
    "$(printf '@var v%s { 1 | 2 } ' {1..70}) matrix a { SELECT \$v1; }"; do
    printf '@database :memory:\n%s\n' "$text" >bad.sqltest
    expect_status 2 check bad.sqltest
    expect_output '^bad.sqltest:2:[0-9]+: '
  done
}

run_tests
