-- A form of blobs-concatenate-to-blob.sql.
-- engine: turso
CREATE TABLE t0(d);
INSERT INTO t0 VALUES (x'20');
CREATE TABLE t2(a);
INSERT INTO t2 VALUES (x'');
-- expect: ' '
SELECT a || d FROM t2, t0;
