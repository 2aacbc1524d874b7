-- A date function of constants is refused in a partial index.
-- engine: turso
CREATE TABLE t0(b);
CREATE INDEX i2 ON t0(1) WHERE time(1);
