-- FILTER chooses the rows that an aggregate sees (lang_aggfunc.html). The scan skips to the next
-- distinct value before it has met a row that passes.
CREATE TABLE t(a, c);
CREATE INDEX i ON t(a);
INSERT INTO t VALUES (1, 0), (1, 1);
ANALYZE;
UPDATE sqlite_stat1 SET stat = '10000 500';
ANALYZE sqlite_master;
-- expect: 1
SELECT max(DISTINCT a) FILTER (WHERE c) FROM t;
