#!/bin/bash
# Answers to generated statements are spoilt in ways that no choice explains (bench/spoil.c). The
# oracles must report nearly all of them, whatever choices the statement holds.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh

spoil() {
  "$home/../../tests/spoil" "$PLANFUZZ_TEST_ENGINES/3.54.1.so" "$1" 1 "${@:2}" >"$scratch/output"
}

# expect_share NAME PERCENT LEAST: that many of at least LEAST spoilt answers were reported.
expect_share() {
  awk -v name="$1" -v percent="$2" -v least="$3" \
    '$1 == name && $2 >= least && 100 * $3 >= percent * $2 { found = 1 } END { exit !found }' \
    "$scratch/output" || die "too few of $1 are reported"
}

test_queries() {
  spoil queries 300
  expect_share all 99 5000
}

test_queries_with_each_kind_of_choice() {
  local reason
  spoil queries 2500 --choices-only
  for reason in chosen-twin bare-column unordered-limit unordered-window unordered-aggregate \
    inexact-sum mixed-affinity json-subtype malformed-text undocumented; do
    expect_share "$reason" 95 40
  done
  expect_share order 95 80
}

test_writes() {
  spoil writes 1500
  expect_share all 99 5000
  expect_share write-order 95 400
}

run_tests
