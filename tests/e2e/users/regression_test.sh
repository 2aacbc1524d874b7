#!/bin/bash
# A finding's regression.test can be run again and again, and touches no file of its user's.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh

"$root/scripts/debian_source.sh" sqlite3 checkout >/dev/null 2>&1
checkout=$PWD/checkout
debian=$("$home/engine.sh" '' plain:library)

reduce() { expect_status 1 "$PLANFUZZ" reduce --sqlite "$debian" --sanitizer none --out out "$@"; }

# Only the last test, which is the bug's, fails.
expect_same_failure_twice() {
  local test last
  test=$(echo out/findings/*/regression.test)
  last=$(grep -oE '^do_[a-z_]*test [0-9.]+' "$test" | tail -n1)
  expect_status 1 "$root/scripts/testfixture.sh" "$checkout" "$test" "$test"
  [[ $(grep -c "^!Failures on these tests: planfuzz-${last#* }$" "$scratch/output") == 2 ]] ||
    die "other tests fail than the last"
}

test_a_file_of_any_name_starts_empty() {
  local script=$root/tests/scripts/unusual/lock-outlives-failed-update.sql
  sed "0,/data.db/s##$(printf '"file:%s/data.db"' "$PWD")#; s#^.open data.db#.open \"$PWD/./data.db\"#" \
    "$script" >script.sql
  reduce script.sql
  echo precious >data.db
  expect_same_failure_twice
  [[ $(<data.db) == precious ]] || die "the user's file has changed"
}

test_a_module_that_may_be_missing_has_a_guard() {
  printf '%s\n' 'CREATE VIRTUAL TABLE g USING geopoly(b);' \
    'INSERT INTO g VALUES (geopoly_regular(0, 0, 1, 3), 0);' \
    'SELECT b FROM g WHERE rowid = 1.5;' >script.sql
  reduce script.sql
  grep -q '^ifcapable !geopoly ' out/findings/*/regression.test || die "it has no guard"
  expect_same_failure_twice
}

test_each_connection_gets_the_extension() {
  clang -shared -fPIC -x c "$root/tests/e2e/users/tens.c.in" -o tens.so
  reduce --load "$PWD/tens.so" "$root/tests/scripts/unusual/lock-outlives-failed-update.sql"
  # The second connection is then the one in use.
  sed -i 's/^set testprefix .*/&\nproc uses_extension {} { db eval {SELECT half(1)} }/
    s/^open_db {.*/&\nuses_extension/' out/findings/*/regression.test
  expect_same_failure_twice
}

run_tests
