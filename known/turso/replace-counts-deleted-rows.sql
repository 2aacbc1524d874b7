-- changes() is too high after an UPDATE that replaces a row.
-- engine: turso
CREATE TABLE t0(a, b UNIQUE ON CONFLICT REPLACE);
INSERT INTO t0 VALUES (1, 0), (0, 1);
CREATE INDEX i0 ON t0(a);
UPDATE t0 SET b = 1;
-- expect: 1
SELECT changes();
