-- An equality in WHERE acts as the ON of a FULL JOIN.
-- engine: turso
CREATE TABLE t0(b, c);
INSERT INTO t0 DEFAULT VALUES;
-- expect: no rows
SELECT * FROM t0 FULL JOIN t0 AS s5 WHERE t0.b = s5.c;
