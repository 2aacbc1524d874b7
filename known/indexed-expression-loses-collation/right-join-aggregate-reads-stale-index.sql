-- RIGHT JOIN returns the right table's unmatched rows as they are (lang_select.html). An aggregate
-- takes an indexed expression from the index, which is not on such a row.
-- min-version: 3.54.1
CREATE TABLE t(a, b, c);
INSERT INTO t VALUES (0, 1, 1);
CREATE INDEX i ON t(a, CASE WHEN c THEN b END);
-- expect: 1
SELECT count(CASE WHEN u.c THEN u.b END) FROM t RIGHT JOIN t AS u ON u.a = 1 GROUP BY NULL;
