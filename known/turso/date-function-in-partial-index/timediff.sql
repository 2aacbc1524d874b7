-- A form of date-function-in-partial-index.sql.
-- engine: turso
CREATE TABLE t0(a);
CREATE INDEX i0 ON t0(1) WHERE timediff(1, 1);
