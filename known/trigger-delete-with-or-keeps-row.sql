-- DELETE removes each row for which its WHERE is true (lang_delete.html). After this UPDATE in the
-- same trigger, an OR of row values that uses the index keeps the row.
CREATE TABLE t(a NUMERIC, b, c REAL);
INSERT INTO t VALUES (0, 1, 0);
CREATE INDEX i ON t(b, c);
CREATE TABLE u(a);
CREATE TRIGGER r BEFORE INSERT ON u BEGIN
  UPDATE t SET b = 1 WHERE EXISTS (SELECT 1);
  DELETE FROM t WHERE (b, a) IN (SELECT 1, 1) OR (c, b) IN (SELECT c, 1 FROM t);
END;
INSERT INTO u DEFAULT VALUES;
-- expect: 0
SELECT count(*) FROM t;
