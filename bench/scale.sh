#!/bin/bash
# Usage: bench/scale.sh [SCRIPT]...
# Prints the CPU-seconds that `check` takes on made-up scripts of growing size, and on each SCRIPT.
# For `check --db` and `run --db` on databases of growing size, it adds the largest process's MiB.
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

# measure NAME ARGUMENT...: a finding is no failure here.
measure() {
  env time -qo "$work/usage" -f '%U %S %M' "$build/planfuzz" "${@:2}" >"$work/log" 2>&1 ||
    (($? == 1)) || { cat "$work/log" >&2 && exit 1; }
  awk -v name="$1" '{ printf "%s\t%.2f\t%d\n", name, $1 + $2, $3 / 1024 }' "$work/usage"
}

# Each row has about 200 bytes. The two releases add the reals of the UPDATE differently.
databases() {
  local engines=(--sqlite 3.54.1 --base 3.41.1) rows
  local fuzz=(run "${engines[@]}" --cold --runs 1 --seed 1 --jobs 1 --sanitizer none)
  export PLANFUZZ_ENGINE_CFLAGS=-O0
  cd "$work"
  echo 'SELECT kind, amount FROM events WHERE user_id = 7;' >query.sql
  echo 'UPDATE events SET amount = (SELECT sum(0.1) FROM users WHERE id < 11) WHERE id = 7;' >update.sql
  for rows; do
    rm -rf app.db
    sqlite3 app.db "CREATE TABLE users(id INTEGER PRIMARY KEY, email TEXT UNIQUE);
      CREATE TABLE events(id INTEGER PRIMARY KEY, user_id INT REFERENCES users, kind TEXT, amount REAL, body TEXT);
      INSERT INTO users SELECT value, 'u' || value FROM generate_series(1, $rows / 100);
      INSERT INTO events SELECT value, 1 + value / 100, 'k' || (value % 7), value / 4.0,
        printf('%.150c', 'x') || value FROM generate_series(1, $rows - 1);
      CREATE INDEX by_user ON events(user_id)"
    # The first time compiles the engines.
    [[ $rows != "$1" ]] || for command in "check ${engines[*]} query.sql" "${fuzz[*]}"; do
      read -ra words <<<"$command"
      measure warm-up "${words[@]}" --db app.db >/dev/null
    done
    measure "check --db, $rows rows" check "${engines[@]}" --db app.db query.sql
    measure "check --db, an UPDATE, $rows rows" check "${engines[@]}" --db app.db update.sql
    rm -rf planfuzz-out
    measure "run --db, $rows rows" "${fuzz[@]}" --db app.db --from query.sql
    rm -rf planfuzz-out
    measure "run --db, an UPDATE, $rows rows" "${fuzz[@]}" --db app.db --from update.sql
  done
}

slow_queries() {
  local TIMEFORMAT='%U %S' queries=$root/bench/workload/queries.sql
  sqlite3 "$work/shop.db" <"$root/bench/workload/data.sql"
  { time sqlite3 "$work/shop.db" <"$queries" >/dev/null; } 2>&1 |
    awk '{ printf "the shell, slow queries\t%.2f\n", $1 + $2 }'
  measure "check --db, slow queries" check --sqlite 3.54.1 --db "$work/shop.db" "$queries"
}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

(databases 10000 100000 1000000)
slow_queries
for size in 300 3000; do tables "$size" | time_check "$size tables"; done
for size in 500 2000; do updates "$size" | time_check "$size updates"; done
for size in 5 50; do ctes "$size" | time_check "$size CTEs"; done
for script; do time_check "${script##*/}" <"$script"; done
