-- An indexed IN under COLLATE has the wrong value.
-- engine: turso
CREATE TABLE t2(a);
INSERT INTO t2 VALUES ('a');
CREATE INDEX i3 ON t2((a IN ('a', 'a ')) COLLATE NOCASE);
-- expect: 1
SELECT a IN ('a', 'a ') FROM t2 ORDER BY 1 COLLATE NOCASE;
