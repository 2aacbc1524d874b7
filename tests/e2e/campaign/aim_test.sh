#!/bin/bash
# With --base, the fuzzer aims at the change.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh
use_quick_engines

stock=$(release_source 3.54.1)
fuzz() { "$PLANFUZZ" run --base 3.54.1 --sanitizer none --cold --jobs 1 --seed 1 --out out "$@"; }

# edit SED-SCRIPT: makes the engine "edited".
edit() {
  mkdir edited
  cp "$stock"/sqlite3*.h edited
  sed "$1" "$stock/sqlite3.c" >edited/sqlite3.c
}

# Nothing that planfuzz does makes a backup.
unreachable='/^SQLITE_API sqlite3_backup \*sqlite3_backup_init($/,/^}/s/^  return p;/  return p+0*(p!=0);/'

test_a_change_that_was_not_reached_has_no_verdict() {
  edit "$unreachable"
  expect_status 3 fuzz --sqlite edited --runs 30
  expect_last_line 'none of the changed lines that can run was reached'
}

test_an_edit_that_is_not_compiled_has_no_verdict() {
  edit '/^static void sessionPutI64(/,/^}/s/(i>>56)/\n(i>>48)/
    /^SQLITE_PRIVATE void sqlite3WhereEnd(.*{/a\  /* A comment moves the lines after it. */'
  expect_status 3 fuzz --sqlite edited --runs 30
  expect_last_line 'are the same, but for any edits that were not compiled'
  expect_json out/summary.json '.cases == 0'
}

test_an_edit_counts_in_the_builds_that_compile_it() {
  # differs FLAVOUR SED-SCRIPT
  differs() {
    rm -rf edited
    edit "$2"
    ! cmp -s edited/sqlite3.c "$stock/sqlite3.c" || die "nothing was edited: $2"
    [[ $("$home/engine.sh" edited "code:$1") != "$("$home/engine.sh" 3.54.1 "code:$1")" ]]
  }
  differs aimed 's/^\(# *define SQLITE_DEFAULT_CACHE_SIZE\) .*/\1 -2001/' || die "a macro"
  differs address 's/assert( pWInfo!=0 )/assert( pWInfo )/' || die "an assertion, when sanitized"
  ! differs aimed 's/assert( pWInfo!=0 )/assert( pWInfo )/' || die "an assertion"
  ! differs aimed 's/\( [0-9:]\{8\} [0-9a-f]\{60\}\)..../\1alt1/' || die "the source ID"
}

test_it_finds_the_bug_and_infects_far_more_statements() {
  "$root/tests/apply_mutant.sh" "$root/tests/mutants/vtab-in-keeps-order-by-consumed.sql" "$stock" mutant
  expect_status 1 fuzz --sqlite mutant --runs 300
  expect_json out/summary.json '.change.programs_differing > 20'
  expect_entries_fail out --sqlite mutant --base 3.54.1
  local aimed
  aimed=$(jq .change.programs_differing out/summary.json)
  rm -r out
  # Without aiming it may find the bug or not.
  PLANFUZZ_FEEDBACK=none fuzz --sqlite mutant --runs 300 >unaimed.log 2>&1 ||
    (($? == 1)) || die "the unaimed run has no verdict: $(tail -n5 unaimed.log)"
  expect_json out/summary.json ".cases == 300 and 10 * .change.programs_differing < $aimed"
}

# The compiler works the product out, so it stands nowhere in the source.
test_an_operand_that_the_change_compares_with_is_tried() {
  edit '/^static void absFunc(/,/^}/s/^      if( iVal<0 ){/      if( iVal==1234567*7654321LL ) iVal = 0;\n&/'
  expect_status 1 fuzz --sqlite edited --runs 1500 --fail-fast
  grep -q 9449772114007 out/findings/*/repro.sql || die "no finding has the operand"
}

run_tests
