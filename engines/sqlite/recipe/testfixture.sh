#!/bin/bash
# Usage: testfixture.sh CHECKOUT TEST...
# Runs Tcl tests, such as a finding's regression.test, under the testfixture of a SQLite checkout.
# That is built in the cache, so the checkout is not written to. Exits 1 if a test fails.
set -euo pipefail

fail() {
  echo "testfixture.sh: $*" >&2
  exit 2
}

(($# >= 2)) || fail "usage: testfixture.sh CHECKOUT TEST..."
[[ -f $1/test/tester.tcl ]] || fail "$1 is no SQLite checkout: it has no test/tester.tcl"
checkout=$(realpath -- "$1")
shift
work=${XDG_CACHE_HOME:-$HOME/.cache}/planfuzz/testfixtures/$(sha256sum <<<"$checkout" | cut -c1-16)
mkdir -p "$work/build" "$work/source"
exec 9>"$work/lock"
flock 9

# SQLite's makefiles cannot take a path with spaces, so they work on a copy.
build() {
  tar -C "$checkout" --exclude=./.git --exclude=./.pc -cf - . | tar -C "$work/source" -xf -
  cd "$work/build"
  [[ -f Makefile ]] || CFLAGS='-O0 -DSQLITE_ENABLE_STAT4' ../source/configure --enable-fts4 \
    --enable-fts5 --enable-rtree --enable-geopoly
  make testfixture
}
(build) >"$work/log" 2>&1 ||
  fail "cannot build testfixture, which needs the package tcl-dev. $work/log ends:
$(tail "$work/log")"

# A test looks for tester.tcl beside itself, and leaves its databases in the current folder.
status=0
for test; do
  cp -- "$test" "$work/source/test/planfuzz.test"
  printf '%s: ' "$test"
  if (cd "$work/build" && ./testfixture ../source/test/planfuzz.test) >"$work/log" 2>&1 &&
    grep -qE '^0 errors out of' "$work/log"; then
    echo "passes"
  else
    echo "FAILS"
    grep -A3 -E '^!|while executing|Assertion' "$work/log" || tail -n3 "$work/log"
    status=1
  fi
done
exit "$status"
