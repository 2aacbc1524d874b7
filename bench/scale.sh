#!/bin/bash
# Usage: bench/scale.sh [SCRIPT]...
# Prints the CPU-seconds that `check` takes on made-up scripts of growing size, and on each SCRIPT.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "$0")")")
build=${PLANFUZZ_BUILD:-$root/build}
[[ ${PLANFUZZ_BUILD-} ]] || "$root/build.sh" bench
library=$("$build/lib/planfuzz/engine.sh" 3.54.1 plain:library)

tables() {
  seq "$1" | sed 's/.*/CREATE TABLE t&(a, b); INSERT INTO t& VALUES (1, 2); SELECT a FROM t& WHERE b > 1;/'
}

updates() {
  echo "CREATE TABLE t(id INTEGER PRIMARY KEY, n); INSERT INTO t SELECT value, 0 FROM generate_series(1, $1);"
  seq -f 'UPDATE t SET n = n + 1 WHERE id = %.0f;' "$1"
}

ctes() {
  echo 'CREATE TABLE c0(a, b); INSERT INTO c0 VALUES (1, 2), (3, 4); WITH'
  for ((i = 1; i <= $1; i++)); do echo "c$i AS (SELECT a, b FROM c$((i - 1)) WHERE a < b)"; done | paste -sd,
  echo "SELECT * FROM c$1;"
}

# time_check NAME, with the script on standard input
time_check() {
  local TIMEFORMAT='%U %S'
  { time "$build/planfuzz" check --sqlite "$library" - >/dev/null; } 2>&1 |
    awk -v name="$1" '{ printf "%s\t%.2f\n", name, $1 + $2 }'
}

for size in 300 3000; do tables "$size" | time_check "$size tables"; done
for size in 500 2000; do updates "$size" | time_check "$size updates"; done
for size in 5 50; do ctes "$size" | time_check "$size CTEs"; done
for script; do time_check "${script##*/}" <"$script"; done
