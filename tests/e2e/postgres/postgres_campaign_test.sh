#!/bin/bash
# Campaigns and findings on PostgreSQL.
# shellcheck source=tests/e2e/postgres/lib.sh
source tests/e2e/postgres/lib.sh

test_generated_statements_run_and_are_checked() {
  "$PLANFUZZ" run --engine postgres:18.6 --runs 60 --seed 1 --jobs 1 --out out >log 2>&1 || (($? == 1))
  expect_json out/summary.json '.statements_ok > 0.97 * .statements and .checks_nonempty > 1000'
  # Settings that are picked blindly change two plans in five.
  expect_json out/summary.json '.plan_pairs_differing > 0.52 * .plan_pairs'
}

test_a_finding_is_reduced_and_shows_in_psql() {
  expect_status 1 "$PLANFUZZ" reduce --engine postgres:18.6 --out out \
    "$root/known/postgres/range-default-pruned.sql"
  expect_entries_fail out --engine postgres:18.6
  with_server psql -qAt -v ON_ERROR_STOP=1 -f out/findings/*/regression.sql -f out/findings/*/repro.sql >shown
  # The test's last query comes first, and gives a row while the bug is there.
  [[ $(head -n1 shown) == '('*')' ]] || die "the regression test shows nothing"
  grep -q 'second answer' shown || die "the script does not reach its end"
}

test_a_finding_has_only_the_settings_that_it_needs() {
  sed '/^-- expect/d; s/^SELECT count(\*)/DELETE/' "$root/known/postgres/range-default-pruned.sql" >bug.sql
  expect_status 1 "$PLANFUZZ" reduce --engine postgres:18.6 --oracle dml --out out bug.sql
  expect_status 0 grep -x 'SET enable_partition_pruning = off;' out/findings/*/repro.sql
}

# expect_error_as_first_answer SCRIPT MESSAGE
expect_error_as_first_answer() {
  expect_status 1 "$PLANFUZZ" reduce --engine postgres:18.6 --out out "$1"
  expect_status 0 with_server psql -qAt -f out/findings/*/repro.sql
  grep -A1 'first answer' "$scratch/output" | grep -qF "ERROR:  $2" || die "the first answer is not: $2"
}

test_an_error_under_other_settings_is_shown_with_them() {
  cat >bug.sql <<'SQL'
CREATE FUNCTION fragile(a int) RETURNS bool STABLE LANGUAGE plpgsql AS $$ BEGIN
  IF current_setting('enable_seqscan') = 'off' THEN RAISE internal_error; END IF;
  RETURN TRUE;
END $$;
CREATE TABLE t(a int);
INSERT INTO t VALUES (1);
SELECT a FROM t WHERE fragile(a);
SQL
  expect_error_as_first_answer bug.sql internal_error
}

test_an_error_of_a_write_is_shown_with_the_write() {
  sed '/^-- expect/d; s/^SELECT/INSERT INTO t &/' "$root/known/postgres/merge-join-on-two-collations/out-of-order.sql" >bug.sql
  expect_error_as_first_answer bug.sql 'mergejoin input data is out of order'
}

test_a_known_bug_fails_no_run() {
  local folder
  write_bug_of_17
  expect_status 0 "$PLANFUZZ" run --engine postgres:18.6 --time 0 --out out \
    --from "$root/known/postgres/range-default-pruned.sql"
  expect_json out/summary.json '.known_hits | keys == ["range-default-pruned.sql"]'
  expect_status 1 "$PLANFUZZ" run --engine postgres:17.0 --time 0 --from new.sql --out first
  expect_json first/findings/*/finding.json '.engine_kind == "postgres" and .setup_statements == 2'
  expect_status 0 "$PLANFUZZ" run --engine postgres:17.0 --time 0 --from new.sql --known first --out second
  rm first/summary.json
  for folder in first second; do
    expect_status 2 "$PLANFUZZ" run --sqlite 3.54.1 --out "$folder"
    expect_output 'holds results for PostgreSQL'
  done
}

test_a_backend_that_dies_is_a_finding_and_the_run_goes_on() {
  cat >crash.sql <<'SQL'
CREATE TABLE t(a bigint);
INSERT INTO t VALUES (1), (1);
SELECT *, * FROM (SELECT count(*) OVER () FROM t) AS s UNION SELECT 1, sum(a) FROM t;
SQL
  expect_status 1 "$PLANFUZZ" run --engine postgres:17.0 --runs 5 --jobs 1 --seed 1 --from crash.sql --out out
  expect_json out/summary.json '.cases >= 5'
  expect_json out/findings/*/finding.json '.kind == "crash" and (.title | startswith("SIGSEGV in pg_detoast_datum"))'
}

# A machine has only so many, and without a free one no PostgreSQL starts.
test_a_backend_leaves_no_shared_memory_segment() {
  local process
  printf '%s\n' '-- expect: 0' 'SELECT pg_backend_pid();' >pid.sql
  expect_status 1 check pid.sql
  process=$(grep -A1 'actual:' "$scratch/output" | grep -oE '[0-9]+')
  awk -v creator="$process" '$5 == creator { exit 1 }' /proc/sysvipc/shm || die "a segment is left"
}

run_tests
