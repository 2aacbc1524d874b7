-- HAVING loses a group, in the grouping set that has a key with COLLATE but not its plain twin.
-- engine: postgres
CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
CREATE TABLE t(a text COLLATE loose);
INSERT INTO t VALUES ('a'), ('b');
-- expect: ('b'), (NULL)
SELECT a FROM t GROUP BY a COLLATE loose, GROUPING SETS (a, ()) HAVING NOT a COLLATE loose = 'A';
