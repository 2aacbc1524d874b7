-- The count of rows hangs on the orders of two nested writes. This one is above any that a sample
-- of orders gives, and so is the last rowid.
-- excused-as: write-order
CREATE TABLE t0(a TEXT, b TEXT, c INT);
INSERT OR IGNORE INTO t0 VALUES ('a ', 'c', 1), (2.0, '1', printf('x%-4500d', 6)), (printf('x%-4500d', 1), 'B', 1), (printf('x%-500d', 5), 'a', 'b'), ('a', 'b', 3), ('a ', printf('x%-500d', 0), 1);
CREATE TABLE t1(a TEXT, b TEXT NOT NULL ON CONFLICT ROLLBACK, c INT, PRIMARY KEY(b, c COLLATE NOCASE)) WITHOUT ROWID;
INSERT OR IGNORE INTO t1 VALUES ('B', 'a ', 2), (printf('x%-4500d', 3), 10, printf('x%-4500d', 4)), (' ', printf('x%-4500d', 0), 2), (4294967296, 'B', 2), ('c', 'a', printf('x%-4500d', 0)), (4294967296, 'a', 2);
INSERT OR IGNORE INTO t1 WITH RECURSIVE up AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM up WHERE n < 16) SELECT n % 5, n, n % 3 FROM up;
CREATE INDEX i0 ON t1(c);
CREATE UNIQUE INDEX i1 ON t0(b);
CREATE TRIGGER r0 AFTER UPDATE ON t1 BEGIN INSERT INTO t0 VALUES (old.b, old.c % 0, new.b - 3) ON CONFLICT(b) DO UPDATE SET c = printf('x%-4500d', 1); DELETE FROM t1 WHERE t1.c <> 0; UPDATE OR REPLACE t0 SET c = lower(t0.c), c = t0.b + t0.a WHERE 'b' IS NOT t0.b OR t0.a IN (t0.a) OR t0.b IN (); END;
CREATE TRIGGER r2 AFTER UPDATE ON t1 BEGIN UPDATE OR IGNORE t1 SET b = t1.b; INSERT OR IGNORE INTO t1 VALUES ('1', (SELECT max(t1.b) FROM t1 WHERE t1.a = old.c AND (+10 IS DISTINCT FROM t1.b OR t1.c = 2)), ''), (CAST(new.c AS NUMERIC), 'a', CAST(old.c AS BLOB)) ON CONFLICT DO UPDATE SET a = excluded.a = 'b' OR excluded.a = excluded.c WHERE excluded.a = excluded.b OR excluded.b IS 'B'; END;
UPDATE t1 SET c = t1.b || t1.c;
