#!/bin/bash
# --base: what a change has broken is reported, and nothing that it has only inherited or fixed.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh
use_quick_engines
plant_faults

fuzz() { "$PLANFUZZ" run --sanitizer none --cold --jobs 1 --seed 1 "$@"; }
release() { echo "$PLANFUZZ_TEST_ENGINES/$1.so"; }

# All else that can cost a run its verdict is named before this.
expect_only_no_change() {
  expect_status 3 fuzz "$@"
  expect_last_line '^No verdict: the engine and the base are the same'
}

test_old_bugs_and_crashes_are_inherited() {
  write_bug
  expect_only_no_change --sqlite 3.28.0 --base 3.28.0 --from bug.sql --runs 500 --out out
  expect_json out/summary.json '.inherited > 10 and .findings == 0'
  [[ -z $(ls out/findings) ]] || die "an inherited report has an entry"
  local same=(--sqlite 3.54.1 --base "$(release 3.54.1)")
  expect_status 0 "$PLANFUZZ" check "${same[@]}" "$root"/known/{a,e,u}*.sql
  expect_last_line ' [1-9][0-9]* inherited, 0 fixed$'
  expect_status 0 "$PLANFUZZ" reduce "$root"/known/zeroblob*.sql --sqlite "$(release 3.54.1)" \
    --base 3.54.1 --out reduced
  expect_output 'fails on the base as it does'
}

test_a_crash_counts_only_if_the_base_has_none_like_it() {
  export PLANTED_FAULT=signal
  local planted=$scratch/planted trigger=$scratch/trigger.sql
  expect_only_no_change --sqlite "$planted" --base "$planted" --from "$trigger" --time 0 --out same
  expect_json same/summary.json '.inherited == 1'
  expect_status 1 fuzz --sqlite "$planted" --base 3.54.1 --from "$trigger" --runs 1 --out broken
  expect_status 0 fuzz --sqlite 3.54.1 --base "$planted" --from "$trigger" --runs 20 --out mended
  expect_json mended/fixed/*/finding.json '.title | startswith("SIGSEGV in planted_signal")'
  { cat "$trigger" && echo 'SELECT 2;'; } >more.sql
  expect_status 0 "$PLANFUZZ" check --sqlite "$planted" --base "$planted" more.sql
  expect_output 'more.sql:5: SELECT: agree'
  expect_status 0 "$PLANFUZZ" check --sqlite 3.54.1 --base "$planted" more.sql
  expect_output 'more.sql:4: .*fixed.*crashed'
  expect_status 1 "$PLANFUZZ" check --sqlite "$planted" --base 3.54.1 more.sql
}

test_an_old_mismatch_does_not_hide_a_new_crash() {
  export PLANTED_FAULT=signal
  write_open_bug
  { sed 's/\bt\b/old/g' open.sql && cat "$scratch/trigger.sql"; } >both.sql
  expect_status 1 "$PLANFUZZ" reduce both.sql --sqlite "$scratch/planted" --base 3.54.1 \
    --sanitizer none --out out
  expect_json out/findings/*/finding.json '.title | startswith("SIGSEGV in planted_signal")'
}

test_a_checkout_is_held_against_its_revision() {
  local mutant=$root/tests/mutants/union-limit-one-ignores-offset.sql
  git init -q 'my checkout'
  mkdir 'my checkout/sqlite'
  cp "$(release_source 3.54.1)"/sqlite3*.[ch] 'my checkout/sqlite'
  git -C 'my checkout' add .
  git -C 'my checkout' -c user.name=test -c user.email=test@example.org commit -qm 'Add SQLite'
  "$root/tests/apply_mutant.sh" "$mutant" "$(release_source 3.54.1)" 'my checkout/sqlite'
  snapshot() { find 'my checkout' -type f -printf '%p %s %T@\n' | sort; }
  snapshot >before
  # An old bug in the same script must neither be reported nor hide the new one.
  write_open_bug
  cat open.sql "$mutant" >both.sql
  local change=(--sqlite 'my checkout/sqlite' --base HEAD)
  expect_status 1 fuzz "${change[@]}" --from both.sql --fail-fast --time 10m --out out
  expect_json out/summary.json '.findings == 1 and .inherited == 1 and .elapsed_s == 0'
  expect_json out/findings/*/finding.json "(.sql | test(\"OFFSET\")) and .edited and
    .commit == \"$(git -C 'my checkout' rev-parse HEAD)\" and .base.commit == .commit and
    (.source_id | length) > 40 and .base.source_id != null and
    (.explanation | test(\"answer on the change:.*answer on the base:\"; \"m\"))"
  expect_entries_fail out "${change[@]}"
  snapshot | diff before - || die "the checkout was touched"

  expect_status 1 "$PLANFUZZ" check --sqlite 'my checkout/sqlite' both.sql
  expect_output 'a checkout: --base HEAD would'
  expect_status 2 fuzz --sqlite 'my checkout/sqlite' --base no-such-branch
  expect_output 'no such revision'

  git -C 'my checkout' checkout -q .
  expect_only_no_change "${change[@]}" --runs 20 --out out
  expect_json out/summary.json '.findings == 0 and .gone == 1'
}

test_a_change_that_is_wrong_under_every_plan_shows() {
  # The older release does not know this modifier, and answers NULL.
  echo "CREATE TABLE t(a); INSERT INTO t VALUES ('floor'); SELECT date('2024-01-31', a) FROM t;" >date.sql
  expect_status 0 "$PLANFUZZ" check --sqlite "$(release 3.54.1)" date.sql
  local change=(--sqlite "$(release 3.54.1)" --base "$(release 3.41.1)")
  expect_status 1 "$PLANFUZZ" reduce date.sql "${change[@]}" --out out
  expect_json out/findings/*/finding.json '.oracle == "reference" and .kind == "changed"'
  expect_entries_fail out "${change[@]}"
  expect_status 0 "$PLANFUZZ" check "${change[@]}" date.sql --known out/findings
  expect_status 3 "$PLANFUZZ" check --sqlite "$(release 3.54.1)" out/findings/*/case.pb
  expect_last_line 'give --base'
}

test_a_statement_that_the_change_rejects_is_a_finding() {
  echo 'CREATE TABLE t(a); SELECT a FROM t WHERE a = 515151;' >rejected.sql
  PLANTED_FAULT=rejection expect_status 1 "$PLANFUZZ" check --sqlite "$scratch/planted" \
    --base 3.54.1 --oracle reference rejected.sql
  expect_output 'that the base runs still compiles'
}

test_what_fails_with_the_base_on_both_sides_is_no_finding() {
  export PLANTED_FAULT=varies
  cp "$("$home/engine.sh" "$scratch/planted" plain:library)" copy.so
  local both=(--sqlite copy.so --base "$scratch/planted")
  expect_status 0 "$PLANFUZZ" check "${both[@]}" "$scratch/trigger.sql"
  expect_output 'inherited: it fails with the base on both sides'
  expect_status 0 "$PLANFUZZ" reduce "${both[@]}" "$scratch/trigger.sql" --out out
  expect_output 'fails on the base as it does'
  expect_status 1 "$PLANFUZZ" check --sqlite copy.so --base 3.54.1 "$scratch/trigger.sql"
}

test_a_function_that_names_the_build_is_no_finding() {
  printf '%s\n' 'CREATE TABLE t(a); INSERT INTO t VALUES (1);' \
    'SELECT fts5_source_id(), a FROM t; UPDATE t SET a = fts5_source_id();' >id.sql
  expect_status 0 "$PLANFUZZ" check --sqlite 3.54.1 --base 3.28.0 id.sql
  expect_output 'reference 1 \(nondeterministic\)'
}

test_a_fix_is_listed_and_fails_nothing() {
  write_bug
  expect_status 0 fuzz --sqlite 3.54.1 --base 3.28.0 --from bug.sql --time 0 --out out
  expect_output '^Fixed since the base'
  expect_json out/summary.json '.fixed == 1 and .findings == 0'
  expect_status 1 "$PLANFUZZ" check --sqlite 3.28.0 out/fixed/*/case.pb
  expect_status 0 "$PLANFUZZ" check --sqlite 3.54.1 --base 3.28.0 bug.sql
  expect_last_line '0 inherited, 1 fixed; against the base: 1 changed'
  expect_status 1 "$PLANFUZZ" check --sqlite 3.28.0 --base 3.54.1 bug.sql
}

test_earlier_entries_that_the_base_shares_move_out() {
  write_bug
  expect_status 1 "$PLANFUZZ" reduce bug.sql --sqlite 3.28.0 --out out
  expect_only_no_change --sqlite 3.28.0 --base 3.28.0 --time 0 --out out
  [[ -z $(ls out/findings) && -s $(echo out/inherited/*/case.pb) ]] || die "the entry did not move"
}

run_tests
