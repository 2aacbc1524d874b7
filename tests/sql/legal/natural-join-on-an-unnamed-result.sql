-- The name of a result without an alias is unspecified (c3ref/column_name.html). Today both of
-- these are called a + 1, so NATURAL joins on them. They get only the checks that go by their text.
-- excused-as: nothing
CREATE TABLE t(a);
INSERT INTO t VALUES (1), (2);
SELECT * FROM (SELECT a + 1 FROM t) NATURAL JOIN (SELECT a + 1 FROM t) WHERE 1;
SELECT * FROM (SELECT 2 AS "a + 1") NATURAL JOIN (SELECT a + 1 FROM t) WHERE 1;
