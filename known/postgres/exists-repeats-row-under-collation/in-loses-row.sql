-- The inner side of IN is made unique under a looser collation than the comparison's, and a match is lost.
-- engine: postgres
CREATE COLLATION loose (provider = icu, locale = '@colStrength=secondary', deterministic = false);
CREATE TABLE t(a text COLLATE loose, b text);
INSERT INTO t VALUES ('ab', '1'), ('aB', '1'), ('', 'aB');
-- expect: 3
SELECT count(*) FROM t JOIN t AS u ON t.b COLLATE "C" IN (SELECT a FROM t);
