#!/bin/bash
# The bare target stops on what `run` would report, and on nothing else.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh
use_quick_engines
plant_faults

target() { expect_status 0 "$PLANFUZZ" target --out bare "$@"; }

# save_finding SCRIPT OPTION...: as SCRIPT.pb, which names its check.
save_finding() {
  expect_status 1 "$PLANFUZZ" reduce "$1.sql" --out "$1" "${@:2}"
  cp "$1"/findings/*/case.pb "$1.pb"
}

save_trigger() { expect_status 0 "$PLANFUZZ" import "$scratch/trigger.sql" --sqlite 3.54.1 --out .; }

test_a_known_bug_needs_its_witness() {
  write_open_bug
  save_finding open --sqlite 3.54.1
  target --sqlite "$scratch/planted" --sanitizer none
  expect_status 0 bare/sql_fuzzer open.pb
  echo 'CREATE TABLE t(a); CREATE TABLE u(b); INSERT INTO t VALUES (1); SELECT * FROM t LEFT JOIN u WHERE a;' >alike.sql
  export PLANTED_FAULT=left-join
  save_finding alike --sqlite "$scratch/planted"
  expect_status 77 bare/sql_fuzzer alike.pb
  expect_output '^ASSERTION FAILED: wrong-result FuzzerHash='
  rm bare/sql_fuzzer.witness.so
  expect_status 77 bare/sql_fuzzer open.pb
  rm bare/sql_fuzzer.excuses
  expect_status 77 bare/sql_fuzzer open.pb
  expect_output 'sql_fuzzer.excuses is missing'
}

test_a_base_excuses_only_what_it_shares() {
  write_open_bug
  write_bug
  save_finding open --sqlite 3.54.1
  save_finding bug --sqlite 3.28.0
  target --sqlite 3.28.0 --base 3.28.0 --sanitizer none
  expect_status 0 bare/sql_fuzzer bug.pb
  target --sqlite 3.54.1 --base 3.28.0 --sanitizer none
  # The first is a fix. The second is in known/, but the base lacks it.
  expect_status 0 "$PLANFUZZ" import bug.sql --sqlite 3.28.0 --out imported
  expect_status 0 bare/sql_fuzzer imported/bug.pb
  expect_status 77 bare/sql_fuzzer open.pb
  target --sqlite 3.28.0 --base 3.54.1 --sanitizer none
  expect_status 77 bare/sql_fuzzer bug.pb
  target --sqlite 3.28.0 --base 3.54.1 --sanitizer none --known bug/findings
  expect_status 0 bare/sql_fuzzer bug.pb
}

test_crashes_stop_it_unless_they_are_old_or_known() {
  local engine=$scratch/planted
  save_trigger
  target --sqlite "$engine" --base 3.54.1
  readelf -h bare/sql_fuzzer | grep -q 'Type: *EXEC' || die "ASan's heap may be where it is loaded"
  expect_status 0 bare/sql_fuzzer trigger.pb
  PLANTED_FAULT=overflow expect_status 1 bare/sql_fuzzer trigger.pb
  expect_output 'AddressSanitizer: heap-buffer-overflow'
  PLANTED_FAULT=undefined expect_status 1 bare/sql_fuzzer trigger.pb
  expect_output 'runtime error: signed integer overflow'
  PLANTED_FAULT=leak expect_status 77 bare/sql_fuzzer trigger.pb
  expect_output 'LeakSanitizer: detected memory leaks'
  # A slow input is dropped, and is no timeout.
  echo 'WITH up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT 5000) SELECT n FROM up;' >slow.sql
  expect_status 0 "$PLANFUZZ" import slow.sql --sqlite 3.54.1 --out .
  PLANTED_FAULT=sluggish expect_status 0 bare/sql_fuzzer -timeout=100 slow.pb
  echo 'SELECT 1 OR 2;' >or.sql
  expect_status 0 "$PLANFUZZ" import or.sql --sqlite 3.54.1 --out .
  PLANTED_FAULT=assertion expect_status 77 bare/sql_fuzzer or.pb
  expect_output "sqlite3.c:[0-9]+: .*sqlite3_step.*: Assertion .strcmp.*' failed"

  target --sqlite "$engine" --base "$engine"
  for fault in overflow undefined signal leak spin; do
    PLANTED_FAULT=$fault expect_status 0 bare/sql_fuzzer trigger.pb
  done
  PLANTED_FAULT=assertion expect_status 0 bare/sql_fuzzer or.pb trigger.pb or.pb

  PLANTED_FAULT=signal target --sqlite "$engine" --base 3.54.1 --known "$scratch/trigger.sql"
  PLANTED_FAULT=signal expect_status 0 bare/sql_fuzzer trigger.pb
  PLANTED_FAULT=overflow expect_status 1 bare/sql_fuzzer trigger.pb
}

run_tests
