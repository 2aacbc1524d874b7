#!/bin/bash
# A campaign exits 0 only if it has tested something, and has examined all that it saw.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh
use_quick_engines
plant_faults

# fuzz ARGUMENT...: on the newest release, and with $PLANTED_FAULT if that is set.
fuzz() { "$PLANFUZZ" run --sqlite "$scratch/planted" --sanitizer none --jobs 1 --seed 1 "$@"; }

# The same without the shipped seeds. The release's own bugs, which any case may meet, are known.
fuzz_unseeded() { fuzz --cold --known "$root/known" "$@"; }

test_a_known_signature_excuses_no_other_bug() {
  echo 'CREATE TABLE t(a); INSERT INTO t VALUES (1); SELECT * FROM t LEFT JOIN t AS u ON 0;' >join.sql
  PLANTED_FAULT=left-join expect_status 1 "$PLANFUZZ" reduce join.sql --sqlite "$scratch/planted" \
    --oracle rewrite --out reduced
  mkdir -p out/untriaged
  cp reduced/findings/*/case.pb out/untriaged/mismatch-1-0-1@0
  PLANTED_FAULT=left-join expect_status 1 fuzz --time 0 --out out
  # That is the signature of alias-of-false-in-on-drops-rows.sql, but the witness passes this case.
  expect_json out/findings/*/finding.json \
    '.signature == {cures: "", constructs: "left-join"} and (has("resembles") | not)'
}

test_a_further_form_of_a_known_bug_is_labelled_and_still_fails() {
  local cause=$root/known/row-value-in-misses-added-column
  write_open_bug
  expect_status 1 fuzz --cold --known "$cause.sql" --from "$cause/reported-as-corruption.sql" \
    --from open.sql --oracle error,norec,rewrite --time 0 --out out
  jq -s 'map([.kind, .resembles])' out/findings/*/finding.json >labels
  expect_json labels "any(. == [\"error\", \"$cause.sql\"]) and any(. == [\"wrong-result\", null])"
  expect_output ', 1 of them new:$'
  expect_output "gave \('0.0'\); should give \('0'\)"
  expect_output '^Also seen: 1 probably known\.$'
}

test_a_known_finding_keeps_its_case_and_needs_its_witness() {
  write_open_bug
  expect_status 0 fuzz --from open.sql --time 0 --out out
  expect_status 1 "$PLANFUZZ" check --sqlite 3.54.1 out/known-hits/*/case.pb
  # This copy cannot get the release that has the bug.
  cp -r "$home" offline
  sed -i '/^3\.54\.1/s/@13/@0/' offline/recipes/sqlite/releases.tsv
  mkdir bin
  ln -s /bin/false bin/npm
  PATH=$PWD/bin:$PATH PLANFUZZ=offline/planfuzz expect_status 1 fuzz --from open.sql --time 0 --out alone
  expect_output 'resembles the known finding partial-index-constant-changes-value.sql'
}

# Five small reports of a known bug share a bucket with a larger one of a new bug.
test_no_report_is_taken_for_known_unexamined() {
  write_open_bug
  echo 'SELECT 1 UNION SELECT 0 GROUP BY 1 + 1 ORDER BY 1 COLLATE BINARY;' >old.sql
  mkdir -p out/untriaged
  for name in old open; do
    expect_status 1 "$PLANFUZZ" reduce $name.sql --sqlite 3.54.1 --out $name
  done
  for number in 1 2 3 4 5; do cp old/findings/*/case.pb "out/untriaged/mismatch-1-0-$number@0"; done
  cp open/findings/*/case.pb out/untriaged/mismatch-1-0-6@0
  expect_status 1 fuzz --cold --known old.sql --time 0 --out out
  expect_json out/summary.json '.findings == 1 and .known_hits["old.sql"] == 5'
}

test_a_run_that_is_stopped_with_reports_waiting_has_no_verdict() {
  write_open_bug
  expect_status 1 "$PLANFUZZ" reduce open.sql --sqlite 3.54.1 --out reduced
  mkdir -p out/untriaged
  cp reduced/findings/*/case.pb out/untriaged/mismatch-1-0-1@0
  touch stall
  PLANTED_FAULT=slow-triage "$PLANFUZZ" run --sqlite "$scratch/planted" --sanitizer none --cold \
    --time 10m --out out >"$scratch/output" 2>&1 &
  wait_until test -e out/summary.json
  local status=0
  kill -TERM $! && wait $! || status=$?
  ((status == 3)) || die "status $status after SIGTERM"
  expect_last_line '^No verdict: .* still to be triaged'
  expect_status 1 fuzz --cold --time 0 --out out
}

test_a_count_that_may_be_low_says_so() {
  expect_status 1 "$PLANFUZZ" run --sqlite 3.28.0 --sanitizer none --cold --jobs 1 --seed 1 --runs 2500 \
    --out out
  expect_json out/summary.json '.untriaged > 0'
  expect_output 'Found at least'
  expect_output 'There may be more'
}

test_a_fault_that_needs_a_history_is_replayed_with_it() {
  export PLANTED_FAULT=history
  expect_status 1 fuzz --cold --runs 40 --out out
  local record
  record=$(grep -l '"title": .*run before' out/findings/*/finding.json) || die "no such entry"
  expect_status 1 "$PLANFUZZ" check --sqlite "$scratch/planted" "${record%/*}/case.pb"
  expect_status 0 "$PLANFUZZ" check --sqlite 3.54.1 "${record%/*}/case.pb"
}

test_reports_that_never_come_back_leave_no_verdict() {
  PLANTED_FAULT=elusive expect_status 3 fuzz --runs 10 --cold --oracle norec,tlp --out out
  expect_last_line 'did not come back'
  grep -q 'unconfirmed/mismatch.*CREATE' out/report.html || die "the report lacks them"
}

# The extension ends a trial as soon as that writes a finding's files, and leaves workers alone.
test_a_failure_of_planfuzz_in_triage_is_not_blamed_on_a_build() {
  clang -shared -fPIC -D_GNU_SOURCE -xc - -o no_files.so <<'END'
#include <errno.h>
#include <string.h>
#include <sys/resource.h>
int sqlite3_extension_init(void) {
  int is_trial = strcmp(program_invocation_short_name, "planfuzz") == 0;
  return is_trial ? setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0}) : 0;
}
END
  write_open_bug
  expect_status 3 "$PLANFUZZ" reduce open.sql --sqlite "$scratch/planted" --sanitizer none \
    --load ./no_files.so --out broken
  expect_last_line '^No verdict on open.sql: planfuzz itself failed'
  expect_status 1 "$PLANFUZZ" reduce open.sql --sqlite 3.54.1 --out reduced
  mkdir -p out/untriaged
  cp reduced/findings/*/case.pb out/untriaged/mismatch-1-0-1@0
  expect_status 3 fuzz --cold --load ./no_files.so --time 0 --out out
  expect_last_line '^No verdict: planfuzz itself failed on 1 report'
  cmp reduced/findings/*/case.pb out/unconfirmed/mismatch-*.pb || die "the case was lost"
}

test_an_emptied_worker_is_built_again() {
  local worker
  worker=$("$home/engine.sh" "$scratch/planted" fast:worker)
  # A private cache, so that no other test meets the empty file.
  mkdir -p cache/planfuzz/engines
  cp -r "${worker%/*}" cache/planfuzz/engines
  : >"cache/planfuzz/engines/${worker#*/engines/}"
  XDG_CACHE_HOME=$PWD/cache expect_status 0 fuzz_unseeded --time 1s --oracle error --out out
  expect_json out/summary.json '.cases > 0'
}

test_a_run_that_tests_nothing_does_not_pass() {
  expect_status 0 fuzz_unseeded --runs 5 --out=-dash
  expect_json ./-dash/summary.json '.cases == 5'
  expect_status 3 fuzz --cold --time 0 --out idle
  expect_last_line 'nothing was tested'
  echo 'CREATE TABLE t(a);' >bare.sql
  expect_status 3 fuzz --cold --from bare.sql --runs 1 --out bare
  expect_last_line 'no conclusive check'
  mkdir locked
  ln -s /proc/self/fdinfo locked/corpus
  expect_status 2 fuzz --cold --runs 5 --out locked
  expect_output 'cannot write locked/corpus'
}

test_a_large_corpus_does_not_take_the_whole_run() {
  echo 'WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c WHERE x < 9000)
    SELECT max(x) FROM c;' >slow.sql
  expect_status 0 "$PLANFUZZ" import slow.sql --sqlite 3.54.1 --out .
  mkdir -p out/corpus
  for _ in {1..40}; do cat slow.pb; done >large.pb
  tee out/corpus/{1..900} <large.pb >/dev/null
  expect_status 0 fuzz_unseeded --time 4s --oracle error --out out
  expect_output 'only part of the corpus was loaded'
  expect_json out/summary.json '.corpus > 900'
}

test_each_starting_point_gets_every_variant() {
  local file
  # One script serves for the faults, whose reduction is slow.
  for file in "$root"/known/{[abdeg-i]*,co*,f[b-z]*,fault-in-reading-*}.sql; do
    expect_status 1 fuzz --sqlite 3.54.1 --cold --from "$file" --fail-fast --runs 1 --out "${file##*/}"
  done
}

test_a_users_own_files_are_not_overwritten() {
  local name
  for name in report.html summary.json; do
    mkdir "with-$name"
    echo '{"mine": true}' >"with-$name/$name"
    expect_status 2 fuzz --runs 1 --out "with-$name"
    expect_output "$name is not planfuzz's own"
    expect_json "with-$name/$name" '. == {mine: true}'
  done
}

test_a_new_engine_has_the_entries_checked_again() {
  write_bug
  expect_status 1 "$PLANFUZZ" reduce bug.sql --sqlite 3.28.0 --out out
  local old=(run --sqlite 3.28.0 --sanitizer none --cold --jobs 1 --time 0 --out out)
  expect_status 1 "$PLANFUZZ" "${old[@]}"
  expect_status 0 fuzz_unseeded --runs 3 --out out
  expect_output '^gone '
  expect_json out/findings/*/finding.json '.gone and .sqlite == "3.28.0"'
  expect_json out/summary.json '.findings == 0 and .gone == 1'
  expect_status 1 "$PLANFUZZ" "${old[@]}"
  expect_json out/summary.json '.findings >= 1 and .gone == 0'
}

test_the_cache_follows_every_file_that_is_compiled() {
  mkdir -p wrapper/parts
  echo '#include "parts/engine.c"' >wrapper/sqlite3.c
  echo 'int answer = 1;' >wrapper/parts/engine.c
  local first
  first=$("$home/engine.sh" wrapper plain:library)
  echo 'int answer = 2;' >wrapper/parts/engine.c
  [[ $("$home/engine.sh" wrapper plain:library) != "$first" ]] || die "the edit was not compiled"
}

run_tests
