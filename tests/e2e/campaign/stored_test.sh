#!/bin/bash
# The out folders that releases wrote keep their meaning. Never regenerate tests/stored/.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh
use_quick_engines

fuzz() { "$PLANFUZZ" run --sqlite 3.28.0 --sanitizer none --cold --jobs 1 "$@"; }

# open_sample VERSION: copies it to out, and expects its corpus to read as that release showed it.
# A file of 0.2 had the disk that the URI describes.
open_sample() {
  local case disk='psow=0\&subpage_read=0\&mmap=0\&sector_size=512'
  cp -r "$root/tests/stored/$1" out
  for case in out/corpus/*; do "$PLANFUZZ" show "$case"; done >corpus.sql
  sed -E "s/^\.open \"(.*)\"/.open \"file:\1?$disk\"/" "$root/tests/stored/$1-corpus.sql" |
    diff - corpus.sql || die "saved cases read differently"
  expect_status 0 "$PLANFUZZ" report out
}

expect_fixed_bug() {
  expect_status 1 "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.28.0.so" "$1"
  expect_status 0 "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.54.1.so" "$1"
}

test_0_1() {
  local wrong=out/findings/blpjnaofineiebdi
  open_sample 0.1
  expect_fixed_bug "$wrong/case.pb"
  grep -q 'SIGSEGV in sqlite3VdbeCursorMoveto' out/report.html || die "the report lacks a finding"

  expect_status 1 fuzz --time 0 --out out
  expect_json out/summary.json '.cases == 8336 and .findings == 3 and .untriaged == 0'

  mkdir -p fresh/untriaged
  cp "$wrong/case.pb" fresh/untriaged/mismatch-1-0-1@0
  cp out/findings/dlfkklpnbjlajbkb/case.pb fresh/untriaged/crash-1-0-2@0
  expect_status 0 fuzz --time 0 --known out/findings --out fresh
  expect_json fresh/summary.json '.known_hits == {blpjnaofineiebdi: 1, dlfkklpnbjlajbkb: 1}'
}

test_0_2() {
  local entry sample=$root/tests/stored/0.2
  open_sample 0.2
  expect_status 1 fuzz --time 0 --out out
  expect_json out/summary.json '.cases == 1539 and .findings == 5 and .untriaged == 0'
  for entry in "$sample"/findings/*; do
    expect_fixed_bug "$entry/case.pb"
    expect_fixed_bug "$entry/repro.sql"
    diff <("$PLANFUZZ" show "$entry/case.pb") <("$PLANFUZZ" show "out/findings/${entry##*/}/case.pb") ||
      die "an entry has lost its case"
    grep -q "${entry##*/}" out/report.html || die "the report lacks a finding"
  done
  diff -r {"$sample",out}/findings/bbohebgjjlhfkcpm/merged || die "a merged finding is lost"
}

run_tests
