-- No page says whether the column that FULL JOIN merges has a collation. If it has none, a compound
-- takes that of the next arm.
-- min-version: 3.39.0
-- excused-as: undocumented
CREATE TABLE t(name COLLATE NOCASE, code);
INSERT INTO t VALUES ('c', 1), ('C', 1);
SELECT code FROM t FULL JOIN t AS u USING (code) UNION SELECT name FROM t;
