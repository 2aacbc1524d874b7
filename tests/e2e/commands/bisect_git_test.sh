#!/bin/bash
# bisect --git names the commit that brought a bug in, and leaves the checkout alone.
source tests/e2e/lib.sh

stock=$(release_source 3.54.1)
mutant=$root/tests/mutants/union-limit-one-ignores-offset.sql
engine='my checkout/sqlite'

# commit NAME
commit() {
  echo "$1" >'my checkout/NEWS'
  git -C 'my checkout' add .
  git -C 'my checkout' -c user.name=test -c user.email=test@example.org commit -qm "$1"
  git -C 'my checkout' tag "$1"
}
hash_of() { git -C 'my checkout' rev-parse "$1"; }
bisect() { "$PLANFUZZ" bisect "$mutant" --sqlite "$engine" "$@"; }
snapshot() { find 'my checkout' -type f -printf '%p %s %T@\n' | sort; }

git init -q 'my checkout'
mkdir "$engine" temporary
export TMPDIR=$PWD/temporary
cp "$stock"/sqlite3*.[ch] "$engine"
commit start
echo '#error unfinished' >>"$engine/sqlite3.c"
commit broken
cp "$stock/sqlite3.c" "$engine"
commit mended
"$root/tests/apply_mutant.sh" "$mutant" "$stock" "$engine"
commit culprit
echo '#error unfinished' >>"$engine/sqlite3.c"
commit broken-again
git -C "$engine" checkout -q culprit -- .
commit later
echo 'an edit that is not committed' >>"$engine/sqlite3.c"
snapshot >before

expect_status 1 bisect --git start..later
expect_output '^The commit that brought the bug in'
expect_last_line '^[0-9a-f]+ culprit$'

snapshot | diff before - || die "the checkout was touched"
[[ -z $(ls temporary) ]] || die "it left its repository behind"

expect_status 0 bisect --git start..mended
expect_status 3 bisect --git culprit..later
expect_last_line 'GOOD has the bug too'
expect_status 3 bisect --git start..broken
expect_output 'broken: skipped, for it does not build'
expect_status 2 bisect --git later..start
expect_status 2 bisect --git start..no-such-tag
expect_status 2 bisect --git start
expect_status 2 bisect

# A commit that does not build, just before the bug, cannot be ruled out.
git -C 'my checkout' checkout -qf broken
"$root/tests/apply_mutant.sh" "$mutant" "$stock" "$engine"
commit straight-after
bisect --git start.. --json >result.json 2>/dev/null || (($? == 1))
expect_json result.json ".tried[\"$(hash_of broken)\"] == \"cannot-run\" and
  .first_bad == [\"$(hash_of straight-after)\", \"$(hash_of broken)\"]"
