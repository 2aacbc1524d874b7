-- A form of bare-column-ignores-max.sql.
-- engine: turso
CREATE TABLE t0(b, c);
INSERT INTO t0 VALUES (1, 1), (1, 0);
CREATE INDEX i0 ON t0(c);
-- expect: 1, 1
SELECT c, max(c) FROM t0;
