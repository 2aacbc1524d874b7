#!/bin/bash
# An error is an answer: it is a finding where SQL does not allow it, and none where SQL does.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh

# gives STATUS RELEASE LINE...: the last statement may be one that the engine rejects.
gives() {
  printf '%s\n' 'CREATE TABLE t(a, b UNIQUE); INSERT INTO t VALUES (1, 2); SELECT a FROM t;' \
    "${@:3}" >script.sql
  expect_status "$1" "$PLANFUZZ" check --keep-going --oracle error,model \
    --sqlite "$PLANFUZZ_TEST_ENGINES/$2.so" script.sql
}

test_what_sqlite_rightly_rejects_is_no_finding() {
  local sql
  while read -r sql; do
    gives 0 3.54.1 "$sql"
    expect_output 'failed: '
  done <<'END'
CREATE TABLE gauge(level INT, alarm AS (RAISE(IGNORE)));
CREATE TABLE loop(x, y AS (z), z AS (y));
CREATE TABLE two(x PRIMARY KEY, y PRIMARY KEY);
CREATE TABLE keyless(x) WITHOUT ROWID;
CREATE VIEW IF NOT EXISTS IF AS SELECT NULL;
CREATE INDEX i ON t(a) WHERE b < CURRENT_TIME;
PRAGMA case_sensitive_like = 1; CREATE INDEX i ON t(a) WHERE a LIKE 'x';
CREATE TABLE plain(x, y, z); SELECT rtreecheck('plain');
SELECT "internal thing"() OVER ();
SELECT a COLLATE missing FROM t ORDER BY 1;
SELECT temp.t.a FROM t;
SELECT (SELECT max((SELECT count(*) FILTER (WHERE a)))) FROM t;
WITH unused AS (SELECT max(DISTINCT 1) OVER ()) SELECT 1;
WITH r(n) AS (SELECT 1 UNION SELECT n FROM r UNION SELECT 2) SELECT * FROM r;
CREATE INDEX i ON t(a) WHERE a > 5; SELECT * FROM t INDEXED BY i;
CREATE TEMP TABLE u(c); CREATE VIEW v AS SELECT * FROM u; SELECT * FROM v;
CREATE VIEW v AS SELECT a FROM t; DELETE FROM v;
UPDATE t SET a = 1 FROM t;
INSERT INTO t VALUES (3, 4) ON CONFLICT (a) DO NOTHING;
CREATE TRIGGER g AFTER DELETE ON t BEGIN SELECT missing(); END; ALTER TABLE t RENAME TO u; DELETE FROM u;
PRAGMA foreign_keys = 1; CREATE TABLE c(x REFERENCES t(a)); INSERT INTO c VALUES (1);
CREATE VIEW v AS SELECT a FROM t; ALTER TABLE t DROP COLUMN a;
ALTER TABLE t ADD c NOT NULL;
END
}

test_what_an_older_release_lacks_is_no_finding() {
  gives 0 3.41.1 'SELECT json_valid(a, 1) FROM t;' 'SELECT iif(a, 1) FROM t;' \
    'SELECT (SELECT 1 ORDER BY t.a) FROM t;' \
    "CREATE TABLE s(n INT, g REAL AS ('a')) STRICT; INSERT INTO s VALUES (1); ALTER TABLE s ADD m INT;"
}

test_a_write_that_binds_must_compile() {
  gives 1 3.41.1 'UPDATE t SET a = (SELECT (SELECT s FROM (SELECT sum(u.a) AS s)) FROM t AS u);'
  expect_output '\(model, compiles\)'
}

test_a_view_without_a_trigger_takes_no_write() {
  local script='CREATE VIEW v AS SELECT a FROM t; DELETE FROM v RETURNING a;'
  gives 0 3.54.1 "$script"
  gives 1 3.41.1 "$script"
  expect_output 'only through an INSTEAD OF trigger'
}

test_the_model_holds_alter_to_views_and_constraints() {
  local alter
  for alter in 'RENAME TO u' 'RENAME a TO c' 'DROP COLUMN a' 'ADD c CHECK (c > 0) DEFAULT 0' \
    'ADD c NOT NULL DEFAULT 3' 'ADD c NOT NULL'; do
    gives 0 3.54.1 'CREATE VIEW v AS SELECT a FROM t WHERE b > 0;' "ALTER TABLE t $alter;"
    expect_output 'script.sql:3: .*agree: model'
  done
  gives 1 3.41.1 'CREATE TABLE jar(n INT) STRICT; INSERT INTO jar VALUES (2);' \
    "ALTER TABLE jar ADD lid INT DEFAULT 'tin';"
  expect_output 'It should fail'
}

test_a_release_may_take_or_refuse_rowid_as_a_new_name() {
  gives 0 3.41.1 'ALTER TABLE t RENAME COLUMN a TO rowid;' 'SELECT count(*) FROM t;'
  gives 0 3.54.1 '-- expect-error: rowid alias' 'ALTER TABLE t RENAME COLUMN a TO rowid;' \
    'SELECT count(*) FROM t;'
}

test_a_case_that_names_the_star_check_gets_its_successor() {
  expect_status 1 "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.54.1.so" \
    "$root/tests/formats/star-check-of-0.2.pb"
  expect_output '\(model, compiles\)'
}

run_tests
