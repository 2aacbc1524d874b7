#!/bin/bash
# The model agrees with a sound engine, and sees faults that every path of an engine shares.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh

check() { "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.54.1.so" "$@"; }

expect_agreement() {
  check --oracle model --json "$1" >report.json || die "$1 fails: $(jq '.. | .failures? // empty' report.json)"
  expect_json report.json '[.files[0].runs[].statements[] | select(.verb == "SELECT")]
    | length > 0 and all(.checks == [{oracle: "model", verdict: "agree", count: 1}])'
}

test_it_follows_the_encoding_the_like_pragma_and_parameters() {
  cat >settings.sql <<'END'
-- config-matrix: encoding = 'UTF-8', 'UTF-16le', 'UTF-16be'
-- config-matrix: case_sensitive_like = on, off
CREATE TABLE t(a);
INSERT INTO t VALUES ('a'), ('A'), ('ā'), ('ﬁ'), ('😀');
SELECT t.a < u.a, t.a LIKE u.a, hex(t.a), t.a = ? FROM t, t AS u;
END
  expect_agreement settings.sql
}

test_it_knows_the_right_answer() {
  local engine script
  engine=$(release_source 3.54.1)
  for script in "$root"/tests/mutants/{values,writes}/*.sql; do
    "$root/tests/apply_mutant.sh" "$script" "$engine" "mutant-${script##*/}"
    engine=mutant-${script##*/}
  done
  for script in "$root"/tests/mutants/{values,writes}/*.sql; do
    expect_status 0 check "$script"
    expect_status 1 "$PLANFUZZ" check --sqlite "$engine" --oracle model "$script"
  done
  expect_status 1 "$PLANFUZZ" reduce --sqlite "$engine" --out out "$root"/tests/mutants/values/like-*.sql
  expect_entries_fail out --sqlite "$engine"
  grep -q '^} {0}$' out/findings/*/regression.test || die "the test lacks the right answer"
}

test_a_bound_blob_is_read_in_the_encoding() {
  printf '%s\n' "PRAGMA encoding = 'UTF-16le';" "SELECT CAST(x'6100' AS TEXT);" >blob.sql
  expect_status 0 check blob.sql
  expect_status 1 "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.50.4.so" blob.sql
}

test_a_statement_must_succeed_or_fail() {
  local engine=$PLANFUZZ_TEST_ENGINES/3.54.1.so name
  for name in rename-of-integer-key-fails set-null-action-admits-orphan; do
    expect_status 1 "$PLANFUZZ" reduce --sqlite "$engine" --out "$name" "$root/known/$name.sql"
    expect_entries_fail "$name" --sqlite "$engine"
  done
  grep -q '^-- It should succeed' rename-*/findings/*/repro.sql || die "the script does not say so"
  grep -q '^  ALTER TABLE' rename-*/findings/*/regression.test || die "the test lacks the ALTER"
  grep -q '^-- It should fail: a FOREIGN KEY' set-*/findings/*/repro.sql || die "no reason is given"
  grep -q 'SQLITE_OK}} } 0$' set-*/findings/*/regression.test || die "the test expects no failure"
}

# Restated from https://sqlite.org/bugs/forumpost/5e80e94512
test_a_dropped_constraint_leaves_the_columns_alone() {
  cat >drop.sql <<'END'
CREATE TABLE p(k PRIMARY KEY);
CREATE TABLE c(x, CONSTRAINT link FOREIGN KEY (x) REFERENCES p MATCH generated);
ALTER TABLE c DROP CONSTRAINT link;
END
  expect_status 1 check drop.sql
  expect_output 'A table has the columns that it was given'
}

run_tests
