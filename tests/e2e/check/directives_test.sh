#!/bin/bash
# Each directive of a SQL test file can pass, and can fail.
source tests/e2e/lib.sh

check() { "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.41.1.so" "$@"; }

# gives STATUS PATTERN LINE...: the lines follow a line of set-up.
gives() {
  printf '%s\n' "CREATE TABLE t(a UNIQUE, b); INSERT INTO t VALUES (1, 'x'), (2.5, NULL);" "${@:3}" \
    >test.sql
  expect_status "$1" check test.sql
  expect_output "$2"
}

gives 0 'as expected' '-- expect: 2.5, NULL' "-- expect: 1, 'x'" 'SELECT * FROM t;'
gives 0 'as expected' "/* EXPECT: (1, x'00'), (2.5, x'00') */" "SELECT a, x'00' FROM t ORDER BY a;"
gives 0 'as expected' '-- expect: no rows' 'SELECT * FROM t WHERE a > 9;'
gives 1 'another order' '-- expect: (2.5), (1)' 'SELECT a FROM t ORDER BY a;'
gives 1 'test.sql:3:1: .*not as expected' '-- expect: (1.0), (2.5)' 'SELECT a FROM t;'
gives 1 'not as expected' "-- expect: '1'" 'SELECT 1;'
gives 1 'not as expected' '-- expect: (1), (1), (2)' 'VALUES (1), (2), (2);'
gives 1 'not as expected' '-- expect: 1' 'SELECT 1, 2;'
gives 1 'not as expected' '-- expect: no rows' 'SELECT 1;'
gives 1 'got the error: UNIQUE' '-- expect: no rows' 'INSERT INTO t VALUES (1, 1);'

gives 1 'not as expected' '-- expect: 0.3' 'SELECT 0.1 + 0.2;'
gives 0 'as expected' '-- expect: 0.3' '-- tolerance: 1e-9' 'SELECT 0.1 + 0.2;'
gives 1 'not as expected' '-- expect: 0.3' '-- tolerance: 1e-9' 'SELECT 0.301;'

gives 0 'failed as expected' '-- expect-error: unique .* t\.a$' 'INSERT INTO t VALUES (1, 1);'
gives 0 'failed as expected' '-- expect-error: near "(": syntax' 'SELECT 1 (;' 'SELECT 2;'
gives 1 'but got: no such table' '-- expect-error: no such column' 'SELECT 1 FROM u;'
gives 1 'but it succeeded' '-- expect-error: anything' 'SELECT 1;'

gives 0 'ignored: not yet' '-- ignore: not yet' '-- expect: 2' 'SELECT future();'
gives 0 'as expected' '-- ignore: slow' 'DELETE FROM t;' '-- expect: 0' 'SELECT count(*) FROM t;'
gives 2 'a file of that name exists' '-- ignore: harmless' "ATTACH 'test.sql' AS other;"

gives 0 'as expected' '-- expect-plan: (a=?)' '-- expect-no-plan: SCAN' 'SELECT b FROM t WHERE a = 1;'
gives 1 "the plan lacks 'SEARCH'" '-- expect-plan: SEARCH' 'SELECT a FROM t WHERE b = 1;'
gives 1 "the plan has 'SCAN'" '-- expect-no-plan: SCAN' 'SELECT a FROM t WHERE b = 1;'

gives 0 'as expected' '-- config: case_sensitive_like = on' '-- expect: 0' "SELECT 'a' LIKE 'A';"
gives 1 'not as expected' '-- config-matrix: case_sensitive_like = on, off' \
  '-- config-matrix: automatic_index = 0, 1' '-- expect: 0' "SELECT 'a' LIKE 'A';"
expect_status 1 check test.sql --json
expect_json output '.files[0].runs | (map(.config) | unique | length) == 4 and
  map(.statements[-1].as_expected) == [true, true, false, false]'

gives 0 '^1 passed' '-- min-version: 3.41.1' '-- max-version: 3.41'
gives 0 '^0 passed, 0 failed, 1 skipped' '-- min-version: 3.41.2' 'SELECT future();'
gives 0 '^0 passed, 0 failed, 1 skipped' '-- max-version: 3.9' 'SELECT past();'

gives 3 "test.sql:2:1: warning: 'expct:' .* 'expect:'" '-- expct: 2' 'SELECT 1;'
gives 3 "warning: .* 'expect-no-plan:'" '-- expect_no_plan: SCAN' 'SELECT 1;'
gives 3 "warning: .* 'expect:'" '-- expect 2' 'SELECT 1;'
gives 0 "warning: .* 'expect:'" '-- Expected: 1' '-- export: to the archive' 'SELECT 1;'
gives 0 '^1 passed' '-- note: we expect: 2' '-- expect nothing here' "SELECT '-- expect: 2';"
! grep -q warning output || die "a plain comment drew a warning"

gives 2 'test.sql:2:1: expect takes SQL literals' '-- expect: one' 'SELECT 1;'
gives 2 'different lengths' '-- expect: (1), (1, 2)' 'SELECT 1;'
gives 2 'no statement after it' 'SELECT 1;' '-- expect: 1'
gives 2 'before its statement' 'SELECT 1; -- expect: 1' 'SELECT 1;'
gives 2 'cannot both' '-- expect: 1' '-- expect-error: x' 'SELECT 1;'
gives 2 'needs a reason' '-- ignore:' 'SELECT 1;'
gives 2 'takes a number' '-- tolerance: small' 'SELECT 1;'
gives 2 'takes a release' '-- min-version: 3.x'
gives 2 'takes one pragma' '-- config: foreign_keys = 1; DROP TABLE t'

mkdir -p suite/joins
echo 'SELECT 1;' >suite/joins/good.SQL
printf '%s\n' '-- expect: 2' 'SELECT 1;' >suite/bad.sql
printf '%s\n' '-- min-version: 4.0' 'SELECT 1;' >suite/later.sql
echo 'Not SQL.' | tee suite/README >suite/notes.txt
expect_status 1 check suite
[[ $(tail -n1 output) == '1 passed, 1 failed, 1 skipped' ]] || die "wrong totals"
expect_status 0 check suite --filter joins/
expect_output '^1 passed, 0 failed, 0 skipped$'
expect_status 2 check suite --filter nothing
