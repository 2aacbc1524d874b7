#!/bin/bash
# Users' files mean what they do to the sqlite3 shell and to sqllogictest.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh

scripts=$root/tests/scripts
engine=$PLANFUZZ_TEST_ENGINES/3.54.1.so
check() { "$PLANFUZZ" check --sqlite "$engine" "$@"; }

test_each_script_gets_its_verdict() {
  local script
  for script in "$scripts"/passing/*; do expect_status 0 check "$script"; done
  for script in "$scripts"/failing/*; do
    expect_status 1 check "$script"
    expect_output ': expectation: '
  done
  expect_status 0 check "$scripts/unusual/blocks.test"
  expect_status 3 check "$scripts/unusual/halt-first.test"
}

test_trailing_spaces_are_read_past() {
  local script
  for script in "$scripts"/{passing,failing}/*.slt; do
    [[ $script != */space-in-value.slt ]] || continue
    sed 's/$/ \t/' "$script" >padded.slt
    expect_status "$([[ $script == */failing/* ]] && echo 1 || echo 0)" check padded.slt
  done
}

test_a_check_is_held_to() {
  local edit
  for edit in 's/^.check 4/.check 5/' 's/^.nullvalue none//' 's/notglob 4/notglob 3/' 's/\[m-o\]/[a-c]/' \
    's/^and then/and now/' 's/SELECT missing/SELECT n/' 's/^.check 4/.check --exact 4/'; do
    sed "$edit" "$scripts/passing/testcase.sql" >edited.sql
    expect_status 1 check edited.sql
    expect_output 'the .check at line [0-9]+ fails'
  done
  printf '%s\n' '.mode box' '.testcase 1' 'SELECT 1;' '.check anything' >box.sql
  expect_status 0 check box.sql
  expect_output ':4:1: skipped this .check'
  printf '%s\n' 'SELECT 1;' '.check 1' >lone.sql
  expect_status 2 check lone.sql
}

test_only_a_quit_that_starts_its_line_ends_the_script() {
  printf '%s\n' 'SELECT 1;' '.ex' '-- expect: 2' 'SELECT 1;' >exit.sql
  expect_status 0 check exit.sql
  expect_output ':2:1: the script ends here'
  printf '%s\n' "SELECT '" '.quit' "';" '-- expect: 2' 'SELECT 1;' >string.sql
  expect_status 1 check string.sql
  printf '%s\n' 'SELECT 1; .quit' 'SELECT 2;' >late.sql
  expect_status 2 check late.sql
}

test_a_uri_of_a_real_file_is_refused() {
  sqlite3 'real one.db' 'CREATE TABLE t(a);'
  printf '%s\n' ".open file://localhost${PWD// /%20}/real%20one.db?mode=rwc" 'SELECT 1;' >open.sql
  expect_status 2 check open.sql
  expect_output 'a file of that name exists'
  sed -i 's/mode=rwc/mode=memory/' open.sql
  expect_status 0 check open.sql
}

# The commands of a saved case come back from `show`, for the shell and for planfuzz.
test_parameters_mean_the_same_in_a_saved_case() {
  local script=$scripts/passing/parameter-belongs-to-connection.sql
  expect_status 0 "$PLANFUZZ" import --sqlite "$engine" "$script" --out saved
  check --json saved/*.pb >result.json
  expect_json result.json '[.files[0].runs[0].statements[].parameters[]? | .value, .drawn] ==
    ["5", false, "5", false, "NULL", false]'
  diff <(sqlite3 <"$script") <("$PLANFUZZ" show saved/*.pb | sqlite3) || die "show means otherwise"
}

# ---- Scripts drawn at random, against the shell ----

# These set $picked and print, and so run in no subshell, which would reseed $RANDOM.
pick() { picked=${*:1 + RANDOM % $#:1}; }

pick_file() {
  pick a.db ./a.db sub/../a.db file:a.db 'file:./%61.db?psow=0' 'file:a.db?mode=memory' \
    'file:a.db?cache=private' 'b$:?.db' './/b$:?.db' :memory: file::memory:
}

# A transaction would keep the lock that planfuzz takes to read an attached file's schema.
write_attachment() {
  pick_file
  printf '%s\n' 'ROLLBACK;' "ATTACH '$picked' AS other;" 'CREATE TABLE IF NOT EXISTS other.u(a);' \
    "SELECT 'probe $((++probes))', count(*) FROM other.sqlite_master;" 'DETACH other;'
}

write_step() {
  case $((RANDOM % 12)) in
    0) pick_file && echo ".open $picked" ;;
    1) pick 0 1 2 'close 1' && echo ".connection $picked" ;;
    2 | 3 | 4)
      pick "$RANDOM" "\"'two words'\"" word "x'00'" 1+1 '"(SELECT count(*) FROM t)"' NULL
      echo ".parameter set :p$((RANDOM % 2)) $picked"
      ;;
    5 | 6) pick BEGIN 'SAVEPOINT s' 'SAVEPOINT s' && echo "$picked;" ;;
    7) pick COMMIT ROLLBACK 'ROLLBACK TO s' 'RELEASE s' && echo "$picked;" ;;
    8) echo 'CREATE TABLE IF NOT EXISTS t(a NOT NULL);' ;;
    9) pick ABORT ROLLBACK && echo "INSERT OR $picked INTO t VALUES (:p$((RANDOM % 2)));" ;;
    10 | 11) write_attachment ;;
  esac
}

# Each probe takes one line, and prints its own number.
write_script() {
  probes=0
  printf '.parameter set :p%s 0\n' 0 1
  while ((probes < 40)); do
    write_step
    pick 'quote(:p0), quote(:p1)' 'quote(:p0), quote(:p1)' 'count(*) FROM main.t'
    echo "SELECT 'probe $((++probes))', $picked;"
  done
  pick .quit .exit
  printf '%s\n' "$picked" "SELECT 'probe 99';"
}

# Holds each probe to what the shell has printed for it, or else to an error.
add_checks() {
  awk -F'|' 'NR == FNR { printed[$1] = $0; next }
    match($0, /probe [0-9]+/) {
      probe = substr($0, RSTART, RLENGTH)
      if (probe in printed) $0 = ".testcase 1\n" $0 "\n.check \"" printed[probe] "\""
      else $0 = "-- expect-error: .\n" $0
    }
    { print }' "$1" "$2"
}

test_random_scripts_do_what_they_do_in_the_shell() {
  local seed first=${SEED:-1}
  for ((seed = first; seed < first + ${SCRIPTS:-40}; seed++)); do
    RANDOM=$seed
    write_script >script.sql
    rm -rf real && mkdir -p real/sub
    (cd real && sqlite3 <../script.sql >../printed 2>/dev/null) || true
    grep -q '^probe' printed || die "the shell printed nothing for seed $seed"
    add_checks printed script.sql >"seed-$seed.sql"
    expect_status 0 check --keep-going "seed-$seed.sql"
    (($(grep -c 'SELECT: .*as expected' "$scratch/output") == probes)) || die "seed $seed lacks a probe"
  done
}

run_tests
