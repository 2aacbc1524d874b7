# shellcheck shell=bash
# Shared by the end-to-end tests. Sourcing it moves to an empty folder, whose name has a space,
# and which goes away at exit. $root is the checkout and $PLANFUZZ the command.
set -euo pipefail

root=$PWD
home=$(dirname "$(readlink -f "$PLANFUZZ")")
scratch=$(mktemp -d -t 'planfuzz test.XXXXXX')
trap 'jobs -p | xargs -r kill -9 2>/dev/null; rm -rf "$scratch"' EXIT
cd "$scratch"

die() {
  printf 'FAILED at line %s: %s\n' "${BASH_LINENO[-2]}" "$*" >&2
  [[ ! -f $scratch/output ]] || tail -n40 "$scratch/output" >&2
  exit 1
}

# expect_status N COMMAND...: leaves all that the command prints in $scratch/output.
expect_status() {
  local expected=$1 status=0
  shift
  "$@" >"$scratch/output" 2>&1 || status=$?
  ((status == expected)) || die "status $status, not $expected, from: $*"
}

# expect_output PATTERN: an extended regular expression, for the last expect_status.
expect_output() { grep -qE -- "$1" "$scratch/output" || die "the output lacks: $1"; }

# expect_json FILE FILTER: the jq filter must give true.
expect_json() { jq -e "$2" "$1" >/dev/null || die "$1 fails: $2"$'\n'"$(head -c3000 "$1")"; }

# expect_last_line PATTERN
expect_last_line() {
  tail -n1 "$scratch/output" | grep -qE -- "$1" || die "the last line lacks: $1"
}

# Runs each function whose name starts with test_, or only $ONLY, in a folder of its own.
run_tests() {
  local name failed=0
  for name in ${ONLY:-$(compgen -A function test_)}; do
    mkdir "$name"
    # In the background, since the shell ignores errexit in a command that it is testing.
    (cd "$name" && "$name") &
    wait $! || { echo "$name failed" >&2 && failed=1; }
  done
  return "$failed"
}

# Prints the folder with a pinned release's amalgamation.
release_source() { "$home/engine.sh" "$1" source; }

# Instrumented engines take minutes to optimise, and tests need only a few thousand cases.
use_quick_engines() { export PLANFUZZ_ENGINE_CFLAGS=-O0; }

# Makes the engine "planted", the newest release with the faults of planted_faults.c.in, and a
# script that sets them off.
plant_faults() {
  local name
  mkdir planted
  {
    for name in step prepare_v2 column_int64; do echo "#define sqlite3_$name unplanted_$name"; done
    cat "$(release_source 3.54.1)/sqlite3.c" "$root/tests/e2e/planted_faults.c.in"
  } >planted/sqlite3.c
  cat >trigger.sql <<'END'
CREATE TABLE bystander(a, b);
CREATE TABLE t(x, y);
INSERT INTO t VALUES(1, 2), (3, 4);
SELECT x, y FROM t WHERE x < 424242 AND y > 0 ORDER BY y;
END
}

# Writes bug.sql, which 3.28.0 gets wrong, with much that does not matter.
write_bug() {
  cat >bug.sql <<'END'
CREATE TABLE bystander(a, b);
INSERT INTO bystander VALUES(1, 2);
CREATE TABLE rung(h PRIMARY KEY DESC, mark UNIQUE, note) WITHOUT ROWID;
INSERT INTO rung(h) VALUES(10), (20), (30), (40), (50);
REINDEX;
SELECT h FROM rung WHERE h IN (SELECT h FROM rung) AND mark IS NULL;
END
}

# Writes open.sql, which the newest release gets wrong, and which known/ has too.
write_open_bug() {
  cat >open.sql <<'END'
CREATE TABLE t(b TEXT);
INSERT INTO t VALUES (0);
CREATE INDEX i ON t(1) WHERE b = CAST(0 AS REAL);
SELECT b FROM t WHERE b = CAST(0 AS REAL);
END
}

# expect_entries_fail FOLDER CHECK-OPTION...: each entry's own files show its bug.
expect_entries_fail() {
  local file
  for file in "$1"/findings/*/{case.pb,repro.sql}; do
    expect_status 1 "$PLANFUZZ" check "$file" "${@:2}"
  done
}

# wait_until COMMAND...: for up to five minutes, since an engine may have to be compiled first.
wait_until() {
  local tries
  for ((tries = 0; tries < 3000; tries++)); do
    "$@" >/dev/null 2>&1 && return
    sleep 0.1
  done
  die "never came true: $*"
}
