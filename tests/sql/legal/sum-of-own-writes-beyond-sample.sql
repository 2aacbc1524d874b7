-- The subquery may see rows that the UPDATE has written. Among 38 rows, a sample misses that sum.
-- excused-as: write-order
-- min-version: 3.33.0
CREATE TABLE t0(a, b, c TEXT, PRIMARY KEY(c, b)) WITHOUT ROWID;
CREATE INDEX i0 ON t0(a);
INSERT OR IGNORE INTO t0 VALUES (-1, -4, 'B'), (2, printf('x%-4500d', 4), 'B'), (NULL, 3, 'b'), (2, printf('x%-4500d', 7), 'b');
INSERT OR IGNORE INTO t0 WITH RECURSIVE up AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM up WHERE n < 34) SELECT n + 2147483648, n % 4, n * 1543 % 4001 FROM up;
UPDATE OR REPLACE t0 SET b = s1.a, c = s1.c FROM t0 AS s1 WHERE t0.a = s1.a;
UPDATE t0 AS target SET (b, c) = (SELECT sum(b), max(c) FROM t0 WHERE t0.c = target.c);
