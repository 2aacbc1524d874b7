#!/bin/bash
# Lost syncs, stale reads and other faults that one query on one connection cannot show.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh

sound=$PLANFUZZ_TEST_ENGINES/3.54.1.so
mutants=("$root"/tests/mutants/{disk,histories}/*.sql)

# engine_with FOLDER MUTANT...
engine_with() {
  local engine script
  engine=$(release_source 3.54.1)
  for script in "${@:2}"; do
    "$root/tests/apply_mutant.sh" "$script" "$engine" "$1.${script##*/}"
    engine=$1.${script##*/}
  done
  "$home/engine.sh" "$engine" plain:library
}

# Mutants that are seen by one variant need an engine each. The others can share one.
shared=() engines=()
for script in "${mutants[@]}"; do
  grep -q 'seen-by: fault, power-loss' "$script" || shared+=("$script")
done
common=$(engine_with common "${shared[@]}")
for script in "${mutants[@]}"; do
  if [[ " ${shared[*]} " == *" $script "* ]]; then
    engines+=("$common")
  else
    engines+=("$(engine_with own "$script")")
  fi
done

test_the_release_passes() {
  expect_status 0 "$PLANFUZZ" check --sqlite "$sound" "${mutants[@]}"
}

# expect_program STATUS LIBRARY
expect_program() {
  expect_status 0 clang -Wall -Werror -I"$(release_source 3.54.1)" out/findings/*/repro.c \
    "$(realpath "$2")" -o repro
  expect_status "$1" ./repro
}

test_each_mutant_is_seen_and_reduced_to_something_that_shows_it() {
  local i seen_by
  for i in "${!mutants[@]}"; do
    seen_by=$(sed -n 's/^-- seen-by: //p' "${mutants[i]}")
    local options=(--sqlite "${engines[i]}" --oracle "${seen_by%,*}")
    expect_status 1 "$PLANFUZZ" check "${options[@]}" "${mutants[i]}"
    expect_output "\($seen_by\)"
    rm -rf out
    expect_status 1 "$PLANFUZZ" reduce "${options[@]}" "${mutants[i]}" --out out
    expect_entries_fail out "${options[@]}"
    if [[ $seen_by == @(fault|history),* ]]; then
      expect_program 1 "${engines[i]}"
      expect_program 0 "$sound"
    else
      grep -q '^.connection 1$' out/findings/*/repro.sql || die "repro.sql has one connection"
    fi
  done
  [[ -z $(find . -name '*.db*') ]] || die "a real file was written"
}

test_a_sweep_sees_a_plan_that_outlives_its_value() {
  printf '%s\n' "CREATE TABLE t(a); CREATE INDEX i ON t(a) WHERE a = 'X';" \
    "INSERT INTO t VALUES ('X'), ('x'); SELECT a FROM t WHERE a = 0;" >sweep.sql
  expect_status 0 "$PLANFUZZ" check --sqlite "$sound" sweep.sql
  expect_status 1 "$PLANFUZZ" check --sqlite "$common" --oracle model sweep.sql
  expect_output 'last bound to it. \(model, sweep\)'
  expect_status 1 "$PLANFUZZ" reduce --sqlite "$common" --oracle model sweep.sql --out out
  expect_program 1 "$common"
  expect_program 0 "$sound"
}

test_checks_that_write_are_made_on_a_file_too() {
  { echo '.open data.db' && cat "$root/tests/mutants/histories/restored-cursor-skips-row.sql"; } >file.sql
  expect_status 1 "$PLANFUZZ" check --sqlite "$common" --oracle history file.sql
  expect_status 0 "$PLANFUZZ" check --sqlite "$sound" --json file.sql
  expect_json "$scratch/output" '.inconclusive == 0 and all(.files[].runs[].statements[].checks[]; .verdict == "agree")'
}

test_a_fault_of_the_base_is_inherited_and_a_new_one_is_not() {
  local script=$root/tests/mutants/disk/failed-write-is-ignored.sql
  echo 'SELECT a FROM t;' | cat "$script" - >query.sql
  expect_status 1 "$PLANFUZZ" check --sqlite "$common" --base "$sound" query.sql
  expect_status 0 "$PLANFUZZ" check --sqlite "$common" --base "$common" query.sql
  expect_output 'inherited'
}

test_a_script_that_gives_up_syncs_is_not_held_to_them() {
  local setting
  for setting in 'synchronous = OFF' 'journal_mode = memory'; do
    printf '%s\n' '.open data.db' "PRAGMA $setting;" 'CREATE TABLE t(a UNIQUE);' \
      'INSERT INTO t VALUES (1), (zeroblob(9000));' 'SELECT a FROM t;' >unsafe.sql
    expect_status 0 "$PLANFUZZ" check --sqlite "$sound" unsafe.sql
    expect_output 'INSERT: .*fault 3'
  done
}

test_rehearsals_leave_random_as_it_was() {
  printf '%s\n' '.open data.db' 'CREATE TABLE t(a UNIQUE);' 'CREATE TABLE u(b);' >random.sql
  printf 'INSERT INTO t VALUES (random()); INSERT INTO u VALUES (%s);\n' 1 2 3 >>random.sql
  printf '%s\n' '-- expect: 3' 'SELECT count(*) FROM t;' >>random.sql
  expect_status 0 "$PLANFUZZ" check --sqlite "$sound" random.sql
}

run_tests
