#!/bin/bash
# check passes a file only if it has earned that, and raises no alarm that SQLite does not deserve.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh

newest=$PLANFUZZ_TEST_ENGINES/3.54.1.so
check() { "$PLANFUZZ" check --sqlite "$newest" "$@"; }

# gives STATUS LINE...
gives() {
  printf '%s\n' "${@:2}" >script.sql
  expect_status "$1" check script.sql
}

test_a_harmless_pragma_hides_no_bug() {
  write_open_bug
  for pragma in count_changes={ON,OFF} writable_schema={ON,OFF} query_only=OFF schema_version=7 \
    legacy_alter_table=ON journal_mode=OFF max_page_count=9999 full_column_names=ON \
    short_column_names=OFF ignore_check_constraints=ON main.case_sensitive_like=ON; do
    gives 1 "PRAGMA $pragma;" "$(<open.sql)"
  done
}

test_a_dump_with_a_virtual_table_hides_no_bug() {
  write_open_bug
  sqlite3 :memory: 'CREATE VIRTUAL TABLE f USING fts5(x)' "INSERT INTO f VALUES ('a')" .dump >dump.sql
  gives 0 "$(<dump.sql)" 'SELECT 1;'
  gives 1 "$(<dump.sql)" "$(<open.sql)"
}

# It is for the script to keep such an index in step (fts5.html).
test_a_trigger_may_meet_a_stale_index_of_external_content() {
  gives 0 "CREATE TABLE doc(a); INSERT INTO doc VALUES ('blue sky');" \
    'CREATE VIRTUAL TABLE words USING fts5(a, content=doc);' \
    'CREATE TRIGGER gone AFTER DELETE ON doc BEGIN' \
    "  INSERT INTO words(words, rowid, a) VALUES ('delete', old.rowid, old.a); END;" \
    '-- expect-error: malformed' 'DELETE FROM doc;' 'SELECT a FROM doc WHERE a > 1;'
  expect_output 'unsafe-pragma'
}

test_a_broken_rule_withholds_only_what_it_affects() {
  write_open_bug
  local stale_index=("CREATE TABLE w(a); CREATE INDEX wi ON w(a) WHERE a LIKE 'a';"
    "INSERT INTO w VALUES ('A'), ('b'); PRAGMA case_sensitive_like = ON;"
    "SELECT a FROM w WHERE a LIKE 'a'; INSERT INTO w VALUES ('c');")
  local edited_schema=("CREATE TABLE e(a, b); CREATE INDEX ei ON e(a); INSERT INTO e VALUES (1, 2);"
    "PRAGMA writable_schema = ON;"
    "UPDATE sqlite_master SET sql = 'CREATE INDEX ei ON e(b)' WHERE name = 'ei';"
    "PRAGMA writable_schema = RESET; SELECT b FROM e WHERE b = 1;")
  gives 0 "${edited_schema[@]}" "${stale_index[@]}" 'SELECT 1;'
  expect_output 'SELECT: .*unsafe-pragma'
  gives 1 "${edited_schema[@]}" "${stale_index[@]}" "$(<open.sql)"
}

test_checks_leave_the_script_alone() {
  gives 0 'PRAGMA journal_mode = OFF;' 'CREATE TABLE s(id INTEGER PRIMARY KEY, n INT, m UNIQUE);' \
    'INSERT INTO s VALUES (1, 5, 1);' 'UPDATE s SET n = n + 1;' '-- expect: 6' 'SELECT n FROM s;' \
    '-- expect: 1' 'SELECT count(*) FROM sqlite_master WHERE type = '"'table'"';' \
    '-- expect: 0' 'SELECT count(*) FROM sqlite_temp_master;'
  gives 0 'CREATE TABLE s(a UNIQUE);' 'INSERT INTO s VALUES (1), (2), (3);' 'DELETE FROM s WHERE a = 1;' \
    'SELECT a FROM s WHERE a > 0;' '-- expect: 1, 4, 3' \
    'SELECT changes(), total_changes(), last_insert_rowid();'
}

test_a_file_with_nothing_checked_has_no_verdict() {
  gives 3 ''
  expect_last_line 'no verdict on script.sql: it has no statements'
  gives 3 '-- SELECT 1;'
  gives 3 'CREATE TABLE t(a);'
  expect_last_line 'nothing in it could be checked'
  gives 3 'CREATE TABLE t(a); INSERT INTO t VALUES (1);' \
    "SELECT json(a || ']') FROM t; SELECT abs(a << 63) FROM t;"
  expect_last_line 'statements: 2 unchecked, 0 inconclusive; .*none of its queries could be checked'
  expect_status 3 check script.sql --json
  expect_output '"result": "no-verdict"'
  gives 0 '-- min-version: 4.0' 'SELECT 1;'
}

test_text_that_would_be_lost_is_refused() {
  for command in '.import --csv d.csv t' '.read more.sql' '.imp d.csv t' '.open --new other.db'; do
    gives 2 'CREATE TABLE t(a);' "$command" 'SELECT a FROM t;'
    expect_output "script.sql:2:1: the shell command ${command%% *} cannot be run"
  done
  gives 0 '.headers on' '.mode box' '.h on' 'SELECT 1;'
  gives 2 'SELECT 1; /* never closed' 'SELECT 2;'
  expect_output 'script.sql:1:11: .*never closed'
  gives 2 $'SELECT 1;\n-- head\rSELECT 2;\r'
  expect_output 'script.sql:2:1: .*ends in CR'
}

test_a_misspelt_config_is_refused() {
  gives 2 '-- config: automatic_indx = off' 'SELECT 1;'
  expect_output 'no pragma automatic_indx'
  gives 2 '-- config-matrix: automatic_index = on, of' 'SELECT 1;'
  gives 3 '-- confg: automatic_index = off' 'SELECT 1;'
  gives 0 '-- config: temp_store = memory' 'SELECT 1;'
}

test_each_check_frees_its_rows() {
  printf '%s\n' 'CREATE TABLE doc(kind INT, body TEXT);' \
    'WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c WHERE x < 400)' \
    "INSERT INTO doc SELECT x % 100, printf('%.10000c', 'x') FROM c;" \
    "SELECT body FROM doc WHERE kind IN ($(seq -s, 0 99));" >large.sql
  (ulimit -v 250000 && expect_status 0 check large.sql)
}

test_its_own_lack_of_memory_is_not_the_engines() {
  echo 'WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c WHERE x < 2000)
    SELECT zeroblob(100000) FROM c;' >wide.sql
  (ulimit -v 150000 && expect_status 3 check wide.sql)
  expect_last_line 'planfuzz ran out of memory'
}

test_legal_behaviour_raises_no_alarm() {
  gives 0 'CREATE TABLE s(n CHECK (random() % 2 = 0));' \
    "INSERT OR IGNORE INTO s VALUES ($(seq -s '), (' 60));"
  gives 0 'CREATE TABLE k(id INTEGER PRIMARY KEY, a);' "INSERT INTO k(id, a, rowid) VALUES (1, 2, 3);" \
    'INSERT INTO k(oid, a, a) VALUES (7, 8, 9);'
  gives 0 "CREATE TABLE l(c, s); INSERT INTO l VALUES ('a', 1), ('a', 3), ('b', 7);" \
    'SELECT count(*) OVER r FROM l WINDOW r AS (p ORDER BY s), p AS (PARTITION BY c);' \
    'SELECT count(*) OVER r FROM l WINDOW r AS (PARTITION BY c), r AS (ORDER BY s);'
  gives 0 'SELECT 1;' "SELECT json_array_insert('{\"t\": []}', '\$.t', 1);"
  expect_status 0 "$PLANFUZZ" show --trace --sqlite "$newest" \
    "$root/tests/formats/failed-drop-column-then-query.pb"
  ! grep -q 'Stopped at a mismatch' "$scratch/output" || die "a query after a failed ALTER is an alarm"
}

# The index loses a row, for the probes too. With the LIMIT, both answers are legal.
test_a_bug_under_a_limit_is_shown_without_it() {
  gives 1 'CREATE TABLE t(a); CREATE INDEX i ON t(a);' "INSERT INTO t VALUES ('ab'), ('AB');" \
    'SELECT * FROM t WHERE a IN (SELECT a COLLATE NOCASE FROM t) LIMIT 1;'
  ! grep -q 'LIMIT 1;' "$scratch/output" || die "two legal answers are reported"
}

test_a_lock_that_a_check_took_is_no_alarm() {
  expect_status 0 check "$root/tests/formats/check-takes-lock.pb"
}

test_a_name_that_the_query_spells_is_not_blamed_on_a_star() {
  gives 0 'CREATE TABLE t(b);' 'SELECT 1;' '-- expect-error: ambiguous' \
    'SELECT * FROM t, json_each(b), (SELECT * FROM t);'
}

# SQLite names a result after its text, so in the reprint "a+b" is a string or a wrong name.
test_a_tree_that_means_something_else_is_not_used() {
  gives 0 'CREATE TABLE t(a, b, "a+b"); INSERT INTO t VALUES (1, 2, 7);' \
    'SELECT (SELECT "a+b" FROM (SELECT a+b)) FROM t WHERE a > 0;'
}

# The index repeats a column, so SQLite misses the mismatch and reports a violation instead.
test_a_write_may_fail_on_a_parent_key_that_is_missing() {
  gives 0 'PRAGMA foreign_keys = ON; CREATE TABLE p(b); CREATE UNIQUE INDEX i ON p(b, b);' \
    'CREATE TABLE c(x, y, FOREIGN KEY(x, y) REFERENCES p(b, a));' \
    '-- expect-error: FOREIGN KEY' 'INSERT INTO c VALUES (1, 1);'
}

test_a_plan_is_shown_for_the_values_that_were_bound() {
  grep -v '^--' "$root/known/partial-index-takes-parameter-for-other-type.sql" >bound.sql
  expect_status 1 "$PLANFUZZ" check --sqlite "$newest" --oracle norec bound.sql
  expect_output 'SEARCH t USING COVERING INDEX i'
}

test_bisect_knows_what_a_release_cannot_run() {
  echo 'CREATE TABLE t(a); SELECT * FROM t RIGHT JOIN t AS u;' >right.sql
  expect_status 0 "$PLANFUZZ" import right.sql --sqlite "$newest" --out .
  "$PLANFUZZ" bisect right.pb --json >right.json
  expect_json right.json '.releases["3.38.2"] == "cannot-run" and .releases["3.39.1"] == "passes"'
  printf '%s\n' "-- expect: 0" "SELECT sqlite_version() < '3.40';" >old.sql
  expect_status 1 "$PLANFUZZ" bisect old.sql
  expect_output 'without the bug is 3.40.0'
}

test_the_shell_reads_a_repro_as_it_was_meant() {
  write_open_bug
  { echo 'CREATE TABLE go(print); INSERT INTO go VALUES (0);' &&
    sed 's/^INSERT.*/INSERT INTO t SELECT\ngo\n.print\nFROM go, pragma_compile_options() LIMIT 1;/' open.sql
  } >lines.sql
  expect_status 1 "$PLANFUZZ" reduce lines.sql --sqlite "$newest" --out out
  expect_status 0 sqlite3 -bail :memory: ".read $(echo out/findings/*/repro.sql)"
  expect_entries_fail out --sqlite "$newest"
}

run_tests
