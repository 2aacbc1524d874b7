#!/bin/bash
# Cold campaigns on one core, and what they found. docs/benchmarks.md explains the columns.
#
#   bench/campaigns.sh [--short] OUT
#
# RELEASES, SEEDS, TIME, ORACLES and PLANFUZZ_FEEDBACK override the defaults. A campaign that is
# already in OUT is not run again. With the defaults it takes two hours, and with --short a minute
# for each release.
set -euo pipefail
shopt -s nullglob

planfuzz=${PLANFUZZ:-$(dirname "$0")/../build/planfuzz}
if [[ ${1-} == --short ]]; then
  : "${SEEDS:=1}" "${TIME:=60s}"
  shift
fi
: "${RELEASES:=3.28.0 3.39.1 3.41.1 3.52.0}" "${SEEDS:=1 2 3}" "${TIME:=10m}"
out=${1:?usage: bench/campaigns.sh [--short] OUT}
mkdir -p "$out"

# Status 1 only means that it found something.
found() { "$@" || (($? == 1)); }

campaign() {
  local release=$1 seed=$2 folder=$3
  [[ -f $folder/summary.json ]] ||
    found "$planfuzz" run --sqlite "$release" --cold --jobs 1 --sanitizer none --time "$TIME" \
      --seed "$seed" ${ORACLES:+--oracle "$ORACLES"} --out "$folder" >"$folder.log" 2>&1
}

# Prints each wrong-result entry, with the first release after the campaign's that passes it.
entries() {
  local release=$1 entry
  for entry in "$2"/findings/*/; do
    jq -e '.kind == "wrong-result"' "$entry/finding.json" >/dev/null || continue
    [[ -f $entry/bisect.json ]] || found "$planfuzz" bisect "$entry" --json >"$entry/bisect.json"
    jq --arg release "$release" --slurpfile bisect "$entry/bisect.json" '
      def number: split(".") | map(tonumber);
      ($bisect[0].releases | to_entries | map(select((.key | number) > ($release | number)))
       | map(select(.value == "passes"))[0].key // "open") as $fix
      | {id, fix: $fix, cures: .signature.cures, constructs: .signature.constructs, hits,
         first_seen_s, setup_statements, sql_bytes, reduce_s}' "$entry/finding.json"
  done | jq -s 'sort_by(.fix, .cures)'
}

for release in $RELEASES; do
  for seed in $SEEDS; do
    folder=$out/$release-$seed
    campaign "$release" "$seed" "$folder"
    entries "$release" "$folder" >"$folder/entries.json"
    jq --slurpfile entries "$folder/entries.json" '$entries[0] as $found | {
      release: .sqlite, entries: ($found | length),
      fix_groups: ($found | map([.fix, .cures]) | unique | length),
      first_s: ($found | map(.first_seen_s) | min), cpu_s, edges,
      conclusive_per_cpu_s: (.checks_conclusive / .cpu_s),
      conclusive_percent: (100 * .checks_conclusive / .checks),
      nonempty_percent: (100 * .checks_nonempty / .checks),
      statements_ok_percent: (100 * .statements_ok / .statements)}' "$folder/summary.json"
  done
done | jq -rs '
  def median: sort | .[(length - 1) / 2 | floor];
  (.[0] | keys_unsorted) as $columns | $columns,
  (group_by(.release)[] | [$columns[] as $column | map(.[$column]) | median
                           | if type == "number" then . * 10 | round / 10 else . end])
  | @tsv'
