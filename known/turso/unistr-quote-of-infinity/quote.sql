-- A form of unistr-quote-of-infinity.sql.
-- engine: turso
CREATE TABLE t0(a, b AS (quote(a)));
INSERT INTO t0 VALUES (-9e999);
-- expect: -9e999, '-9.0e+999', 1
SELECT *, rowid FROM t0;
