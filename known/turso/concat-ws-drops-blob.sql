-- concat_ws() leaves out a blob.
-- engine: turso
CREATE TABLE t0(a, b);
INSERT INTO t0 VALUES (1, x'35');
UPDATE t0 SET a = concat_ws(1, b);
-- expect: '5', x'35', 1
SELECT *, rowid FROM t0;
