#!/bin/bash
# The commands on Turso's pinned releases, and its known bugs.
# shellcheck source=tests/e2e/pipe/lib.sh
source tests/e2e/pipe/lib.sh

known=$root/known/turso

test_its_driver_conforms() {
  expect_status 0 "$PLANFUZZ" driver --engine turso
}

test_each_known_script_fails_on_turso_and_passes_on_sqlite() {
  local file scripts=("$known"/*.sql "$known"/*/*.sql)
  for file in "${scripts[@]}"; do
    grep -qF "${file#"$root"/}" "$root/docs/bugs-turso.md" || die "the page lacks ${file##*/}"
    [[ ${file%/*} == "$known" || -f ${file%/*}.sql ]] || die "$file is a form of no cause"
  done
  cp -r "$known" with-answers
  sed -i '/^-- engine:/d' with-answers/*.sql with-answers/*/*.sql
  expect_status 0 "$PLANFUZZ" check --sqlite 3.54.1 with-answers
  expect_last_line "^${#scripts[@]} passed"
  # The oracles see each bug by themselves.
  cp -r "$known" bare
  sed -i '/^-- expect/d' bare/*.sql bare/*/*.sql
  "$PLANFUZZ" check --engine turso --json bare >report.json 2>/dev/null || true
  expect_json report.json ".files | length == ${#scripts[@]}"
  expect_json report.json 'all(.files[]; any(.. | objects; .oracle or .kind == "crash"))'
}

test_a_known_bug_fails_no_run() {
  local name
  for name in rowid-takes-default.sql crash-correlated-values.sql; do
    expect_status 0 "$PLANFUZZ" run --engine turso --time 0 --from "$known/$name" --out "$name"
    expect_json "$name/summary.json" ".known_hits | keys == [\"$name\"]"
  done
}

test_a_finding_is_reduced_and_has_a_test_in_tursos_form() {
  cat >limit.sql <<'SQL'
CREATE TABLE bystander(a, b);
INSERT INTO bystander VALUES (1, 2);
SELECT count(*), 5 + 6 LIMIT 0;
SQL
  expect_status 1 "$PLANFUZZ" reduce --engine turso limit.sql --out out
  expect_json out/findings/*/finding.json '.engine_kind == "turso" and .setup_statements == 0'
  expect_entries_fail out --engine turso
  expect_status 1 "$PLANFUZZ" check --engine turso out/findings/*/regression.sqltest
  expect_status 0 "$PLANFUZZ" check --sqlite 3.54.1 out/findings/*/regression.sqltest
}

test_only_a_regression_fails_against_a_base() {
  grep -v '^--' "$known/rowid-takes-default.sql" >old.sql
  grep -v '^--' "$known/values-view-loses-column-names/using.sql" >reworded.sql
  grep -v '^--' "$known/changes-counts-window-rows/under-in-of-update.sql" | head -n2 >other-count.sql
  grep -v '^--' "$known/full-join-takes-where-for-on.sql" >new.sql
  expect_status 0 "$PLANFUZZ" check --engine turso:0.8.4 --base 0.5.3 old.sql reworded.sql
  expect_status 0 "$PLANFUZZ" run --engine turso:0.8.4 --base 0.5.3 --cold --time 0 \
    --from other-count.sql --out out
  expect_json out/summary.json '.inherited > 0'
  expect_status 1 "$PLANFUZZ" check --engine turso:0.8.4 --base 0.5.3 new.sql
}

test_a_panic_is_old_even_beside_sql_that_the_base_lacks() {
  printf '%s\n' 'CREATE TABLE t(a, b AS (1));' 'DELETE FROM t WHERE (VALUES (a), (1));' >old.sql
  expect_status 0 "$PLANFUZZ" run --engine turso:0.8.4 --base 0.5.3 --cold --time 0 --from old.sql \
    --out out
  expect_json out/summary.json '.inherited > 0'
}

test_another_engine_may_differ_where_the_documentation_allows() {
  cat >legal.sql <<'SQL'
CREATE TABLE t(n, zero, empty, nul);
INSERT INTO t VALUES (6, 0.0, x'', x'00');
SELECT asinh(n) FROM t;
SELECT zero * '-0' FROM t;
SELECT substr(empty, 1) FROM t;
SELECT printf(nul) FROM t;
SQL
  expect_status 0 "$PLANFUZZ" check --engine turso legal.sql
  core_library rounding
  head -n3 legal.sql >rounded.sql
  expect_status 1 "$PLANFUZZ" check --driver rounding.so rounded.sql
}

test_a_release_without_a_time_limit_abandons_the_statement() {
  expect_status 1 "$PLANFUZZ" driver --engine turso:0.5.3
  expect_output 'the driver cannot stop the statement'
}

run_tests
