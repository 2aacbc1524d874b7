-- Each of these errors is right, though the names look as if they resolved.
-- min-version: 3.54.0
CREATE TABLE t(a);
CREATE TABLE u(b);
INSERT INTO t VALUES (1);
-- A table-valued function has a rowid too.
-- expect-error: rowid
SELECT * FROM json_each('[1]'), t WHERE rowid;
-- expect: 1
SELECT (SELECT count(rowid) FROM json_each('[1]')) FROM t;
-- expect-error: does not match any column
SELECT 1 UNION ALL SELECT * FROM t ORDER BY 1, elsewhere.a;
-- expect-error: wildcards
INSERT INTO t DEFAULT VALUES RETURNING t.*;
-- expect-error: to its right
SELECT later.a AS c FROM u LEFT JOIN u AS v ON quote(c), t AS later;
-- expect-error: to its right
SELECT * FROM (SELECT 1 AS b), t ON b FULL JOIN u USING (b);
-- expect-error: NULLS FIRST
CREATE TRIGGER r AFTER INSERT ON u BEGIN
  INSERT INTO t VALUES (1) ON CONFLICT(a NULLS FIRST) DO NOTHING;
END;
-- A rollback does not take DETACH back.
ATTACH '' AS aux;
CREATE TABLE aux.gone(c);
BEGIN;
DETACH aux;
ATTACH '' AS aux;
ROLLBACK;
-- expect-error: no such table
DELETE FROM gone;
-- expect: 1
SELECT a FROM t;
