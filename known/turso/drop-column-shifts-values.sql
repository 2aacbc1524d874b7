-- After DROP COLUMN, a WITHOUT ROWID column has the dropped one's values.
-- engine: turso
CREATE TABLE t1(a PRIMARY KEY, b, c) WITHOUT ROWID;
INSERT INTO t1 VALUES (1, 1, 0);
ALTER TABLE t1 DROP COLUMN b;
-- expect: 1, 0
SELECT * FROM t1;
