-- Few of the many ways to run these triggers leave 'x' alone, and a sample of them has none.
-- excused-as: write-order
CREATE TABLE t(a PRIMARY KEY) WITHOUT ROWID;
CREATE TRIGGER r BEFORE INSERT ON t BEGIN
  UPDATE OR IGNORE t SET a = (SELECT count(*) FROM t);
  DELETE FROM t WHERE a = 2;
END;
INSERT INTO t VALUES (1), ('x');
INSERT INTO t VALUES (1), (1), (1);
