#!/bin/bash
# However a campaign ends, no worker is left, the folder is usable, and the next run resumes.
source tests/e2e/lib.sh
use_quick_engines
write_bug

fuzz=("$PLANFUZZ" run --sqlite 3.28.0 --sanitizer none --cold --jobs 2 --out "$scratch/out")
cases() { jq .cases out/summary.json; }
has_passed() { (($(cases) > $1)); }
# Every worker has the folder on its command line.
no_workers() { ! pgrep -f "$scratch/out"; }

"${fuzz[@]}" --time 10m --from bug.sql --oracle norec >log 2>&1 &
campaign=$!
wait_until grep -q '^found' log
wait_until has_passed 0
expect_status 2 "${fuzz[@]}" --runs 1
expect_output 'in use by another planfuzz'
kill -INT "$campaign"
status=0
wait "$campaign" || status=$?
((status == 1)) || die "status $status after Ctrl-C"
grep -q 'Found .* in SQLite 3.28.0' log || die "no summary after Ctrl-C: $(cat log)"
no_workers || die "a worker outlived Ctrl-C"
[[ -s out/report.html ]] || die "no report after Ctrl-C"

before=$(cases)
"${fuzz[@]}" --time 10m >log 2>&1 &
campaign=$!
wait_until has_passed "$before"
{ kill -KILL "$campaign" && wait "$campaign"; } 2>/dev/null || true
wait_until no_workers
for finding in out/findings/*; do
  expect_json "$finding/finding.json" '.hits >= 1'
  [[ -s $finding/case.pb && -s $finding/repro.sql && -s $finding/regression.test ]] ||
    die "$finding is incomplete"
done

# A file is written as a draft named after the process. Pointing that at /dev/full fills the disk.
before=$(cases)
# shellcheck disable=SC2016 # The inner shell expands these.
expect_status 2 bash -c 'ln -s /dev/full "out/.draft-$$" && exec "$@"' - "${fuzz[@]}" --time 10m
expect_output 'cannot write .*summary.json: No space left on device'
wait_until no_workers
expect_json out/summary.json ".cases == $before"

# A case that was found but never triaged is not lost.
finding=$(grep -l '"wrong-result"' out/findings/*/finding.json | sed -n 1p)
rm -rf out/untriaged/* out/.state/inbox/*
cp "${finding%/*}/case.pb" out/.state/inbox/mismatch-0000000000000001-0-000000000001
rm -r out/findings
expect_status 1 "${fuzz[@]}" --time 0
expect_json out/summary.json ".findings == 1 and .untriaged == 0 and .cases == $before"
