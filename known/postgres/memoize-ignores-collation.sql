-- Memoize compares its keys under the column's collation and not the join's, so 'A' gets the match of 'a'.
-- engine: postgres
CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
CREATE TABLE t(a text COLLATE loose);
INSERT INTO t VALUES ('a'), ('A'), ('a'), ('a'), ('A'), ('a');
CREATE INDEX i ON t(a COLLATE "C");
ANALYZE t;
SET enable_hashjoin = off;
SET enable_mergejoin = off;
SET enable_seqscan = off;
-- expect: 20
SELECT count(*) FROM t LEFT JOIN t AS u ON u.a COLLATE "C" = t.a WHERE t.a = 'a';
