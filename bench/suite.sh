#!/bin/bash
# Usage: bench/suite.sh OUT
# Checks the SQL of SQLite's own Tcl tests, from the distribution's source package, on the engine
# of that package. Prints how much of it goes unchecked and why, and then each alarm, for reading.
# A file whose report is already in OUT is not checked again. JOBS is the number at a time.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "$0")")")
build=${PLANFUZZ_BUILD:-$root/build}
out=${1:?usage: bench/suite.sh OUT}
[[ ${PLANFUZZ_BUILD-} ]] || "$root/build.sh" bench
mkdir -p "$out/reports"
[[ -d $out/package ]] || "$root/scripts/debian_source.sh" sqlite3 "$out/package" >&2
library=$("$build/lib/planfuzz/engine.sh" '' plain:library)

# A statement is accepted if it compiles. Every exit status up to 3 comes with a report.
check_file() {
  local report=$out/reports/${1##*/}.json
  [[ ! -s $report ]] || return 0
  { "$build/planfuzz" check --json --sqlite "$library" "$1" 2>/dev/null || (($? <= 3)); } | jq '
    .files[0] | .path as $path | [.runs[].statements[]]
    | map(select(.status | IN("syntax-error", "rejected", "refused") | not)) as $accepted
    | def is_decided: .as_expected != null or (.failures + .checks | any(.verdict != "inconclusive"));
      {accepted: ($accepted | length),
       queries_and_writes: ($accepted | map(select(.verb | IN("SELECT", "INSERT", "UPDATE", "DELETE")))
                            | length),
       expected: (map(select(.as_expected != null)) | length),
       inconclusive: ($accepted | map(select(.checks != [] and (is_decided | not))) | length),
       unchecked: ($accepted | map(select(.unchecked and (is_decided | not)).unchecked)),
       alarms: map(.failures[] | "\($path):\(.line): \(.kind): \(.message | split("\n")[0])")}' \
    >"$report.draft"
  mv "$report.draft" "$report"
}

export -f check_file
export out build library
# shellcheck disable=SC2016 # The inner shell expands it.
grep -lZ 'execsql' "$out"/package/test/*.test |
  xargs -0 -n1 -P"${JOBS:-$(nproc)}" bash -eo pipefail -c 'check_file "$0"'

jq -rs '
  (map(.accepted) | add) as $accepted | (map(.unchecked[]) | length) as $unchecked
  | "files\t\(length)", "accepted\t\($accepted)",
    "queries and writes\t\(map(.queries_and_writes) | add)",
    "held to the test'\''s result\t\(map(.expected) | add)",
    "inconclusive\t\(map(.inconclusive) | add)",
    "unchecked\t\($unchecked)\t\(10000 * $unchecked / $accepted | round / 100)%",
    (map(.unchecked[]) | group_by(.) | sort_by(-length)[:10][] | "  \(length)\t\(.[0])"),
    "alarms\t\(map(.alarms[]) | length)", .[].alarms[]' "$out"/reports/*.json
