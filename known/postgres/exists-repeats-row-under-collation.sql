-- EXISTS becomes a join whose inner side is made unique under another collation than the comparison's.
-- engine: postgres
CREATE COLLATION loose (provider = icu, locale = '@colStrength=secondary', deterministic = false);
CREATE TABLE t(a text, b text COLLATE loose);
INSERT INTO t VALUES ('B', 'B'), ('b', '1');
SET enable_mergejoin = off;
SET enable_hashjoin = off;
-- expect: 1
SELECT count(*) FROM t WHERE EXISTS (SELECT * FROM t AS u WHERE a = t.b);
