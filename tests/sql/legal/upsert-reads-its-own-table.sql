-- The rows may come in any order, and the subquery may see the table as it was or as it is.
-- excused-as: write-order
CREATE TABLE source(a, b);
INSERT INTO source VALUES (1, 1), (0, 1);
CREATE TABLE t(a PRIMARY KEY, b) WITHOUT ROWID;
INSERT INTO t VALUES (0, 1), (2, 1);
INSERT INTO t SELECT 1, * FROM (SELECT source.a FROM t, source USING (b) UNION ALL SELECT 1) WHERE 1
  ON CONFLICT DO UPDATE SET (b, a) = (SELECT b, a FROM t ORDER BY 1 LIMIT 1);
SELECT count(*) FROM source;
