-- A panic. BETWEEN implies the condition of a partial index.
-- engine: turso
CREATE TABLE t0(b, c);
CREATE INDEX i1 ON t0(1) WHERE c <= 'a';
-- expect: no rows
SELECT 1 FROM t0 WHERE c BETWEEN 1 AND 'a';
