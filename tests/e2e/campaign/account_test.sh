#!/bin/bash
# With --base, a run says how well it has tested the change, and passes only if that is enough.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh
use_quick_engines

stock=$(release_source 3.54.1)

# No edit changes any answer.
in_statements='/^SQLITE_PRIVATE void sqlite3WhereEnd(.*{/a\
  /* <b>harmless</b> */\
  volatile int levels = 0;\
  if( pWInfo->nLevel>1 ){\
    levels = 2;\
  }\
  if( pWInfo->nLevel==77 ){\
    levels = 77;\
    levels++;\
  }\
  if( pWInfo->pParse->db==0 ){\
    levels = -1;\
    sqlite3OomFault(0);\
  }
  /^static void absFunc(/,/^}/s/if( iVal<0 ){/if( 0>iVal ){/
  /^static void typeofFunc(/,/^}/s/"blob", "null" }/"blob", "null", 0 }/
  s/^\(#  *define IsHiddenColumn(X) *\)(\(.*COLFLAG_HIDDEN)\)!=0)/\1(0!=\2)/
  s/\byy144\b/yy9144/g'
at_start_up='/^static int openDatabase($/,/^}/s/^  \*ppDb = db;/& { volatile int opened = 1; }/
  /^SQLITE_PRIVATE void sqlite3RegisterBuiltinFunctions(void){/a\  volatile int started = 1;'
out_of_reach='/^SQLITE_API int sqlite3_keyword_count(void){/i\
static int halfOf(int n){\
  return n/2;\
}\
SQLITE_API int sqlite3_half(int n){\
  return halfOf(n);\
}
  /^static int unixSync(/,/^}/s/^  return rc;/  return rc+0*flags;/
  /^static void explainIndexRange(/,/^}/s/^  int i, j;/& i = 0;/'

# make_engine NAME SED-SCRIPT...
make_engine() {
  mkdir "$scratch/$1"
  cp "$stock"/sqlite3*.h "$scratch/$1"
  sed "$(printf '%s\n' "${@:2}")" "$stock/sqlite3.c" >"$scratch/$1/sqlite3.c"
}
make_engine edited "$in_statements" "$at_start_up" "$out_of_reach"
make_engine but-start-up "$in_statements" "$out_of_reach"
make_engine but-out-of-reach "$in_statements" "$at_start_up"

cat >calls.sql <<'END'
CREATE TABLE t(a);
INSERT INTO t VALUES (-3), (4);
SELECT abs(a), typeof(a) FROM t;
SELECT * FROM t, t AS u;
END

fuzz() {
  "$PLANFUZZ" run --sqlite "$scratch/edited" --sanitizer none --cold --jobs 1 --seed 1 --runs 40 \
    --out out "$@"
}

# expect_in FUNCTION FILTER: for that member of the account's functions.
expect_in() {
  jq --arg name "$1" '.change.functions[] | select(.function == $name)' out/summary.json >function
  [[ -s function ]] || die "the account lacks $1"
  expect_json function "$2"
}

test_each_line_and_each_condition_is_accounted_for() {
  expect_status 0 fuzz --base 3.54.1 --from ../calls.sql --min-checked 66%
  expect_output '^8 of 12 lines checked; of [0-9]+ ways to invert its conditions, [0-9]+ were noticed; [0-9]+ CPU-seconds?$'
  expect_output '^  sqlite3WhereEnd: 5 of 7 lines checked; 1 of 6 inversions noticed$'
  expect_output '\+ where\.c:[0-9]+-[0-9]+: never reached$'
  expect_output '^ +levels = 77;$'
  expect_output '\? where\.c:[0-9]+: with .pWInfo->nLevel>1. always true, [0-9]+ statements? still passed'
  expect_output '\? where\.c:[0-9]+: .pWInfo->nLevel==77. was not seen to be true'
  expect_in sqlite3WhereEnd '[.ranges[] | select(.state != "no-code") | [.state, .left_out]] ==
    [["checked", null], ["never-reached", null], ["checked", null], ["never-reached", "failure"]]'
  expect_in absFunc '.ways == 2 and .ways_noticed == 2 and .lines_counted == 1 and
    [.ranges[] | [.in, .left_out]] == [["base", "removed"], ["engine", null]]'
  expect_in typeofFunc 'any(.ranges[]; .use_of == "azType" and .state == "checked")'
  expect_json out/summary.json '.change | .programs_differing == 0 and
    all(.lines[]; .file != "parse.c" or .use_of) and
    ([.lines[] | select(.use_of == "IsHiddenColumn")] |
     length > 3 and (map(select(.left_out == null)) | length == 1 and .[0].state == "checked")) and
    all(.lines[] | select(.state == "checked"); .reached >= .checked and .sample)'
  local number
  number=$(jq '.change.lines[] | select(.text | test("int levels")).amalgamation_line' out/summary.json)
  sed -n "${number}p" ../edited/sqlite3.c | grep -q 'int levels' || die "the line has another's number"
  grep -q "<tr class='never-reached'>.*where\.c.*levels = 77" out/report.html || die "no diff in the report"
  grep -q '>8 of 12 lines checked; of ' out/report.html || die "the report lacks the closing line"
  grep -q '&#60;b&#62;harmless' out/report.html || die "the report takes source code for markup"

  jq -r '.change.functions[] | select(.function == "sqlite3WhereEnd").sample' out/summary.json >sample.sql
  grep -q '^CREATE ' sample.sql || die "the sample has no set-up: $(cat sample.sql)"
  (($(wc -c <sample.sql) < 200)) || die "the sample was not reduced: $(cat sample.sql)"
  expect_status 0 "$PLANFUZZ" check --sqlite 3.54.1 sample.sql

  local steady='.change | del(.account, .inverting_cpu_s)'
  jq "$steady" out/summary.json >first
  rm -r out
  expect_status 3 fuzz --base 3.54.1 --from ../calls.sql
  expect_last_line '^No verdict: 8 of the 12 changed lines .* needs 75% .*--from .*--min-checked'
  jq "$steady" out/summary.json | cmp - first || die "the account does not repeat"
}

test_a_sample_holds_no_private_data() {
  {
    echo 'CREATE TABLE t(a, b);'
    printf "INSERT INTO t VALUES (-7654%03d, 'top-secret');\n" {1..200}
    echo "SELECT abs(a), typeof(b) FROM t WHERE b = 'top-secret';"
  } >dump.sql
  expect_status 0 fuzz --base 3.54.1 --from dump.sql --min-checked 0
  expect_in absFunc '.sample | test("abs")'
  ! grep -E 'secret|7654[0-9]{3}' "$scratch/output" out/summary.json out/report.html ||
    die "a value has leaked"
}

# The oracle that injects faults opens connections while a statement is being checked.
test_a_line_that_only_start_up_reaches_is_not_checked() {
  expect_status 3 fuzz --base ../but-start-up --focus storage
  expect_last_line '^No verdict: 0 of the 2 changed lines'
  expect_json out/summary.json '.checks_by_oracle.fault.agree > 0 and
    all(.change.lines[]; .state == "reached")'
}

test_a_change_that_no_sql_leads_to_passes_and_says_so() {
  expect_status 0 fuzz --base ../but-out-of-reach --runs 10
  expect_output '^None of the change was checked'
  expect_output 'Lines left out: 1 removed; 6 that no checkable SQL leads to;'
}

test_a_share_that_cannot_be_met_is_refused() {
  expect_status 2 fuzz --base 3.54.1 --min-checked 101
  expect_output 'from 0 to 100'
  expect_status 2 fuzz --min-checked 50
  expect_output 'needs --base'
}

run_tests
