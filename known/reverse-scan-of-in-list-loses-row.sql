-- reverse_unordered_selects changes only the order of rows (pragma.html). An IN list that holds a
-- NULL, on the first term of an index, loses a row under it.
CREATE TABLE t(b);
INSERT INTO t VALUES (1), (NULL);
CREATE TABLE u(a);
INSERT INTO u VALUES (1), (NULL);
CREATE INDEX i ON u(0 > a, a);
PRAGMA reverse_unordered_selects = 1;
-- expect: (1, 1), (NULL, 1)
SELECT * FROM t CROSS JOIN u WHERE 0 > a IN (1, 1, b, 0, 1) AND a = 1;
