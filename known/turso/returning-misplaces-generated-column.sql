-- DELETE ... RETURNING * misplaces the columns around a generated one.
-- engine: turso
CREATE TABLE t3(b AS (1), c);
INSERT INTO t3 DEFAULT VALUES;
-- expect: 1, NULL
DELETE FROM t3 RETURNING *;
