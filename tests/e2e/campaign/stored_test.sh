#!/bin/bash
# An out folder that release 0.1 wrote keeps its meaning. Never regenerate tests/stored/0.1.
source tests/e2e/lib.sh
use_quick_engines
cp -r "$root/tests/stored/0.1" out
wrong=out/findings/blpjnaofineiebdi

for case in out/corpus/*; do "$PLANFUZZ" show "$case"; done >corpus.sql
diff "$root/tests/stored/0.1-corpus.sql" corpus.sql || die "saved cases read differently"
expect_status 1 "$PLANFUZZ" check --sqlite 3.28.0 "$wrong/case.pb"
expect_status 0 "$PLANFUZZ" check --sqlite 3.54.1 "$wrong/case.pb"
expect_status 0 "$PLANFUZZ" report out
grep -q 'SIGSEGV in sqlite3VdbeCursorMoveto' out/report.html || die "the report lacks a finding"

fuzz() { "$PLANFUZZ" run --sqlite 3.28.0 --sanitizer none --cold --jobs 1 "$@"; }
expect_status 1 fuzz --time 0 --out out
expect_json out/summary.json '.cases == 8336 and .findings == 3 and .untriaged == 0'

mkdir -p fresh/untriaged
cp "$wrong/case.pb" fresh/untriaged/mismatch-1-0-1@0
cp out/findings/dlfkklpnbjlajbkb/case.pb fresh/untriaged/crash-1-0-2@0
expect_status 0 fuzz --time 0 --known out/findings --out fresh
expect_json fresh/summary.json '.known_hits == {blpjnaofineiebdi: 1, dlfkklpnbjlajbkb: 1}'
