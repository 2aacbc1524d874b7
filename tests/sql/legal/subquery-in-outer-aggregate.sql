-- max() belongs to the outer query, so its argument is evaluated on every row of t. For one of
-- them, the innermost query has two rows to choose from.
-- excused-as: unordered-limit
CREATE TABLE t(a, b);
CREATE INDEX i ON t(a DESC);
INSERT INTO t VALUES (1, 0), (2, 0), (3, 0);
SELECT (SELECT max((SELECT a FROM t AS s WHERE t.a = 2))) FROM t;
