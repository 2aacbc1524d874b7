-- Two blobs are concatenated to a blob, and not to text.
-- engine: turso
CREATE TABLE t0(a);
INSERT INTO t0 VALUES (x'41');
-- expect: 'AA'
SELECT a || a FROM t0;
