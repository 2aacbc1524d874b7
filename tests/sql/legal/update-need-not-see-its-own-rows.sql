-- The subquery may be evaluated once, before any row has changed (isolation.html).
-- excused-as: write-order
CREATE TABLE t0(a UNIQUE);
INSERT INTO t0 VALUES (1), (0), (5);
UPDATE t0 SET a = (SELECT sum(a) FROM t0);
