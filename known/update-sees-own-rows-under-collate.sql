-- UPDATE changes only the rows for which WHERE is true (lang_update.html). COLLATE hides the
-- subquery from the one-pass test, so the second row is judged after the first has changed.
-- min-version: 3.28.0
CREATE TABLE t(a);
INSERT INTO t VALUES (2), (0);
UPDATE t SET a = 1 WHERE (SELECT 1 FROM t AS u WHERE t.a OR u.a = 1) COLLATE NOCASE;
-- expect: (1), (0)
SELECT a FROM t;
