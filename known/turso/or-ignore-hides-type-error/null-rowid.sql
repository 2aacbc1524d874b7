-- A form of or-ignore-hides-type-error.sql.
-- engine: turso
CREATE TABLE t0(a INTEGER PRIMARY KEY, c);
INSERT INTO t0 DEFAULT VALUES;
CREATE TRIGGER r0 BEFORE INSERT ON t0 BEGIN UPDATE t0 SET (a, c) = (NULL, 1); END;
CREATE TRIGGER r2 BEFORE UPDATE ON t0 BEGIN INSERT INTO t0(c) SELECT 1; END;
-- expect-error: datatype mismatch
UPDATE OR IGNORE t0 SET c = 1;
