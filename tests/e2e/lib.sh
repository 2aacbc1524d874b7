# shellcheck shell=bash
# Shared by the end-to-end tests. Sourcing it moves to an empty folder, whose name has a space,
# and which goes away at exit. $root is the checkout and $PLANFUZZ the command.
set -euo pipefail

root=$PWD
home=$(dirname "$(readlink -f "$PLANFUZZ")")
scratch=$(mktemp -d -t 'planfuzz test.XXXXXX')
trap 'rm -rf "$scratch"' EXIT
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

# Prints the folder with a pinned release's amalgamation.
release_source() { "$home/engine.sh" "$1" source; }

# Instrumented engines take minutes to optimise, and tests need only a few thousand cases.
use_quick_engines() { export PLANFUZZ_ENGINE_CFLAGS=-O0; }

export root
