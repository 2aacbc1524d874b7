-- A panic. REINDEX of an index of a generated column.
-- engine: turso
CREATE TABLE t0(b, c AS (1), UNIQUE(c));
REINDEX;
