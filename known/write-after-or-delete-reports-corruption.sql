-- SQL does not corrupt a file (howtocorrupt.html). A trigger deletes an overflowing row through an
-- OR of two indexes, and its next write to the table fails as malformed.
PRAGMA page_size = 512;
CREATE TABLE t(a PRIMARY KEY, b, c, d) WITHOUT ROWID;
WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 12)
  INSERT INTO t(a, b, c) SELECT n, 1, n FROM up;
CREATE INDEX i ON t(d);
CREATE TRIGGER r BEFORE INSERT ON t BEGIN
  DELETE FROM t WHERE a = 1 OR d = 1;
  INSERT INTO t VALUES (1, 1, new.d, 1), (-new.b, 1, 1, 0);
END;
INSERT INTO t(d, a, b) VALUES (printf('x%-4500d'), '2', 1), (2, 20, 2);
-- expect: (16)
SELECT count(*) FROM t;
