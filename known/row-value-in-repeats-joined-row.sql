-- WHERE keeps a row once (lang_select.html). A row-value IN whose first field is carried across a
-- join returns it for each row of the subquery.
CREATE TABLE t(a INT PRIMARY KEY, b) WITHOUT ROWID;
INSERT INTO t VALUES (1, 1), (2, 0);
CREATE TABLE u(k INT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO u VALUES (2);
CREATE INDEX i ON t(1);
ANALYZE;
INSERT INTO sqlite_stat1 VALUES ('t', 'i', '1');
ANALYZE sqlite_master;
-- expect: 2
SELECT k FROM u, t ON a = k WHERE (a, 1) IN (SELECT 2, b FROM t);
