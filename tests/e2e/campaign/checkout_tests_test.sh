#!/bin/bash
# With --base, a run takes seeds from the tests of the engine's checkout.
# shellcheck disable=SC2317,SC2016 # run_tests calls the functions, and Tcl has its own dollars.
source tests/e2e/lib.sh
use_quick_engines

stock=$(release_source 3.54.1)
checkout='my [checkout]'
usual_cache=${XDG_CACHE_HOME:-$HOME/.cache}/planfuzz

# In the edited engine, hex() is wrong for one text, crashes on another and hangs on a third. It
# knows them by their hashes, so nothing but a test can lead the fuzzer to them.
faults='{ unsigned h = 0; for(i=0; i<n; i++) h = h*31 + pBlob[i];'
faults+=' if( h==2487440959u ) n--; if( h==3040846937u ) abort(); while( h==3645272325u ) i = *(volatile int*)\&n; }'

# Commits the stock engine with the tests that have been written, and then edits it. The index
# starts empty, in a cache that has the usual engines.
make_checkout() {
  cp "$stock"/sqlite3*.[ch] "$checkout"
  git -C "$checkout" init -q
  git -C "$checkout" add .
  git -C "$checkout" -c user.name=test -c user.email=test@example.org commit -qm start
  sed -i "/^static void hexFunc(/,/^}/s/^  n = sqlite3_value_bytes.*/&\n$faults/" "$checkout/sqlite3.c"
  mkdir -p cache/planfuzz "$usual_cache"/{engines,sources,tools}
  ln -s "$usual_cache"/{engines,sources,tools} cache/planfuzz
  export XDG_CACHE_HOME=$PWD/cache
}

# write_test PATH: from standard input.
write_test() {
  mkdir -p "$checkout/${1%/*}"
  cat >"$checkout/$1"
}

fuzz() {
  rm -rf out
  "$PLANFUZZ" run --sqlite "$checkout" --base HEAD --sanitizer none --cold --jobs 1 --seed 1 \
    --out out "$@"
}

# seed_with TEXT: prints the smallest input of the corpus that has it.
seed_with() { "$PLANFUZZ" show "$(grep -lF -- "$1" out/corpus/* | xargs ls -Sr | head -n1)"; }

test_a_statement_of_a_test_shows_the_bug() {
  write_test ext/rtree/shelf.test <<'END'
source $testdir/tester.tcl
do_execsql_test 1.0 {
  CREATE TABLE bystander(x);
  CREATE TABLE t(a, b);
  INSERT INTO t VALUES ('earlier', 1);
}
clean_up_somehow
proc fill {} { db eval { CREATE TABLE t(a); INSERT INTO t VALUES ('only a test') } }
fill
execsql "UPDATE t SET a = a || ' has this'"
foreach {tn sql} {
  1 "SELECT * FROM bystander"
  2 "EXPLAIN QUERY PLAN SELECT hex(a) FROM t"
} { do_execsql_test 2.$tn $sql {} }
END
  sed -i 's/$/\r/; 1s/^/\xef\xbb\xbf/' "$checkout/ext/rtree/shelf.test"
  make_checkout
  # The index cannot be written.
  touch cache/planfuzz/tests
  expect_status 1 fuzz --runs 5
  expect_output '^Took 1 statement that reaches the change .* 1 of 1 file$'
  grep -q 'hex(' out/findings/*/repro.sql || die "the finding is another"
  diff - <(seed_with 'only a test has this') <<'END' || die "the seed is not the plain one"
CREATE TABLE t(a);
INSERT OR IGNORE INTO t VALUES ('only a test has this');
SELECT hex(a) FROM t;
END
}

test_nothing_in_a_test_fails_the_run() {
  write_test test/hex.test <<END
do_execsql_test 1 { SELECT hex('stale') } {an expectation that is out of date}
do_execsql_test 2 { SELECT hex(\$variable) IN (SELECT value FROM generate_series(1, 3)) } 0
execsql { SELECT hex(only_in_testfixture(1)); SELECT hex( }
execsql { ATTACH '$PWD/attached.db' AS other; CREATE TABLE other.t(a); VACUUM INTO '$PWD/copy.db' }
execsql { WITH RECURSIVE c(n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM c) SELECT max(n) FROM c }
execsql { SELECT hex('this one crashes') }
END
  write_test test/z.test <<<"execsql { SELECT hex('this one hangs') } {"
  head -c 3000 "$PLANFUZZ" | write_test test/binary.test
  ln -s nowhere "$checkout/test/dangling.test"
  make_checkout
  expect_status 0 fuzz --runs 30
  expect_output 'test/hex.test:6: SQLite crashed'
  expect_output 'test/z.test:1: SQLite hung'
  expect_output '^Took 2 statements '
  seed_with generate_series | grep -qF 'hex(NULL) IN (SELECT value FROM generate_series(1, 3))' ||
    die "the seed has lost its table"
  [[ -z $(find . -name '*.db') ]] || die "a test has written a file"
}

# expect_search TAKEN FILES-RUN OPTION...: whether so short a run has a verdict does not matter.
expect_search() {
  fuzz --runs 4 "${@:3}" >"$scratch/output" 2>&1 || (($? == 3)) || die "the run has failed"
  expect_output "^Took $1 statements? .* running $2 of 15 files"
}

test_the_index_fills_in_and_touched_tests_go_first() {
  local number slow='WITH c(n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM c) DELETE FROM t WHERE a IN c;'
  # They look likelier, and there is not time for all of them.
  for number in {1..14}; do
    printf '# hex %s\nexecsql {CREATE TABLE t(a); INSERT INTO t VALUES (1); %s}\n' "$number" \
      "$slow$slow$slow$slow$slow$slow$slow" | write_test "test/hex$number.test"
  done
  write_test test/other.test <<<'execsql {SELECT hex(1)}'
  make_checkout
  expect_search 0 12
  # With two jobs a run is not repeatable, and so may read the index.
  expect_search 1 3 --jobs 2
  # The index now puts the right file first, and leaves little time for the others.
  expect_search 1 3 --jobs 2
  expect_search 0 12
  truncate -s 1000 cache/planfuzz/tests/*
  echo 'execsql {SELECT 1}' >>"$checkout/test/other.test"
  expect_search 1 13 --jobs 2
}

run_tests
