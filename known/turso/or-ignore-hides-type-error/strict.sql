-- A form of or-ignore-hides-type-error.sql.
-- engine: turso
CREATE TABLE t0(a TEXT, b TEXT, c INTEGER) STRICT;
CREATE TABLE t1(a);
INSERT INTO t1 DEFAULT VALUES;
CREATE TRIGGER r1 BEFORE UPDATE ON t1 BEGIN INSERT INTO t0 VALUES (1, 1, 'a'); END;
-- expect-error: cannot store TEXT value in INTEGER column t0.c
UPDATE OR IGNORE t1 SET a = 1;
