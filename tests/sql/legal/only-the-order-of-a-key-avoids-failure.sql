-- A SELECT may give its rows in any order (lang_select.html). The trigger fails unless 'last' comes
-- after all the others, as it does in the order of the index.
-- excused-as: write-order
CREATE TABLE t(a, b);
CREATE INDEX i ON t(a);
INSERT INTO t VALUES ('last', 1);
WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 20)
  INSERT INTO t SELECT n, 0 FROM up;
INSERT INTO t VALUES ('last', 2), ('last', 3), (21, 0);
CREATE TABLE u(a);
CREATE TABLE w(a NOT NULL);
CREATE TRIGGER r AFTER INSERT ON u WHEN new.a <> 'last' BEGIN
  INSERT INTO w SELECT NULL FROM u WHERE a = 'last';
END;
INSERT INTO u SELECT a FROM t WHERE a > 0;
