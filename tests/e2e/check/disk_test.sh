#!/bin/bash
# The disk sends SQLite down the paths that the unix VFS does, and down others on request.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh

sound=$PLANFUZZ_TEST_ENGINES/3.54.1.so
mutants=$root/tests/mutants/vfs

# Each fault lies on a path of its own, so they share an engine.
source=$(release_source 3.54.1)
for script in "$mutants"/*.sql; do
  "$root/tests/apply_mutant.sh" "$script" "$source" "with.${script##*/}"
  source=with.${script##*/}
done
faulty=$("$home/engine.sh" "$source" plain:library)

check() { "$PLANFUZZ" check --sqlite "$faulty" "$@"; }

test_each_fault_is_caught_and_the_release_passes() {
  local script
  for script in "$mutants"/*.sql; do expect_status 1 check "$script"; done
  expect_status 0 "$PLANFUZZ" check --sqlite "$sound" "$mutants"
}

# expect_hidden MUTANT SED-SCRIPT
expect_hidden() {
  sed "$2" "$mutants/$1.sql" >hidden.sql
  expect_status 0 check hidden.sql "${@:3}"
}

test_a_script_chooses_which_paths_run() {
  expect_hidden direct-overflow-read-spoils-four-bytes 's/big.db/file:&?subpage_read=0/'
  expect_hidden mapped-page-hides-dirty-page '/^PRAGMA mmap_size/d'
  expect_hidden mapped-page-hides-dirty-page 's/mmap_size = .*/mmap_size = 4096;/'
  expect_hidden mapped-page-hides-dirty-page 's/mapped.db/file:&?mmap=off/'
  expect_hidden large-sector-is-not-journalled 's/sector_size=2048/sector_size=512/'
  expect_hidden large-sector-is-not-journalled 's/psow=0/psow=1/'
}

test_every_disk_keeps_its_promises() {
  local disk mode
  for disk in psow=0 'psow=0&sector_size=512' 'psow=0&sector_size=16384' safe_append=1 sequential=1; do
    for mode in delete persist wal; do
      printf '%s\n' ".open file:data.db?$disk" 'PRAGMA page_size = 512;' \
        "PRAGMA journal_mode = $mode;" 'PRAGMA mmap_size = 1000000;' \
        'CREATE TABLE t AS SELECT zeroblob(900) AS a;' 'UPDATE t SET a = hex(a);' \
        'SELECT a FROM t;' >"$disk-$mode.sql"
    done
  done
  expect_status 0 "$PLANFUZZ" check --sqlite "$sound" --oracle fault .
  expect_last_line '^15 passed'
}

# A small cache makes the journal start a second header, in a sector of its own.
test_a_sector_that_was_only_skipped_is_not_spoilt() {
  printf '%s\n' '.open file:data.db?psow=0' 'PRAGMA page_size = 512;' 'PRAGMA cache_size = 1;' \
    'CREATE TABLE t(a UNIQUE);' 'CREATE TABLE u(a, b UNIQUE);' \
    'INSERT INTO u VALUES (zeroblob(501), zeroblob(501)), (zeroblob(502), zeroblob(502));' >spill.sql
  expect_status 0 "$PLANFUZZ" check --sqlite "$sound" --oracle fault spill.sql
}

# expect_program STATUS LIBRARY
expect_program() {
  expect_status 0 clang -Wall -Werror -I"$(release_source 3.54.1)" out/findings/*/repro.c \
    "$(realpath "$2")" -o repro
  expect_status "$1" ./repro
}

test_a_finding_keeps_the_disk_that_it_needs() {
  sed 's/psow=0/&\&mmap=0/' "$mutants/large-sector-is-not-journalled.sql" >script.sql
  expect_status 1 "$PLANFUZZ" reduce --sqlite "$faulty" --oracle fault script.sql --out out
  grep -q '^.open "file:sectors.db?psow=0"$' out/findings/*/repro.sql || die "it has another disk"
  expect_entries_fail out --sqlite "$faulty"
  expect_program 1 "$faulty"
  expect_program 0 "$sound"
}

# Only large sectors make the pages of 8 KiB that this engine cannot read.
test_a_wrong_answer_on_a_disk_that_the_shell_lacks_gets_a_program() {
  local engine
  mkdir edited
  cp "$(release_source 3.54.1)"/sqlite3*.h edited
  sed 's/^\( *\)memcpy(aWrite, aSave, 4);/\1if( pBt->pageSize!=8192 ) &/' \
    "$(release_source 3.54.1)/sqlite3.c" >edited/sqlite3.c
  engine=$("$home/engine.sh" edited plain:library)
  sed 's/big.db/file:&?psow=0\&sector_size=8192/' "$mutants"/direct-overflow-read-spoils-*.sql >script.sql
  expect_status 1 "$PLANFUZZ" reduce --sqlite "$engine" script.sql --out out
  expect_entries_fail out --sqlite "$engine"
  expect_program 1 "$engine"
  expect_program 0 "$sound"
}

test_a_case_of_release_0_2_keeps_its_disk() {
  local case=$root/tests/formats/wal-commit-of-0.2.pb
  expect_status 0 "$PLANFUZZ" show "$case"
  expect_output '^\.open "file:wal\.db\?psow=0&subpage_read=0&mmap=0&sector_size=512"$'
  expect_status 0 "$PLANFUZZ" check --sqlite "$sound" "$case"
  expect_status 1 check "$case"
}

test_no_uri_reaches_a_real_file() {
  printf '%s\n' '.open file:real.db?vfs=unix' 'CREATE TABLE t(a);' >open.sql
  printf '%s\n' "ATTACH 'file:real.db?vfs=unix-none' AS x;" 'CREATE TABLE x.t(a);' >attach.sql
  expect_status 2 "$PLANFUZZ" check --sqlite "$sound" open.sql
  expect_status 2 "$PLANFUZZ" check --sqlite "$sound" attach.sql
  [[ ! -e real.db ]] || die "a real file was written"
}

run_tests
