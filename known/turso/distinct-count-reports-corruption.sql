-- SELECT DISTINCT count(*) reports a corrupt database.
-- engine: turso
CREATE TABLE t0(c);
-- expect: 0
SELECT DISTINCT count(*) FROM t0;
