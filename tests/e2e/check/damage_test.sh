#!/bin/bash
# What a script damages is excused wherever that leads, and nothing else is.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh

clang -shared -fPIC -x c "$root/tests/e2e/check/sql_runner.c.in" -o runner.so
check() {
  "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.54.1.so" --load "$scratch/runner.so" "$@"
}

# expect_script STATUS LINE...
expect_script() {
  printf '%s\n' "${@:2}" >script.sql
  expect_status "$1" check script.sql
}

# expect_checked_by ORACLE LINE...: that oracle alone gives the script a verdict.
expect_checked_by() {
  printf '%s\n' "${@:2}" >script.sql
  check --oracle "$1" --json script.sql >report.json || die "$1 gives no verdict: ${*:2}"
  jq '[.files[0].runs[0].statements[-1].checks[] | select(.verdict == "agree").count] | add' \
    report.json
}

box='CREATE VIRTUAL TABLE box USING rtree(id, lo, hi); INSERT INTO box VALUES (1, 2, 3);'
other='CREATE TABLE other(n); INSERT INTO other VALUES (1); SELECT n FROM other;'
# The newest release calls this table corrupt.
bug='CREATE TABLE t(a PRIMARY KEY) WITHOUT ROWID; INSERT INTO t VALUES (1.0);
ALTER TABLE t ADD COLUMN b; SELECT min(b) FROM t WHERE a IN (1, 1);'

test_a_table_that_a_statement_does_not_use_excuses_nothing() {
  local set_up
  for set_up in "CREATE VIRTUAL TABLE e USING fts5(x, content='');" \
    'CREATE VIRTUAL TABLE b USING rtree(id, lo, hi); DELETE FROM b_node;' \
    "CREATE VIRTUAL TABLE z USING fts5(x, content=''); CREATE VIEW v AS SELECT * FROM z;" \
    'CREATE VIRTUAL TABLE t USING rtree(id, lo, hi); DELETE FROM t_node; DROP TABLE t;'; do
    expect_script 1 "$set_up" "$bug"
    expect_output 'malformed'
  done
}

test_an_edit_of_a_shadow_table_is_followed() {
  local edit use
  for edit in 'DELETE FROM box_node;' 'UPDATE box_node SET data = zeroblob(3) WHERE 1 IN other;' \
    "SELECT run('DELETE FROM box_node');" \
    'CREATE TRIGGER spoil AFTER DELETE ON other BEGIN DELETE FROM box_node; END; DELETE FROM other;'; do
    for use in 'SELECT * FROM box;' $'.open f.db\nSELECT count(*) FROM seen; UPDATE other SET n = 2;' \
      'ALTER TABLE other ADD m; INSERT INTO log VALUES (7); VACUUM; PRAGMA integrity_check;' \
      'ALTER TABLE box RENAME TO crate; SELECT * FROM crate; INSERT INTO crate VALUES (4, 5, 6);'; do
      printf '%s\n' '.open f.db' "$box" "$other" 'CREATE VIEW seen AS SELECT * FROM box;' \
        'CREATE TABLE log(n);' \
        'CREATE TRIGGER fill AFTER INSERT ON log BEGIN INSERT INTO box VALUES (new.n, 0, 1); END;' \
        "$edit" "$use" >script.sql
      expect_status 0 check --keep-going --oracle error,dml,model,twin script.sql
    done
  done
}

test_damage_spreads_to_a_table_that_reads_the_index() {
  expect_script 0 'CREATE VIRTUAL TABLE doc USING fts5(x); CREATE VIRTUAL TABLE word USING fts5vocab(doc, row);' \
    "INSERT INTO doc VALUES ('owl');" "$other" 'DELETE FROM doc_data WHERE id > 10;' 'SELECT * FROM word;'
  expect_output 'unsafe-pragma'
}

test_the_model_goes_on_with_the_other_tables() {
  expect_checked_by model "$box" 'DELETE FROM box_node;' "$other" 'UPDATE other SET n = 2;' >count
  expect_json count '. == 1'
}

test_what_a_function_writes_is_followed() {
  local call
  for call in "SELECT run_directly('DELETE FROM task WHERE name = ''b''');" \
    "SELECT run('UPDATE task SET name = upper(name)');" \
    "SELECT run('ALTER TABLE task ADD due DEFAULT 3');" \
    "CREATE TABLE log(n); CREATE TRIGGER wipe AFTER INSERT ON log BEGIN
       SELECT run('DELETE FROM task'); END; SELECT * FROM task; INSERT INTO log VALUES (1);"; do
    expect_script 0 "CREATE TABLE task(name TEXT PRIMARY KEY); INSERT INTO task VALUES ('a'), ('b');" \
      'SELECT * FROM task;' "$call" 'SELECT * FROM task;'
  done
}

test_a_word_that_only_looks_like_a_setting_turns_no_check_off() {
  local table="CREATE TABLE t(%s); INSERT INTO t VALUES ('%s');"
  local search="CREATE VIRTUAL TABLE f USING fts5(x); INSERT INTO f VALUES ('frank');
    SELECT x FROM f WHERE f MATCH '%s';"
  # shellcheck disable=SC2059 # The formats are those above.
  {
    expect_checked_by fault '.open f.db' "$(printf "$table" a b)" >plain
    expect_checked_by fault '.open f.db' "$(printf "$table" asynchronous case_sensitive_like)" >odd
    cmp plain odd || die "a column's name costs checks"
    expect_checked_by fault '.open f.db' 'PRAGMA synchronous = OFF;' "$(printf "$table" a b)" >unsafe
    (($(<unsafe) == $(<plain) - 1)) || die "power is lost without syncs"
    expect_checked_by twin "$(printf "$search" frank)" >searched
    expect_json searched '. == 1'
  }
}

run_tests
