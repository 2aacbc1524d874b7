#!/bin/bash
# A driver that misbehaves gives a finding or a clear error, and never a pass or an orphan.
# shellcheck source=tests/e2e/pipe/lib.sh
source tests/e2e/pipe/lib.sh

test_a_sound_driver_conforms() {
  core_library sound
  expect_status 0 "$PLANFUZZ" driver --driver sound.so
  expect_output 'this lacks 0\.'
}

test_its_author_is_told_what_is_wrong() {
  core_library rounding
  expect_status 1 "$PLANFUZZ" driver --driver rounding.so
  expect_output '^WRONG  It sends each type of value exactly'
  expect_output 'SELECT 1.0 / 3 gives 0.33333334.*, and not 0.33333333'
  expect_output '^ok +It sorts errors'
}

test_a_driver_that_does_not_start_is_bad_input() {
  write_trigger
  local command message
  while IFS='|' read -r command message; do
    expect_status 2 "$PLANFUZZ" check --driver "$command" trigger.sql
    expect_output "$message"
  done <<'CASES'
true|exits with status 0
./missing --pipe|not found
echo ready 1 3.54.1 Mine 1|on file descriptor 3
echo ready 2 3.54.1 Mine 1 >&3|another version of the protocol
echo ready 1 newest Mine 1 >&3|no release of SQLite
read -r l; echo ready 1 3.54.1 Mine 1 >&3; while read -r l; do echo ok >&3; done|cannot be used
CASES
}

test_each_fault_is_a_finding() {
  write_trigger
  local fault title
  while IFS='|' read -r fault title; do
    core_library "$fault"
    expect_status 1 "$PLANFUZZ" check --driver "$fault.so" trigger.sql
    expect_output "^trigger.sql:4:1: crash: $title"
  done <<'CASES'
panic|panic at core/plan.rs:12: the length is [0-9]+$
signal|SIGSEGV
exit|the driver exits with status 0
closing|the driver closes its end of the replies
nonsense|the driver sends a line that is not 'row'
bad-value|the driver sends a malformed value
two-replies|the driver sends more than one reply
zeros|the driver sends a line that is too long, or is no text
CASES
}

test_a_flood_is_a_finding() {
  core_library flood
  write_trigger
  expect_status 1 "$PLANFUZZ" check --driver flood.so trigger.sql
  expect_output 'crash: the driver sends far more rows than the limits allow'
}

test_a_hang_is_a_finding() {
  write_trigger
  local fault
  for fault in hang babbling; do
    core_library "$fault"
    PLANFUZZ_HANG_SECONDS=1 expect_status 1 "$PLANFUZZ" check --driver "$fault.so" trigger.sql
    expect_output '^trigger.sql:4:1: timeout: .* hung'
  done
}

test_an_abandoned_statement_is_neither_a_finding_nor_a_pass() {
  write_trigger
  core_library abandoning
  expect_status 2 "$PLANFUZZ" check --driver abandoning.so trigger.sql
  expect_output '^trigger.sql:4:1: .*the driver had to be ended'
}

test_what_the_engine_prints_does_no_harm() {
  write_trigger
  core_library chatter
  expect_status 0 "$PLANFUZZ" check --driver chatter.so trigger.sql
}

test_an_engine_that_cannot_be_interrupted_is_still_tested() {
  core_library unstoppable
  expect_status 0 fuzz --driver unstoppable.so --runs 5 --oracle norec
  expect_output 'cannot interrupt a statement'
}

is_gone() { ! kill -0 "$1"; }

# The driver is a grandchild of the shell, reads no input, and has a file in its folder.
test_nothing_outlasts_kill_9() {
  write_trigger
  core_library hang
  local pid folder
  "$PLANFUZZ" check trigger.sql \
    --driver ": >\"\$TMPDIR/file\"; ('$home/library-driver' hang.so; :); :" >/dev/null 2>&1 &
  wait_until test -s hanging
  read -r pid folder <hanging
  [[ -f $folder/file ]] || die "the driver has no folder"
  kill -9 $!
  wait_until is_gone "$pid"
  wait_until test ! -e "$folder"
}

run_tests
