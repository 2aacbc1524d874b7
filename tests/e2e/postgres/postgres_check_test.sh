#!/bin/bash
# `check` on PostgreSQL: its verdicts, people's scripts, and what a script may do.
# shellcheck source=tests/e2e/postgres/lib.sh
source tests/e2e/postgres/lib.sh

known=$root/known/postgres

test_the_oracles_see_each_known_bug() {
  local file scripts=("$known"/*.sql "$known"/*/*.sql)
  for file in "${scripts[@]}"; do
    grep -qF "${file#"$root"/}" "$root/docs/postgres.md" || die "the page lacks ${file##*/}"
  done
  expect_status 1 check "$known"
  expect_last_line "^0 passed, ${#scripts[@]} failed"
  cp -r "$known" bare
  sed -i '/^-- expect/d' bare/*.sql bare/*/*.sql
  expect_status 1 check bare
  expect_last_line "^0 passed, ${#scripts[@]} failed"
}

test_its_own_variants_agree_on_right_answers() {
  cat >right.sql <<'SQL'
CREATE TABLE t(a int PRIMARY KEY, b numeric) PARTITION BY RANGE (a);
CREATE TABLE low PARTITION OF t FOR VALUES FROM (MINVALUE) TO (2);
CREATE TABLE rest PARTITION OF t DEFAULT;
insert into t values (1, 1.0), (2, 1.00), (3, 'NaN');
update t set b = b + 1 where a >= 3;
-- expect: 2
SELECT a FROM t WHERE a > 1 AND b = 1;
SQL
  expect_status 0 check --oracle plan,dml right.sql
  expect_output ':5: UPDATE: agree: dml 4'
  expect_output ':7: SELECT: as expected; agree: plan [0-9]+$'
  expect_status 0 "$PLANFUZZ" show --trace --engine postgres:18.6 --oracle plan right.sql
  expect_output '^EXECUTE planfuzz_generic\(1, 1\)'
}

test_what_may_legally_differ_raises_no_alarm() {
  cat >legal.sql <<'SQL'
CREATE TABLE t(a int, b numeric);
INSERT INTO t VALUES (0, 1.0), (1, 1.00), (1, 2);
SELECT a FROM t WHERE a <> 0 AND 1 / a = 1;
SELECT DISTINCT b FROM t;
SELECT DISTINCT ON (a) b FROM t ORDER BY a;
SELECT coalesce(a, 1) FROM t GROUP BY GROUPING SETS (coalesce(a, 1), coalesce(a, 1));
SELECT 1 FROM t GROUP BY ROLLUP (coalesce(1, 1), 1);
SELECT a AS x, a AS y FROM t GROUP BY x, ROLLUP (y);
SELECT count(*) FROM t GROUP BY ROLLUP (TRUE::bool) HAVING count(*) > 0 AND min(a) = 0;
SELECT a, unnest('{1,1,3}'::int[]) FROM t GROUP BY 1, 2;
SELECT EXISTS (SELECT FROM t WHERE a > 5) GROUP BY ROLLUP (EXISTS (SELECT FROM t WHERE a > 5));
SELECT 1 FROM t GROUP BY ROLLUP (1, a) LIMIT 1;
SELECT DISTINCT ON (1) 1, generate_series(1, a) FROM t ORDER BY 1;
SELECT DISTINCT ON (1) 1, -generate_series(1, a) FROM t ORDER BY 1;
CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
CREATE TABLE words(a text COLLATE loose);
INSERT INTO words VALUES (1), (1), (1), ('a'), (1), (1), ('A');
SELECT NULL UNION SELECT * FROM words UNION ALL SELECT NULL COLLATE "C";
SELECT (SELECT count(*) FROM t AS u WHERE u.a = t.a) FROM t GROUP BY (SELECT count(*) FROM t AS u WHERE u.a = t.a), CUBE (a);
CREATE TABLE pairs(a text COLLATE loose, b text);
INSERT INTO pairs VALUES (1, 'B'), (1, 'b');
SELECT DISTINCT b COLLATE loose, b FROM pairs UNION ALL SELECT NULL, a FROM pairs ORDER BY 2;
SELECT NULL FROM pairs UNION ALL SELECT b COLLATE "C" FROM pairs UNION SELECT NULL COLLATE loose;
CREATE TABLE twins(a text, c text COLLATE loose);
INSERT INTO twins VALUES (1, 'aB'), (1, 1), (1, 1), (1, 'ab');
ANALYZE twins;
SELECT b FROM (SELECT *, c AS b FROM twins) AS s WHERE 1 = ALL (SELECT 1 FROM twins WHERE c = s.a GROUP BY c) UNION SELECT NULL FROM twins UNION ALL SELECT NULL COLLATE "C";
SELECT 'a' COLLATE "C" WHERE TRUE GROUP BY GROUPING SETS (1, 1);
SELECT 'a' FROM t WHERE a > 5 GROUP BY CUBE ('a'::text) HAVING count(*) = 0;
SELECT 'a' COLLATE "C" FROM t WHERE a > 5 GROUP BY CUBE ('a'::text COLLATE "C") HAVING TRUE;
SELECT * FROM unnest('a:1 b:2'::tsvector);
SELECT * FROM unnest('a:1 b:2'::tsvector) AS u(word) WHERE word > 'a';
CREATE TABLE short(a varchar(3));
INSERT INTO short VALUES (1);
SELECT short.a::varchar(3) FROM short, short AS other GROUP BY short.a, CUBE (1);
CREATE TABLE numbers(a bigint UNIQUE, b float4);
INSERT INTO numbers VALUES (9, 1), (1, 1), (2, 1), (3, '0.1');
SELECT DISTINCT ON (a) generate_series(1, a) FROM numbers;
SELECT sum(numbers.b) FROM numbers, numbers AS other;
SELECT current_setting('work_mem') FROM t;
CREATE FUNCTION plan_of_t() RETURNS SETOF text LANGUAGE plpgsql AS
  $$ BEGIN RETURN QUERY EXPLAIN SELECT * FROM t; END $$;
SELECT plan_of_t();
SQL
  expect_status 0 check legal.sql
}

test_a_check_leaves_no_statistics_behind() {
  cat >counted.sql <<'SQL'
CREATE TABLE t(a int);
INSERT INTO t VALUES (1), (2);
SELECT v.column1 FROM t, LATERAL (VALUES (t.a), (3)) AS v;
-- expect: 1
SELECT count(*) FROM pg_class WHERE relname = 't' AND reltuples < 0;
SQL
  expect_status 0 check counted.sql
  expect_output ':3: SELECT: agree'
}

test_a_dump_runs_and_queries_can_follow_it() {
  cat >schema.sql <<'SQL'
CREATE TABLE "Item"(id serial PRIMARY KEY, note text);
INSERT INTO "Item"(note) VALUES (E'tab\there'), (NULL), ('it''s; \.');
CREATE VIEW noted AS SELECT * FROM "Item" WHERE note IS NOT NULL;
SQL
  with_server sh -c 'psql -qf schema.sql && pg_dump' >dump.sql
  printf '%s\n' '-- expect: 1, 8' '-- expect: 3, 8' 'SELECT id, length(note) FROM noted ORDER BY 1;' \
    '-- expect: 2' 'SELECT id FROM "Item" WHERE note IS NULL;' >>dump.sql
  expect_status 0 check dump.sql
  expect_output 'SELECT: as expected; agree'
}

test_a_script_reaches_no_file_program_or_code() {
  cat >confined.sql <<'SQL'
CREATE TABLE t(a text);
-- expect-error: permission denied
COPY t TO 'copied';
-- expect-error: permission denied
COPY t FROM PROGRAM 'true';
-- expect-error: permission denied
SELECT pg_read_file('PG_VERSION');
-- expect-error: permission denied
CREATE FUNCTION f() RETURNS int LANGUAGE c AS 'plpgsql', 'f';
-- expect-error: load code
LOAD 'plpgsql';
-- expect-error: load code
CREATE EXTENSION citext;
-- expect-error: cannot set parameter
SET ROLE planfuzz_owner;
-- expect-error: cannot set parameter
RESET SESSION AUTHORIZATION;
-- expect: 0
SELECT count(*) FROM t;
SQL
  mkdir tmp
  chmod 711 "$scratch" . tmp
  TMPDIR=$PWD/tmp expect_status 0 check confined.sql
  # A backend's folder goes once the backend has.
  wait_until rmdir tmp
}

test_an_endless_query_is_over_its_budget() {
  echo 'WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r;' >endless.sql
  expect_status 2 check endless.sql
  expect_output 'past the limits'
}

test_an_endless_recursion_is_an_error_and_no_crash() {
  cat >endless.sql <<'SQL'
CREATE FUNCTION again() RETURNS int LANGUAGE sql AS 'SELECT again()';
-- expect-error: stack depth
SELECT again();
SQL
  expect_status 0 "$PLANFUZZ" check --engine postgres:17.0 endless.sql
}

test_what_cannot_work_is_refused() {
  echo 'SELECT 1;' >one.sql
  expect_status 2 "$PLANFUZZ" check --engine postgres:9.6 one.sql
  expect_output 'no pinned release of PostgreSQL \(15.2'
  expect_status 2 check --reference sqlite:3.54.1 one.sql
  expect_status 2 "$PLANFUZZ" run --engine postgres:18.6 --focus storage
  expect_output 'takes one of all, planner, values, writes,'
  printf '\\i other.sql\n' >includes.sql
  expect_status 2 check includes.sql
}

run_tests
