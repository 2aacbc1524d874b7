#!/bin/bash
# Plants each one-edit bug of tests/mutants-postgres/ in Debian's PostgreSQL 15, and then a harmless
# edit, and fuzzes each for a minute on one core with --base HEAD. Those in held-out/ are for
# measuring only: change nothing because one of them is missed.
#
#   bench/postgres.sh OUT [SEED]
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "$0")")")
planfuzz=${PLANFUZZ_BUILD:-$root/build}/planfuzz
out=$(realpath -m "${1:?usage: bench/postgres.sh OUT [SEED]}")
seed=${2:-1}
checkout=$out/checkout

field() { sed -n "s/^-- $2: \\?//p" "$1"; }

# edit FILE FIND REPLACE: the first place only.
edit() {
  local text
  git -C "$checkout" checkout --quiet .
  text=$(<"$checkout/$1")
  [[ $text == *"$2"* ]] || { echo "$1 lacks: $2" >&2 && exit 2; }
  printf '%s\n' "${text/"$2"/"$3"}" >"$checkout/$1"
}

# Prints the exit status, and the seconds to the first entry.
# fuzz NAME
fuzz() {
  local status=0
  rm -rf "${out:?}/$1"
  "$planfuzz" run --engine "postgres:$checkout" --base HEAD --jobs 1 --time 60 --seed "$seed" \
    --fail-fast --out "$out/$1" >"$out/$1.log" 2>&1 || status=$?
  printf '%s\t%s\t%s\n' "$1" "$status" \
    "$(find "$out/$1" -path '*/findings/*' -name finding.json -exec jq .first_seen_s {} + | sort -n | head -n1)"
}

if [[ ! -d $checkout/.git ]]; then
  mkdir -p "$out"
  "$root/scripts/debian_source.sh" postgresql-15 "$checkout" >"$out/source.log" 2>&1
  git -C "$checkout" init --quiet
  git -C "$checkout" add configure configure.ac GNUmakefile.in config src .gitignore
  git -C "$checkout" -c user.name=bench -c user.email= commit --quiet -m 'As released'
fi
printf 'edit\tstatus\tfound_after_s\n'
for mutant in "$root"/tests/mutants-postgres/{,held-out/}*.sql; do
  edit "$(field "$mutant" file)" "$(field "$mutant" find)" "$(field "$mutant" replace)"
  # Its own script shows that it is a bug.
  "$planfuzz" check --engine "postgres:$checkout" "$mutant" >"$out/check.log" 2>&1 &&
    echo "${mutant##*/} passes its own script" >&2
  fuzz "$(basename "$mutant" .sql)"
done
edit src/backend/optimizer/path/costsize.c 'seq_page_cost * baserel->pages' 'seq_page_cost * 3 * baserel->pages'
fuzz harmless
