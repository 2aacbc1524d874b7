-- A form of unhex-refuses-number-to-ignore.sql.
-- engine: turso
CREATE TABLE t0(a, b);
INSERT INTO t0 VALUES ('', 1);
UPDATE t0 SET (a, b) = (1, 1) WHERE unhex(a, 1) >= 1;
-- expect: 1, 1, 1
SELECT *, rowid FROM t0;
