#!/bin/bash
# Usage: bench/parse_rate.sh [SQLITE]
# How much of the SQL in SQLite's own tests goes into the tree and prints back to SQL with the same
# result. The tests come from the distribution's source package, and so does the engine unless
# SQLITE names another. The statements that miss are listed in build/parse_rate/misses.txt.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "$0")")")
home=$root/build/lib/planfuzz
work=$root/build/parse_rate

"$root/build.sh"
library=$("$home/engine.sh" "${1-}" plain:library)
mkdir -p "$work"
[[ -d $work/package/test ]] || "$home/debian_source.sh" sqlite3 "$work/package" >&2
clang -O2 -D_GNU_SOURCE -I"$root" -I"$root/build/generated" -o "$work/parse_rate" \
  "$root/bench/parse_rate.c" "$home/libplanfuzz.a" -lprotobuf-c -lm -ldl

cd "$work/package/test"
for family in where join select window with rowvalue; do
  printf '%s* ' "$family"
  "$work/parse_rate" "$library" "$family"*.test
done 2>"$work/misses.txt" | awk '
  function row(name, accepted, held, same) {
    printf "%-10s %9d %8d %12d %7.2f%%\n", name, accepted, held, same, 100 * same / accepted
  }
  BEGIN { printf "%-10s %9s %8s %12s %8s\n", "tests", "accepted", "in tree", "same result", "share" }
  { row($1, $2, $3, $4); accepted += $2; held += $3; same += $4 }
  END { row("all", accepted, held, same) }'
