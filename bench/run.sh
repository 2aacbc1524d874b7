#!/bin/bash
# The benchmark. docs/benchmarks.md explains its columns.
#
#   bench/run.sh [--short] OUT [PART]...
#
# The parts are bugs, mutants, cold_mutants, suspects, feedback, flips, coverage, rate and memory.
# Each prints a table, of medians where it has several seeds. Together they take about four hours on 2
# cores, or half an hour with --short. A campaign that is already in OUT is not run again. RELEASES,
# MUTANTS (files), SEEDS, BUGS_S, MUTANTS_S, FEEDBACK_S and MEMORY_S (seconds for a campaign of
# each) and JOBS (campaigns at a time) override the defaults. FLIPS names the sample of flips.
set -euo pipefail
shopt -s nullglob inherit_errexit

root=$(dirname "$(dirname "$(readlink -f "$0")")")
build=${PLANFUZZ_BUILD:-$root/build}
planfuzz=$build/planfuzz

bugs_s=600 feedback_s=600 coverage_s=300 rate_s=20 memory_s=3600 mutants_s=60
if [[ ${1-} == --short ]]; then
  bugs_s=60 feedback_s=30 coverage_s=30 rate_s=10 memory_s=60 mutants_s=10
  : "${SEEDS:=1}"
  shift
fi
: "${RELEASES:=3.28.0 3.39.1 3.41.1 3.52.0}" "${SEEDS:=1 2 3}" "${JOBS:=$(nproc)}"
: "${FLIPS:=tuning}" "${FLIPS_RELEASE:=3.41.1}"
bugs_s=${BUGS_S:-$bugs_s} mutants_s=${MUTANTS_S:-$mutants_s} memory_s=${MEMORY_S:-$memory_s}
feedback_s=${FEEDBACK_S:-$feedback_s}
out=${1:?usage: bench/run.sh [--short] OUT [PART]...}
shift
(($#)) || set -- bugs mutants cold_mutants suspects feedback coverage rate memory

# ---- Running campaigns ----

# Status 1 only means that it found something, and 3 that it would not vouch for the engine.
found() { "$@" || (($? == 1 || $? == 3)); }

# campaign FOLDER RELEASE SECONDS SEED OPTION...
campaign() {
  [[ ! -f $1/finished ]] || return 0
  rm -rf "$1"
  found "$planfuzz" run --out "$1" --sqlite "$2" --time "$3" --seed "$4" --jobs 1 \
    --sanitizer none "${@:5}" >"$1.log" 2>&1
  touch "$1/finished"
}

running=0

# Starts the command as soon as a core is free.
on_a_core() {
  if ((running++ >= JOBS)); then wait -n; fi
  "$@" &
}

await_cores() {
  for ((running = running < JOBS ? running : JOBS; running > 0; running--)); do wait -n; done
}

# ---- Reading them ----

# Reads rows as JSON, and prints the medians of those that have the same first column.
medians() {
  jq -rs '
    def median: sort | .[(length - 1) / 2 | floor];
    (.[0] | keys_unsorted) as $columns | $columns,
    (group_by(.[$columns[0]])[] | [$columns[] as $column | map(.[$column]) | median
                                   | if type == "number" then . * 10 | round / 10 else . end])
    | @tsv'
}

later_releases() {
  awk -v tested="$1" 'seen { print $1 } $1 == tested { seen = 1 }' "$root/scripts/releases.tsv"
}

# Checks each entry's script on each later release, and prints the first that passes it, by entry.
# 'planfuzz bisect' on each would give the same, in ten times as long.
fixes() {
  local entry release
  mkdir -p "$1/scripts"
  for entry in "$1"/findings/*/; do
    jq -e '.kind == "wrong-result"' "$entry/finding.json" >/dev/null || continue
    jq -r .sql "$entry/finding.json" >"$1/scripts/$(basename "$entry").sql"
  done
  for release in $(later_releases "$(jq -r .sqlite "$1/summary.json")"); do
    # A release may also reject a script, or give no verdict on it.
    "$planfuzz" check "$1/scripts" --sqlite "$release" --json 2>>"$1.log" || (($? <= 3))
  done | jq -s '[.[] | .sqlite as $release | .files[] | select(.result == "passed")
                 | {key: (.path | sub(".*/"; "") | rtrimstr(".sql")), value: $release}]
                | reverse | from_entries'
}

entries() {
  [[ -s $1/fixes.json ]] || fixes "$1" >"$1/fixes.json"
  jq -s --slurpfile fixes "$1/fixes.json" '
    map(select(.kind == "wrong-result")
        | {id, fix: ($fixes[0][.id] // "open"), cures: .signature.cures,
           constructs: .signature.constructs, hits, first_seen_s, setup_statements, sql_bytes,
           reduce_s, sql})
    | sort_by(.fix, .cures)' "$1"/findings/*/finding.json </dev/null
}

# bugs_row LABEL FOLDER
bugs_row() {
  entries "$2" >"$2/entries.json"
  jq --arg run "$1" --slurpfile entries "$2/entries.json" '
    $entries[0] as $all | ($all | map(select(.fix != "open"))) as $fixed
    | def groups: map([.fix, .cures]) | unique | length;
      {$run, entries: ($all | length), groups: ($all | groups), fixed_groups: ($fixed | groups),
       fixing_releases: ($fixed | map(.fix) | unique | length),
       first_s: ($all | map(.first_seen_s) | min), edges,
       nonempty_percent: (100 * .checks_nonempty / .checks),
       triage_percent: (100 * .triage_cpu_s / .cpu_s)}' "$2/summary.json"
}

# ---- The parts ----

part_bugs() {
  local release seed
  for seed in $SEEDS; do
    for release in $RELEASES; do
      on_a_core campaign "$out/bugs-$release-$seed" "$release" "$bugs_s" "$seed" --cold
    done
  done
  await_cores
  for release in $RELEASES; do
    for seed in $SEEDS; do bugs_row "$release" "$out/bugs-$release-$seed"; done
  done | medians
}

part_feedback() {
  local level seed
  for seed in $SEEDS; do
    for level in none edges; do
      PLANFUZZ_FEEDBACK=$level \
        on_a_core campaign "$out/feedback-$level-$seed" 3.41.1 "$feedback_s" "$seed" --cold
    done
  done
  await_cores
  for level in none edges; do
    for seed in $SEEDS; do bugs_row "$level" "$out/feedback-$level-$seed"; done
  done | medians
}

# Mutants are built at -O0, so that each compiles in seconds.
mutant_flags=-O0

release_of() { sed -n 's/^-- release: //p' "$1" | grep . || echo 3.54.1; }

# make_mutant FILE
make_mutant() {
  "$root/tests/apply_mutant.sh" "$1" "$("$build/lib/planfuzz/engine.sh" "$(release_of "$1")" source)" \
    "$out/mutants/$(basename "$1" .sql)"
}

# Prints a line for each entry of the campaign: when it was first seen, and whose bug it is. It is
# the mutant's only if the release passes its case, and nobody's if the release gives no verdict.
# owners FOLDER RELEASE
owners() {
  local entry status owner=([0]=mutant [1]=release [3]=nobody)
  for entry in "$1"/findings/*/finding.json; do
    if [[ ! -s ${entry%/*}/owner ]]; then
      status=0
      "$planfuzz" check --sqlite "$2" --reference "$2" "${entry%/*}/case.pb" >/dev/null 2>&1 ||
        status=$?
      echo "${owner[status]:?}" >"${entry%/*}/owner"
    fi
    echo "$(jq .first_seen_s "$entry") $(<"${entry%/*}/owner")"
  done
}

# fuzz_with_base FOLDER ENGINE RELEASE SEED
fuzz_with_base() {
  PLANFUZZ_ENGINE_CFLAGS=$mutant_flags campaign "$1" "$2" "$mutants_s" "$4" --base "$3" --cold \
    --fail-fast
}

# The same without one. --fail-fast would stop at a bug of the release, so this watches the entries.
fuzz_cold() {
  [[ ! -f $1/finished ]] || return 0
  rm -rf "$1"
  PLANFUZZ_ENGINE_CFLAGS=$mutant_flags "$planfuzz" run --out "$1" --sqlite "$2" \
    --time "$mutants_s" --seed "$4" --jobs 1 --sanitizer none --cold >"$1.log" 2>&1 &
  while [[ -d /proc/$! && $(owners "$1" "$3") != *mutant* ]]; do sleep 1; done
  kill $! 2>/dev/null || true
  found wait $!
  touch "$1/finished"
}

# mutant_row FUZZER FILE: for each seed, the seconds to the first entry that is the mutant's, or "-".
mutant_row() {
  local seed name times=() others=0 differing=() lines
  name=$(basename "$2" .sql)
  for seed in $SEEDS; do
    lines=$(owners "$out/$1-$name-$seed" "$(release_of "$2")" | sort -n)
    times+=("$(awk '$2 == "mutant" && !n++ { printf "%.1f", $1 } END { if (!n) print "-" }' <<<"$lines")")
    others=$((others + $(grep -cE 'release|nobody' <<<"$lines" || true)))
    differing+=("$(jq -r '.change.programs_differing // "-"' "$out/$1-$name-$seed/summary.json")")
  done
  printf '%s\t%s\t%s\t%s\n' "$name" "${times[*]}" "$others" "${differing[*]}"
}

# fuzz_mutants FUZZER
fuzz_mutants() {
  local file files=() name seed
  for file in ${MUTANTS:-"$root"/tests/mutants/*.sql}; do files+=("$file"); done
  for file in "${files[@]}"; do make_mutant "$file"; done
  for seed in $SEEDS; do
    for file in "${files[@]}"; do
      name=$(basename "$file" .sql)
      on_a_core "$1" "$out/$1-$name-$seed" "$out/mutants/$name" "$(release_of "$file")" "$seed"
    done
  done
  await_cores
  printf 'mutant\tfound_after_s\tother_entries\tprograms_differing\n'
  for file in "${files[@]}"; do mutant_row "$1" "$file"; done
}

part_mutants() { fuzz_mutants fuzz_with_base; }

part_cold_mutants() { fuzz_mutants fuzz_cold; }

# Reduces the mutant's own script. Where no oracle sees the bug by itself, the release is the
# reference, which unlike a base says nothing of where the edit is.
# locate FILE FOLDER
locate() {
  local -x PLANFUZZ_ENGINE_CFLAGS=$mutant_flags
  local engine=(--sqlite "$out/mutants/$(basename "$1" .sql)") status=0
  [[ ! -f $2/finished ]] || return 0
  rm -rf "$2"
  make_mutant "$1"
  "$planfuzz" check "$1" "${engine[@]}" >"$2.log" 2>&1 || status=$?
  ((status == 1)) || engine+=(--reference "$(release_of "$1")")
  found "$planfuzz" reduce "$1" "${engine[@]}" --sanitizer none --out "$2" >"$2.log" 2>&1
  touch "$2/finished"
}

# suspects_row FILE
suspects_row() {
  local name=${1##*tests/mutants/}
  jq -s --arg mutant "${name%.sql}" --arg edited "$(sed -n 's/^-- function: //p' "$1")" '
    .[0] | {$mutant, $edited, rank: ([null, .suspects[]?.function] | index($edited)),
            first_suspect: .suspects[0].function, locate_s}' \
    "$out/suspects-$(basename "$1" .sql)"/findings/*/finding.json </dev/null
}

part_suspects() {
  local file files=()
  for file in ${MUTANTS:-"$root"/tests/mutants/*.sql "$root"/tests/mutants/*/*.sql}; do files+=("$file"); done
  for file in "${files[@]}"; do
    on_a_core locate "$file" "$out/suspects-$(basename "$file" .sql)"
  done
  await_cores
  for file in "${files[@]}"; do suspects_row "$file"; done | jq -rs '
    def within($rank): map(select(.rank and .rank <= $rank)) | length;
    (.[0] | keys_unsorted), (.[] | map(. // "-")),
    ["of \(length)", "first: \(within(1))", "in three: \(within(3))", "in five: \(within(5))",
     "median: \(map(.locate_s | values) | sort | .[(length - 1) / 2 | floor])"] | @tsv'
}

# Prints 2,000 branches of the planner, the code generator and the writes, with their places. The
# two samples, "tuning" and "untouched", share no site.
# sample_of_flips NAME
sample_of_flips() {
  local engine=("$build/lib/planfuzz/engine.sh" "$FLIPS_RELEASE")
  awk -F'\t' -v OFS='\t' -v half="$([[ $1 == tuning ]] && echo 0 || echo 1)" '
    NR == FNR && match($0, /^\/\*+ Begin file [a-z0-9_]+\.c/) { split($0, words, " "); file = words[4] }
    NR == FNR { file_of[FNR] = file; next }
    file_of[$1] ~ /^(where|wherecode|whereexpr|select|expr|resolve|window|insert|update|upsert|delete|trigger|fkey)\.c$/ {
      site = FNR - 1; hash = site * 40503 % 65521; hash = hash * hash % 65521
      if (hash % 2 == half)
        for (way = 0; way < 2; way++)
          print (hash + way * 32003) * 7919 % 65521, 2 * site + way, file_of[$1], $3, $1
    }' "$("${engine[@]}" source)/sqlite3.c" "$("${engine[@]}" flip:sites)" |
    sort -n | awk 'NR <= 2000' | cut -f2-
}

# replay_on_flips FOLDER SEED
replay_on_flips() {
  local engine=("$build/lib/planfuzz/engine.sh" "$FLIPS_RELEASE")
  [[ ! -s $1/flips-$FLIPS.tsv ]] || return 0
  [[ -f $1/finished ]] || rm -f "$1.cases"
  PLANFUZZ_CASE_LOG=$1.cases campaign "$1" "$FLIPS_RELEASE" "$feedback_s" "$2" --cold
  cut -f1 "$out/flips-$FLIPS.tsv" |
    "$build/tests/flips" "$("${engine[@]}" flip:library)" "$("${engine[@]}" fast:library)" "$1.cases" |
    cut -f2- | paste "$out/flips-$FLIPS.tsv" - >"$1/flips.part"
  mv "$1/flips.part" "$1/flips-$FLIPS.tsv"
}

# Prints how many flips the campaign noticed, all and hard ones, by each of six times. A flip is hard
# if the first ten seconds of the campaign "first" miss it.
# flips_rows LABEL FOLDER
flips_rows() {
  awk -F'\t' -v label="$1" -v end="$feedback_s" '
    NR == FNR { is_hard[$1] = $6 < 0 || $6 > 10; next }
    { for (i = 0; i < 6; i++) {
        reached[i] += $5 >= 0 && $5 <= end / 2 ^ i
        if ($6 >= 0 && $6 <= end / 2 ^ i) { noticed[i]++; hard[i] += is_hard[$1] } } }
    END { for (i = 0; i < 6; i++)
            printf "{\"run\": \"%s %5d s\", \"reached_percent\": %f, \"noticed_percent\": %f, \"hard_noticed\": %d}\n",
                   label, end / 2 ^ i, 100 * reached[i] / FNR, 100 * noticed[i] / FNR, hard[i] }' \
    "$out/flips-first/flips-$FLIPS.tsv" "$2/flips-$FLIPS.tsv"
}

# Draws the last column of a table as a bar.
plot() { awk -F'\t' '{ bar = ""; while (NR > 1 && length(bar) < $NF / 2) bar = bar "#"; print $0 "\t" bar }'; }

part_flips() {
  local level seed
  sample_of_flips "$FLIPS" >"$out/flips-$FLIPS.tsv"
  feedback_s=10 PLANFUZZ_FEEDBACK=none on_a_core replay_on_flips "$out/flips-first" 99
  for seed in $SEEDS; do
    for level in none edges; do
      PLANFUZZ_FEEDBACK=$level on_a_core replay_on_flips "$out/flips-$level-$seed" "$seed"
    done
  done
  await_cores
  for level in none edges; do
    for seed in $SEEDS; do flips_rows "$level" "$out/flips-$level-$seed"; done
  done | medians | plot
  # The blind spots.
  printf 'function\tnever_reached\tnever_noticed\n'
  awk -F'\t' '$5 >= 0 { reached[$1] } $6 >= 0 { noticed[$1] } { function_of[$1] = $3 }
    END { for (flip in function_of) {
            unreached[function_of[flip]] += !(flip in reached)
            unnoticed[function_of[flip]] += !(flip in noticed) }
          for (name in unnoticed) print name "\t" unreached[name] "\t" unnoticed[name] }' \
    "$out"/flips-*/"flips-$FLIPS.tsv" | sort -k3,3nr -k1,1 | awk 'NR <= 15'
}

# cover FOLDER SEED
cover() {
  campaign "$1" 3.52.0 "$coverage_s" "$2"
  [[ -f $1/coverage.json ]] || "$planfuzz" report "$1" --coverage >>"$1.log" 2>&1
}

part_coverage() {
  local seed
  for seed in $SEEDS; do
    on_a_core cover "$out/coverage-$seed" "$seed"
  done
  await_cores
  for seed in $SEEDS; do
    jq '.optimiser | {run: "3.52.0", branches, covered, percent: (100 * .covered / .branches)}' \
      "$out/coverage-$seed/coverage.json"
  done | medians
}

# rate_row ORACLES FEEDBACK SEED
rate_row() {
  local folder=$out/rate-$1-$2-$3 oracles=()
  [[ $1 == all ]] || oracles=(--oracle "$1")
  if [[ ! -s $folder/replay.json ]]; then
    rm -rf "$folder" "$folder.trace"
    PLANFUZZ_FEEDBACK=$2 PLANFUZZ_TRACE=$folder.trace \
      campaign "$folder" 3.52.0 "$rate_s" "$3" --cold "${oracles[@]}"
    "$build/tests/replay" "$("$build/lib/planfuzz/engine.sh" 3.52.0 fast:library)" \
      "$folder.trace" >"$folder/replay.json"
    rm "$folder.trace"
  fi
  jq -s --arg run "$1 $2" '. as [$summary, $replay] | $summary
    | (.cpu_s - .triage_cpu_s) as $fuzzing_s
    | {$run, conclusive_per_cpu_s: (.checks_conclusive / .cpu_s), cases_per_cpu_s: (.cases / .cpu_s),
       triage_percent: (100 * .triage_cpu_s / .cpu_s),
       harness_percent: (100 - 100 * $replay.engine_s / $fuzzing_s),
       distinct_percent: (100 * $replay.distinct_queries / $replay.queries),
       plan_shapes: $replay.plan_shapes,
       conclusive_percent: (100 * .checks_conclusive / .checks),
       nonempty_percent: (100 * .checks_nonempty / .checks),
       statements_ok_percent: (100 * .statements_ok / .statements)}' \
    "$folder"/{summary,replay}.json
}

# One campaign at a time, so that nothing else is running.
part_rate() {
  local seed level
  for seed in $SEEDS; do
    rate_row norec,tlp edges "$seed"
    for level in none edges; do rate_row all "$level" "$seed"; done
  done | medians
}

# Prints the age in seconds and the resident KiB of the campaign's worker, until the campaign ends.
watch_worker() {
  while [[ -d /proc/$1 ]]; do
    ps --ppid "$1" -o etimes=,rss=,args= | awk '/ -seed=/ { print $1, $2 }' || true
    sleep $((memory_s / 60))
  done
}

# One seed, since it takes an hour. A worker that has had to start again shows a lower age.
part_memory() {
  local folder=$out/memory
  if [[ ! -f $folder/finished ]]; then
    rm -rf "$folder"
    "$planfuzz" run --out "$folder" --sqlite 3.54.1 --time "$memory_s" --seed "${SEEDS%% *}" \
      --jobs 1 --sanitizer address >"$folder.log" 2>&1 &
    watch_worker $! >"$folder.samples"
    found wait $!
    touch "$folder/finished"
  fi
  awk 'BEGIN { print "sample\tworker_age_s\tresident_mib" }
       NR % 10 == 9 { print NR "\t" $1 "\t" int($2 / 1024) }' "$folder.samples"
}

if [[ -z ${PLANFUZZ_BUILD-} ]]; then
  "$root/build.sh" bench
fi
mkdir -p "$out"
out=$(realpath "$out")
for part; do
  echo "== $part"
  "part_$part"
done
